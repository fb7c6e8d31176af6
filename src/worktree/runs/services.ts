import { freePort } from "../../free-port.ts";
import type { Command, Execution } from "./execute.ts";

/** `timeout` is the seconds that it may take before `ready` succeeds. */
export type Service = Readonly<{ run: string; ready?: string | undefined; timeout: number }>;

/** The services of the tree at `root`, and the line that resets its data once they are up. */
export type Backing = Readonly<{ root: string; services: readonly Service[]; reset: string | undefined }>;

const notReset = "[The recipe's reset failed, so the command was not run.]";
const notReady = "[A service did not get ready, so the command was not run.]";
const notOurs = "[A service failed, yet its `ready` succeeds. Another server may have its port.]";
const readyTooSoon =
  "[`ready` succeeds before its service has started, so the run waits until that ends or times out.]";

/**
 * One shell starts the services and then the command, so that they share its isolation and its process group, and end
 * with it. Its arguments are the tree's root, the reset, the number of services, three for each, and the command.
 */
const supervisor = `
root=$1 reset=$2 count=$3; shift 3
log=$(mktemp) pids=() checks=()
finish() {
  if [ "$1" != 0 ] && [ -s "$log" ]; then echo "[The last lines from the services and the reset:]"; tail -n 20 "$log"; fi
  kill "\${pids[@]}" 2>/dev/null
  for _ in {1..20}; do [ -n "$(jobs -r)" ] && sleep 0.1; done
  rm -f "$log"
  exit "$1"
}
trap 'finish 143' TERM

is_alive() { kill -0 "$1" 2>/dev/null; }
# A service that exits with 0 may have started a daemon.
has_failed() { ! is_alive "$1" && ! wait "$1"; }
probe() { cd "$root" && exec bash -c "$1" >/dev/null 2>&1; }
# A check may itself wait for its service, so it gets only a second.
answers_now() {
  [ "$1" != true ] || return
  probe "$1" & local asking=$!
  for _ in {1..20}; do is_alive $asking && sleep 0.05; done
  kill $asking 2>/dev/null
  wait $asking 2>/dev/null
}
# A crash may be the very bug, but then nothing answers any more.
refuse_strangers() {
  for at in "\${!pids[@]}"; do
    if has_failed "\${pids[at]}" && answers_now "\${checks[at]}"; then echo '${notOurs}'; finish 126; fi
  done
}

for ((; count > 0; count--)); do
  answers_now "$2" && too_soon=true || too_soon=false
  (cd "$root" && exec bash -c "$1") >>"$log" 2>&1 &
  pid=$! deadline=$((SECONDS + $3))
  pids+=("$pid") checks+=("$2")
  # Only the service's own end can then tell whether it lost its port.
  if $too_soon; then
    echo '${readyTooSoon}'
    while is_alive "$pid" && ((SECONDS <= deadline)); do sleep 0.1; done
  fi
  until (probe "$2"); do
    if ((SECONDS > deadline)) || has_failed "$pid"; then echo "${notReady}"; finish 126; fi
    sleep 0.1
  done
  shift 3
done
refuse_strangers
(cd "$root" && bash -o pipefail -c "$reset") >>"$log" 2>&1 || { echo "${notReset}"; finish 126; }
"$@"
status=$?
refuse_strangers
finish $status
`;

/** The command with its services around it. All of them get a free `PORT`, and `PORT2` and so on for further services. */
export async function withServices(command: Command, backing: Backing | undefined): Promise<Command> {
  const { root = "", services = [], reset = "" } = backing ?? {};
  if (services.length === 0 && reset === "") return command;
  const ports = await Promise.all(services.map(freePort));
  const described = services.flatMap(({ run, ready = "true", timeout }) => [run, ready, String(Math.ceil(timeout))]);
  const variables = ports.map((port, at) => [`PORT${at === 0 ? "" : at + 1}`, String(port)]);
  return {
    ...command,
    argv: ["bash", "-c", supervisor, "services", root, reset, String(services.length), ...described, ...command.argv],
    env: { ...command.env, ...Object.fromEntries(variables) },
  };
}

export function unreadyEnding({ exitCode, output }: Execution): Execution["ending"] | undefined {
  if (exitCode !== 126) return undefined;
  if (output.includes(notReady) || output.includes(notOurs)) return "service_not_ready";
  return output.includes(notReset) ? "not_prepared" : undefined;
}
