import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { Command, Execution } from "./execute.ts";

/** `timeout` is the seconds that it may take before `ready` succeeds. */
export type Service = Readonly<{ run: string; ready?: string | undefined; timeout: number }>;

/** The services of the tree at `root`, and the line that resets its data once they are up. */
export type Backing = Readonly<{ root: string; services: readonly Service[]; reset: string | undefined }>;

const notReset = "[The recipe's reset failed, so the command was not run.]";
const notReady = "[A service did not get ready, so the command was not run.]";

/**
 * One shell starts the services and then the command, so that they share its isolation and its process group, and end
 * with it. Its arguments are the tree's root, the reset, the number of services, three for each, and the command.
 */
const supervisor = `
root=$1 reset=$2 count=$3; shift 3
log=$(mktemp) pids=
finish() {
  if [ "$1" != 0 ] && [ -s "$log" ]; then echo "[The last lines from the services and the reset:]"; tail -n 20 "$log"; fi
  kill $pids 2>/dev/null
  for _ in {1..20}; do [ -n "$(jobs -r)" ] && sleep 0.1; done
  rm -f "$log"
  exit "$1"
}
trap 'finish 143' TERM
for ((; count > 0; count--)); do
  (cd "$root" && exec bash -c "$1") >>"$log" 2>&1 &
  pid=$! pids="$pids $!" deadline=$((SECONDS + $3))
  until (cd "$root" && bash -c "$2") >/dev/null 2>&1; do
    # A service that exits with 0 may have started a daemon, which is still waited for.
    if ((SECONDS > deadline)) || { ! kill -0 "$pid" 2>/dev/null && ! wait "$pid"; }; then echo "${notReady}"; finish 126; fi
    sleep 0.1
  done
  shift 3
done
(cd "$root" && bash -o pipefail -c "$reset") >>"$log" 2>&1 || { echo "${notReset}"; finish 126; }
"$@"
finish $?
`;

async function freePort(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return String(port);
}

/** The command with its services around it. All of them get a free `PORT`, and `PORT2` and so on for further services. */
export async function withServices(command: Command, backing: Backing | undefined): Promise<Command> {
  const { root = "", services = [], reset = "" } = backing ?? {};
  if (services.length === 0 && reset === "") return command;
  const ports = await Promise.all(services.map(freePort));
  const described = services.flatMap(({ run, ready = "true", timeout }) => [run, ready, String(Math.ceil(timeout))]);
  return {
    ...command,
    argv: ["bash", "-c", supervisor, "services", root, reset, String(services.length), ...described, ...command.argv],
    env: { ...command.env, ...Object.fromEntries(ports.map((port, at) => [`PORT${at === 0 ? "" : at + 1}`, port])) },
  };
}

export function unreadyEnding({ exitCode, output }: Execution): Execution["ending"] | undefined {
  if (exitCode !== 126) return undefined;
  return output.includes(notReady) ? "service_not_ready" : output.includes(notReset) ? "not_prepared" : undefined;
}
