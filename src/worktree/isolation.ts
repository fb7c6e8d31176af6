import { execFile } from "node:child_process";
import { existsSync, mkdirSync, statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { fail } from "../errors.ts";
import type { RunRecord } from "../ticket/ledger.ts";
import { type Command, type Execution, execute } from "./execute.ts";
import type { ChildEnvironment } from "./git.ts";
import { realPath } from "./worktrees.ts";

/** What the policy asks of every run. */
export type Confinement = Readonly<{
  isolation: "auto" | "required" | "off";
  network: boolean;
  writable: readonly string[];
  hidden: readonly string[];
  /** Where the cache and each run's scratch folder go. */
  root: string;
}>;

/** The ticket's own folders. A repository with no worktree is `borrowed`: what a run writes there is thrown away. */
export type Folders = Readonly<{ own: readonly string[]; repositories: readonly string[]; borrowed?: string }>;

export type Isolated = Execution & Pick<RunRecord, "isolation">;

const walls = [
  ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
  // Without the last two, root could mount the hidden folders again.
  ...["--unshare-pid", "--unshare-ipc", "--die-with-parent", "--cap-drop", "ALL"],
];
const overlay = (path: string): string[] => ["--overlay-src", path, "--tmp-overlay", path];

/** Bubblewrap can be installed and still be refused a namespace, as in many containers. */
export const canIsolate = (env: ChildEnvironment, more: readonly string[] = []): Promise<boolean> =>
  new Promise((resolve) => {
    execFile("bwrap", [...walls, ...more, "/bin/sh", "-c", ":"], { env, timeout: 10_000 }, (error) =>
      resolve(error === null),
    );
  });

/** Runs the command under bubblewrap where that works, and says whether it did. */
export async function executeConfined(
  cwd: string,
  command: Command,
  rules: Confinement,
  folders: Folders,
): Promise<Isolated> {
  const offline = rules.network ? [] : ["--unshare-net"];
  if (rules.isolation === "off" || !(await canIsolate(command.env, offline))) {
    if (rules.isolation === "required" || !rules.network) fail({ code: "no_isolation" });
    return { ...(await execute(cwd, command)), isolation: "none" };
  }

  mkdirSync(join(rules.root, ".cache"), { recursive: true, mode: 0o700 });
  const cache = realPath(join(rules.root, ".cache"));
  const scratch = await mkdtemp(join(cache, "..", ".scratch-"));
  try {
    const { borrowed } = folders;
    const throwaway =
      borrowed !== undefined && (await canIsolate(command.env, overlay(borrowed))) ? borrowed : undefined;
    const mounts = mountsFor(command, { ...rules, writable: [...rules.writable, cache] }, folders, {
      scratch,
      throwaway,
    });
    const argv = [
      "bwrap",
      ...walls,
      ...offline,
      ...mounts,
      "--chdir",
      cwd,
      "--json-status-fd",
      "3",
      "--",
      ...command.argv,
    ];
    const env = { ...command.env, ...foldersFor(cache) };
    const execution = await execute(cwd, { ...command, argv, env }, true);
    return { ...execution, ...endingOf(execution), isolation: rules.network ? "files" : "files_and_network" };
  } finally {
    await rm(scratch, { recursive: true, force: true }).catch(() => undefined);
  }
}

/** Bubblewrap exits 1, and reports no exit code, when it cannot start the command. It passes a signal on as a shell would. */
function endingOf({ ending, exitCode, report, output }: Execution): Partial<Execution> {
  if (ending !== "exit" || exitCode === null) return {};
  if (!report.includes('"exit-code"')) return { ending: "spawn_error", exitCode: null };
  // Such a failure says nothing about the code, and must not stand as the "before" of a fix.
  if (exitCode !== 0 && /EROFS|Read-only file system/i.test(output)) return { ending: "walled_in" };
  return exitCode > 128 && exitCode < 160 ? { ending: "signal" } : {};
}

const foldersFor = (cache: string): ChildEnvironment => ({
  TMPDIR: "/tmp",
  TMP: "/tmp",
  TEMP: "/tmp",
  XDG_CACHE_HOME: cache,
  GOCACHE: join(cache, "go-build"),
  npm_config_cache: join(cache, "npm"),
});

type Mount = readonly [path: string, args: readonly string[]];

function mountsFor(
  { argv, env }: Command,
  rules: Confinement,
  { own, repositories }: Folders,
  { scratch, throwaway }: Readonly<{ scratch: string; throwaway: string | undefined }>,
): string[] {
  const bind = (how: string, paths: readonly string[]): Mount[] =>
    paths
      .filter(existsSync)
      .map(realPath)
      .map((path) => [path, [how, path, path]]);
  // The run gets a /tmp of its own. Whatever its command, environment or ticket names in the real one stays readable.
  const named =
    [...argv, ...Object.values(env), ...own, ...repositories].join(" ").match(/(?<![\w.])\/tmp\/[\w.@+-]*\w/g) ?? [];
  const hidden = rules.hidden.filter(existsSync).map(realPath);
  const folders = hidden.filter((path) => statSync(path).isDirectory());
  const mounts: Mount[] = [
    ["/tmp", ["--bind", scratch, "/tmp"]],
    ...bind("--ro-bind", [...new Set(named), ...repositories]),
    ...(throwaway === undefined ? [] : [[throwaway, overlay(throwaway)] as const]),
    ...bind("--bind", [...own, ...rules.writable]),
    // Threadcase runs git in the worktree afterwards, outside these walls, and this says whose settings git obeys.
    ...bind(
      "--ro-bind",
      own.map((path) => join(path, ".git")),
    ),
    ...hidden.map(
      (path): Mount => [path, folders.includes(path) ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path]],
    ),
  ];
  // A folder is mounted before what lies inside it. Of two mounts on one path, the later one wins.
  const ordered = mounts.sort(([a], [b]) => a.length - b.length).flatMap(([, args]) => args);
  return [...ordered, ...[...new Set(folders)].flatMap((path) => ["--remount-ro", path])];
}
