// Whether the wall is why a command failed. Its proxy says which hosts it refused. The system tells only the command
// that a path is missing, so the system's error is looked for in the output, and the path is then checked from outside.

import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import type { Blocked } from "../../ticket/types/ledger.ts";
import { homeOf, isPersonal, isUnder, realPath } from "../paths.ts";
import { listeningPorts } from "./hosts.ts";
import { wordsOf } from "./named-files.ts";
import { isOpen } from "./plan.ts";
import type { Plan, WallRules } from "./types.ts";

const missing =
  /ENOENT|EACCES|EPERM|no ?such ?file|not ?found|not exist|nonexistent|can(?:not|'t) (?:find|open|cd|connect)|permission denied|not permitted/i;
const readOnly = /EROFS|read-only file system/i;
const noNetwork =
  /EAI_AGAIN|ENETUNREACH|network is unreachable|failure in name resolution|could not resolve host|UnknownHostException/i;
const noServer = /ECONNREFUSED|connection refused|(?:failed to|couldn't) connect/i;
const mostLines = 200;

const linesWith = (pattern: RegExp, output: string): string[] =>
  output
    .split("\n")
    .filter((line) => line.length < 2000 && pattern.test(line))
    .slice(-mostLines);

/** A path in quotes, one between two colons, and one that is a word. */
const pathForms =
  /['"‘`]([\w.-]*\/[^'"’`]+)|(?<=: )([\w.-]*\/[^:]+)(?=: )|(?<![\w/.])(?:(?:file|unix):\/\/)?((?:\.\.)?\/[^\s'"’`:,()]*\w)/g;
/** Unquoted and with a space in it, as git writes it. */
const spacedPath = /(?<= )\/[^\s:'"]+(?: [^\s:'"]+){1,6}(?=: )/g;

function pathsIn(lines: readonly string[], cwd: string): string[] {
  const found = lines.flatMap((line) => {
    const spaced = line.match(spacedPath)?.find((path) => dirname(path).includes(" ") && existsSync(dirname(path)));
    return spaced ?? [...line.matchAll(pathForms)].map((match) => match[1] ?? match[2] ?? match[3] ?? "");
  });
  return [...new Set(found)].map((path) => realPath(resolve(cwd, path)));
}

export const refusedHosts = (refused: readonly string[]): Blocked | undefined =>
  refused.length === 0
    ? undefined
    : { setting: "network", names: [...new Set(refused.map((host) => host.replace(/:(?:80|443)$/, "")))].slice(0, 5) };

/** For a command that failed. A failure that names neither the path nor the host cannot be told from any other. */
export const blockedIn = (output: string, plan: Plan, rules: WallRules): Blocked | undefined =>
  blockedWrite(output, plan, rules) ?? blockedPath(output, plan) ?? blockedConnection(output, plan);

const shown = ({ env }: Plan, path: string): string =>
  isUnder(homeOf(env), path) ? `~/${relative(homeOf(env), path)}` : path;

function blockedWrite(output: string, plan: Plan, { repositories }: WallRules): Blocked | undefined {
  const lines = linesWith(readOnly, output);
  if (lines.length === 0) return undefined;
  const paths = pathsIn(lines, plan.cwd);
  const path = paths.find((each) => !existsSync(each)) ?? paths.at(-1) ?? plan.cwd;
  const isKept = [...repositories.map(realPath), ...plan.frozen, plan.cwd].some((folder) => isUnder(folder, path));
  if (isKept || path.includes("/.git/")) return { setting: null, names: [shown(plan, path)] };
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  return { setting: "writable", names: [shown(plan, folder)] };
}

function blockedPath(output: string, plan: Plan): Blocked | undefined {
  const lines = linesWith(missing, output);
  // A folder on the way to something that is open is there too, though it holds nothing else.
  const isClosed = (path: string): boolean =>
    existsSync(path) &&
    !/^\/(?:proc|dev|sys|[^/]*$)/.test(path) &&
    !isOpen(plan, path) &&
    ![...plan.readable, ...plan.writable, homeOf(plan.env)].some((open) => isUnder(path, open));
  const paths = pathsIn([...lines, ...(lines.length > 0 || output.trim() === "" ? wordsOf(plan.argv) : [])], plan.cwd);
  const read = paths.find(isClosed);
  const written = pathsIn(lines, plan.cwd)
    .map(dirname)
    .find((folder) => isClosed(folder) && !isPersonal(homeOf(plan.env), folder));
  const path = read ?? written;
  if (path === undefined) return undefined;
  const isHidden = plan.hidden.some((folder) => isUnder(folder, path));
  return { setting: isHidden ? null : read ? "readable" : "writable", names: [shown(plan, path)] };
}

/** A program that knows no proxy finds no network at all, and none of this machine's servers. */
function blockedConnection(output: string, { argv, hosts, linux }: Plan): Blocked | undefined {
  if (hosts === "any") return undefined;
  const turnedAway = linesWith(noServer, output);
  const named = [...turnedAway, ...(turnedAway.length > 0 || output.trim() === "" ? argv : [])].join("\n");
  const ports = [...named.matchAll(/(?:localhost|127\.0\.0\.1)(?=\D{1,24}(\d{2,5})\b)/g)].map(([, port]) =>
    Number(port),
  );
  const closed = ports.filter((port) => !linux.tunnels.some((tunnel) => tunnel.port === port));
  const port = closed.length === 0 ? undefined : listeningPorts().find((each) => closed.includes(each));
  if (port !== undefined) return { setting: "network", names: [`localhost:${port}`] };

  const lines = linesWith(noNetwork, output);
  if (lines.length === 0) return undefined;
  const [host] =
    /(?<![\w./-])(?:[a-z\d-]+\.)+[a-z\d]+(?::\d+)?(?![\w./])/.exec(
      lines.join("\n").replace(/\S*(?:[A-Z]\w+|gai)[eE]\w+:/g, ""),
    ) ?? [];
  return { setting: "network", names: [host ?? "HOST:PORT"] };
}
