// The process that keeps one command's wall, on @anthropic-ai/sandbox-runtime. That library holds one list of hosts for
// a whole process, so each command gets a process of its own. It starts in a scratch folder, where it finds the plan,
// and writes its report to descriptor 3.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { constants, homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SandboxManager, type SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { follow } from "./git-stand-in.ts";
import { withMounts } from "./linux/bubblewrap.ts";
import { logInToProxy, openTunnels } from "./linux/relays.ts";
import type { Plan, Report } from "./types.ts";

const isLinux = process.platform === "linux";
const ownHosts = "localhost,127.0.0.1,0.0.0.0,::1";
const script = resolve("start.sh");
const quoted = (words: readonly string[]): string =>
  words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

function configOf({ readable, writable, frozen, hidden, hosts, temp, linux }: Plan): SandboxRuntimeConfig {
  const library = createRequire(join(import.meta.dirname, "wall.js")).resolve("@anthropic-ai/sandbox-runtime");
  const vendor = join(dirname(library), "../vendor");
  const closed = isLinux
    ? ["/", ...linux.standIns.map(({ target }) => target)]
    : ["/Users", "/Volumes", "/private/tmp", "/private/var/folders", homedir()];
  return {
    network: {
      // The library leaves the network alone only if there is no list at all, which its type does not allow for.
      allowedDomains: (hosts === "any" ? undefined : [...hosts]) as string[],
      deniedDomains: [],
      allowLocalBinding: true,
      // Test runners and databases need sockets of their own. On Linux, those of the machine lie in closed folders.
      allowAllUnixSockets: isLinux,
      allowUnixSockets: [temp],
    },
    filesystem: {
      denyRead: [...closed, ...hidden],
      allowRead: [...readable, script],
      allowWrite: [...writable],
      denyWrite: [...frozen],
    },
    allowPty: true,
    // It would only search the scratch folder. The next two spare it from asking npm where its own files are.
    ripgrep: { command: "true" },
    javaAgentJarPath: join(vendor, "java-proxy-agent/srt-proxy-agent.jar"),
    seccomp: { applyPath: join(vendor, "seccomp", process.arch, "apply-seccomp") },
  };
}

/** What runs first inside the wall. It outlives a request to stop, so that the command has its time to tidy up. */
function startScript({ cwd, argv, hosts, temp, newFolders, linux }: Plan): string {
  const proxied = [
    `export NO_PROXY=${ownHosts} no_proxy=${ownHosts} NODE_USE_ENV_PROXY=1`,
    // From 3.9 on, Maven ignores Java's proxy unless it is told.
    'export MAVEN_OPTS="$MAVEN_OPTS -Daether.connector.http.useSystemProperties=true"',
    ...(isLinux ? openTunnels(linux.tunnels, SandboxManager.getProxyAuthToken() ?? "") : []),
  ];
  return [
    `mkdir -p ${quoted([temp, ...newFolders])} 2>/dev/null`,
    `export TMPDIR=${quoted([temp])}`,
    ...(hosts === "any" ? [] : proxied),
    `cd ${quoted([cwd])} || exit 126`,
    `trap : TERM; env -- ${quoted(argv)}`,
  ].join("\n");
}

/**
 * The library looks for its proxy's socket at once, and next after 100 ms. That would be a third of what the wall adds to
 * a run, so its first look is put off until the socket is usually there.
 */
async function startProxy(config: SandboxRuntimeConfig): Promise<void> {
  const usual = setTimeout;
  Object.assign(globalThis, { setTimeout: (work: () => void, ms: number) => usual(work, ms || 8) });
  await SandboxManager.initialize(config).finally(() => Object.assign(globalThis, { setTimeout: usual }));
}

async function commandLine(plan: Plan): Promise<string> {
  const config = configOf(plan);
  if (plan.hosts !== "any") await startProxy(config);
  // The way to the proxy is a socket in /tmp, which is closed.
  const socket = SandboxManager.getLinuxHttpSocketPath();
  if (socket !== undefined) {
    config.filesystem.allowWrite.push(socket);
    logInToProxy(socket, SandboxManager.getProxyPort() ?? 0, SandboxManager.getProxyAuthToken() ?? "");
  }
  SandboxManager.updateConfig(config);
  writeFileSync(script, `${startScript(plan)}\n`);
  return SandboxManager.wrapWithSandbox(`exec bash ${quoted([script])}`);
}

type Started = Readonly<{ child: ChildProcess; hasStood(): boolean }>;

function startOnLinux(line: string, { env, linux }: Plan): Started {
  const words = execFileSync("/bin/sh", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);
  const [program = "", ...args] = withMounts(words, linux);
  const child = spawn(program, args, { env, detached: true, stdio: [0, 1, 2, "pipe"] });
  for (const file of linux.git.followed) follow(file);
  let status = "";
  child.stdio[3]?.on("data", (text) => {
    status += text;
  });
  // Bubblewrap would end everything at once, so the signal goes past it, to the process group inside.
  process.on("SIGTERM", () => {
    const group = /"child-pid": (\d+)\D/.exec(status)?.[1];
    process.kill(-Number(group ?? child.pid), "SIGTERM");
  });
  return { child, hasStood: () => status.includes('"exit-code"') };
}

function startOnMac(line: string, { env }: Plan): Started {
  const child = spawn("/bin/sh", ["-c", line], { env, stdio: [0, 1, 2] });
  process.on("SIGTERM", () => undefined);
  // These are `sandbox-exec`'s own statuses, for a profile that it cannot read or apply.
  return { child, hasStood: () => child.exitCode !== 65 && child.exitCode !== 71 };
}

function refusedHosts(): string[] {
  return SandboxManager.getSandboxViolationStore()
    .getViolations()
    .flatMap(({ line }) => {
      const [, host, port] = /^deny network-outbound ([\w.-]{1,253}):(\d+)/.exec(line) ?? [];
      // An allowed name is still refused where it leads to this machine.
      return host === undefined ? [] : `${line.includes("loopback") ? "127.0.0.1" : host}:${port}`;
    });
}

async function keep(): Promise<Report> {
  const plan: Plan = JSON.parse(readFileSync("plan.json", "utf8"));
  rmSync("plan.json");
  // Node makes these non-blocking when they are first used, and starting a child undoes that. In the other order, a
  // command that prints much at once would fail.
  void [process.stdout, process.stderr];
  const { child, hasStood } = (isLinux ? startOnLinux : startOnMac)(await commandLine(plan), plan);
  const [code, signal]: [number | null, NodeJS.Signals] = (await once(child, "close")) as never;
  process.exitCode = code ?? 128 + constants.signals[signal];
  return { stood: hasStood(), refused: refusedHosts() };
}

void keep()
  .catch((error: Error): Report => {
    writeSync(2, `${error.message}\n`);
    process.exitCode = 1;
    return { stood: false, refused: [] };
  })
  .then(async (report) => {
    writeSync(3, JSON.stringify(report));
    // It would wait for ever for a host that keeps its end of a connection open.
    await Promise.race([SandboxManager.reset(), sleep(250)]);
    process.exit();
  });
