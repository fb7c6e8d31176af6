// From the policy and a command's needs to all that it may read, write and reach.

import { existsSync, lstatSync, mkdirSync, readlinkSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isLoopback } from "../../loopback.ts";
import { type ChildEnvironment, gitWith } from "../git.ts";
import { homeOf, isUnder, outermost, realPath } from "../paths.ts";
import type { Command } from "../runs/execute.ts";
import { system } from "../system.ts";
import { gitFoldersIn, gitSettingsFor, historyOf, hooksIn } from "./git-access.ts";
import { gitStandIns } from "./git-stand-in.ts";
import { furnishHome, usersCaches, withCaches } from "./home.ts";
import { tunnelsTo, withPorts } from "./hosts.ts";
import { registries } from "./registries.ts";
import { toolchains } from "./toolchains.ts";
import type { Mount, Needs, Plan, WallRules } from "./types.ts";

export const canMount = process.platform === "linux";

/** Whether a command can reach a server that runs on this machine, outside the wall. */
export const reachesLocalServers = ({ isolation, network }: WallRules): boolean =>
  isolation === "off" ||
  !canMount ||
  (typeof network === "boolean" ? network : network.some((entry) => isLoopback(entry.split(":")[0] ?? "")));

export type View = Pick<Plan, "readable" | "writable" | "hidden">;

/** Whether the wall shows this resolved path. The rule that names it most closely decides. */
export function isOpen({ readable, writable, hidden }: View, path: string): boolean {
  const closest = (paths: readonly string[]): number =>
    Math.max(-1, ...paths.filter((each) => isUnder(each, path)).map(({ length }) => length));
  return closest([...readable, ...writable]) > closest(hidden);
}

const existing = (paths: readonly string[]): string[] => [...new Set(paths.filter(existsSync).map(realPath))];

/** `scratch` is an empty folder, which lasts as long as the command. */
export async function planWall(
  cwd: string,
  { argv, env }: Command,
  rules: WallRules,
  needs: Needs,
  scratch: string,
): Promise<Plan> {
  const { own, borrowed, copies, home = join(scratch, "home"), temp = join(scratch, "tmp") } = needs;
  const [realHome, cache, git] = [homeOf(env), realPath(join(rules.root, ".cache")), gitWith(env)];
  for (const folder of [cache, home, temp]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  // A copy has a repository of its own, in which git is never run once the command has been there.
  const inPlace = copies === undefined ? own : [];
  const [gitSettings, hooks, throwaway] = await Promise.all([
    gitSettingsFor(git, own[0] ?? scratch, realHome),
    Promise.all(inPlace.map((worktree) => hooksIn(git, worktree))).then((all) => all.flat()),
    overlaid(env, [...(borrowed === undefined ? [] : [borrowed]), ...usersCaches(realHome)], rules),
  ]);

  const hidden = existing(rules.hidden);
  const unhidden = (paths: readonly string[]): string[] =>
    paths.filter((path) => existsSync(path) && !hidden.some((each) => isUnder(each, realPath(path))));
  const history = [...rules.repositories, ...own].flatMap(historyOf);
  const toRead = [
    ...unhidden([...toolchains(env, realHome), ...rules.repositories, ...history, ...rules.readable, ...throwaway]),
    ...(needs.readable ?? []),
    ...(needs.askersTemp === undefined ? [] : [needs.askersTemp]),
  ];
  const standsIn = canMount && existsSync(realHome) && realHome !== "/";
  const toWrite = [
    ...unhidden([...rules.writable, cache]),
    ...(needs.writable ?? []),
    ...(copies === undefined || canMount ? own : [copies]),
    ...(standsIn ? [] : [home]),
    ...(canMount ? [] : [temp]),
  ];
  const writable = existing(toWrite);
  const view = { readable: withoutRepeats(existing(toRead), hidden), writable, hidden };
  const links = canMount ? linksTo([...toRead, ...toWrite, env.HOME ?? "/"], view) : [];
  const open = [...view.readable, ...writable, ...links.map(({ target }) => target)];
  if (canMount && needs.askersTemp !== undefined)
    lendTempFiles(argv, needs.askersTemp, temp, [...open, ...hidden, realHome]);

  const madeHooks = hooks.flatMap(({ path, isTracked }) => (canMount && !isTracked ? path : []));
  const controls = [...inPlace.map((worktree) => join(worktree, ".git")), ...hooks.map(({ path }) => path)];
  const { hosts, tunnels } = networkOf(rules, needs, () => registries(env, [realHome, ...rules.repositories]));
  const tempInside = canMount ? "/tmp" : temp;
  return {
    ...view,
    cwd,
    argv,
    env: {
      ...withCaches(env, cache, (path) => writable.some((each) => isUnder(each, realPath(path)))),
      ...(rules.network === true && rules.proxy),
      ...{ HOME: standsIn ? env.HOME : home, TMPDIR: tempInside, TMP: tempInside, TEMP: tempInside },
    },
    frozen: existing([...controls, ...gitFoldersIn(rules), ...(needs.frozen ?? [])]),
    hosts,
    temp: tempInside,
    newFolders: furnishHome(home, { realHome, cache, gitSettings, open, standsIn }),
    linux: {
      standIns: [{ source: temp, target: "/tmp" }, ...(standsIn ? [{ source: home, target: realHome }] : [])],
      copies:
        copies === undefined
          ? []
          : own.map((path) => ({ source: join(copies, basename(path)), target: realPath(path) })),
      git: gitStandIns(
        { worktrees: inPlace, repositories: unhidden(rules.repositories), hooks: madeHooks, writable },
        scratch,
      ),
      throwaway,
      links,
      tunnels,
    },
  };
}

function networkOf(
  { network }: WallRules,
  { hosts: needed = [] }: Needs,
  registries: () => string[],
): Pick<Plan, "hosts"> & Pick<Plan["linux"], "tunnels"> {
  if (network === true) return { hosts: "any", tunnels: [] };
  const [listed, usual] = network === false ? [[], []] : [network, registries()];
  const providers = needed.map((host) => (host.includes(":") ? host : `${host}:443`));
  return {
    hosts: [...new Set([...needed, ...listed, ...usual])],
    tunnels: tunnelsTo([...providers, ...listed.flatMap(withPorts), ...usual]),
  };
}

/** Each mount takes time, so a path that is open already is left out. */
const withoutRepeats = (paths: readonly string[], hidden: readonly string[]): string[] => [
  ...outermost(paths.filter((path) => !hidden.some((each) => isUnder(each, path)))),
  ...paths.filter((path) => hidden.some((each) => isUnder(each, path))),
];

/** The folders that can get a throwaway layer. That needs bubblewrap 0.10, and must not uncover or cover anything. */
async function overlaid(env: ChildEnvironment, folders: readonly string[], rules: WallRules): Promise<string[]> {
  const ruled = [...rules.hidden, ...rules.writable, rules.root].map(realPath);
  const free = existing(folders).filter(
    (folder) => !ruled.some((path) => isUnder(folder, path) || isUnder(path, folder)),
  );
  if (!canMount || free.length === 0) return [];
  const layers = free.flatMap((folder) => ["--overlay-src", folder, "--tmp-overlay", folder]);
  return system(env, "bwrap", "--unshare-user", "--ro-bind", "/", "/", ...layers, "true").then(
    () => free,
    () => [],
  );
}

/** The symbolic links that these paths pass through, and that the wall would hide. */
function linksTo(paths: readonly string[], view: View): Mount[] {
  const found = new Map<string, string>();
  const follow = (path: string): void => {
    if (realPath(path) === path) return;
    follow(dirname(path));
    const place = join(realPath(dirname(path)), basename(path));
    if (found.has(place) || !lstatSync(place).isSymbolicLink()) return;
    found.set(place, readlinkSync(place));
    follow(resolve(dirname(place), readlinkSync(place)));
  };
  for (const path of paths.filter(existsSync)) follow(resolve(path));
  return [...found].flatMap(([target, source]) =>
    dirname(target) === "/" || isOpen(view, target) ? [] : { source, target },
  );
}

/** An agent's `/tmp/check.js` is the same file to a run that names it. */
function lendTempFiles(argv: readonly string[], from: string, to: string, mounts: readonly string[]): void {
  for (const name of new Set(argv.join(" ").match(/(?<=(?<![\w.])\/tmp\/)[\w.@+-]*\w/g))) {
    const isMountPoint = mounts.some((path) => isUnder(`/tmp/${name}`, path));
    if (!isMountPoint && existsSync(join(from, name))) symlinkSync(join(from, name), join(to, name));
  }
}
