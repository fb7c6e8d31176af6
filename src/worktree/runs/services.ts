import { freePort } from "../../free-port.ts";
import { reachesLocalServers } from "../wall/plan.ts";
import type { WallRules } from "../wall/types.ts";
import type { Command, Execution } from "./execute.ts";

/** `timeout` is the seconds that it may take before `ready` succeeds. */
export type Service = Readonly<{ run: string; ready?: string | undefined; timeout: number }>;

/** The services of the tree at `root`, and the line that resets its data once they are up. */
export type Backing = Readonly<{ root: string; services: readonly Service[]; reset: string | undefined }>;

const notReset = "[The recipe's reset failed, so the command was not run.]";
const notReady = "[A service did not get ready, so the command was not run.]";
const notOurs = "[Another server has the port of a service. Stop it, or have the service listen on $PORT.]";
const wasTaken = "[The port that `ready` asks is in use already, so the run waits for the service to exit.]";
const logHeading = "[The last lines from the services and the reset:]";

/**
 * One shell starts the services and then the command, so that they share its isolation and its process group, and end
 * with it. Its arguments are the tree's root, the reset, the number of services, five for each, and the command.
 */
const supervisor = `
root=$1 reset=$2 count=$3; shift 3
log=$(mktemp) runs=() checks=() timeouts=() ports=() trials=() taken=() pids=()
finish() {
  if [ "$1" != 0 ] && [ -s "$log" ]; then echo "${logHeading}"; tail -n 20 "$log"; fi
  kill "\${pids[@]}" 2>/dev/null
  for _ in {1..20}; do [ -n "$(jobs -r)" ] && sleep 0.1; done
  rm -f "$log"
  exit "$1"
}
refuse() { echo "$1"; finish 126; }
trap 'finish 143' TERM

is_alive() { kill -0 "$1" 2>/dev/null; }
# A service that exits with 0 may have started a daemon.
has_failed() { ! is_alive "$1" && ! wait "$1"; }
await_exit() { while is_alive "$1" && ((SECONDS <= $2)); do sleep 0.1; done; }
in_use() {
  [ -n "$1" ] || return
  for port in $1; do (: <>"/dev/tcp/localhost/$port") 2>/dev/null || return; done
}

for ((at = 0; at < count; at++)); do
  runs[at]=$1 checks[at]=$2 timeouts[at]=$3 ports[at]=$4 trials[at]=$5; shift 5
  in_use "\${ports[at]}" && taken[at]=true || taken[at]=false
done
for ((at = 0; at < count; at++)); do
  (cd "$root" && exec bash -c "\${runs[at]}") >>"$log" 2>&1 &
  pid=$! deadline=$((SECONDS + timeouts[at])) trial_end=$((SECONDS + trials[at]))
  pids[at]=$pid
  # That is fine only for a service that finds its daemon running, and says so by exiting with 0.
  if \${taken[at]}; then
    echo '${wasTaken}'
    await_exit "$pid" "$deadline"
    if is_alive "$pid" || has_failed "$pid"; then refuse '${notOurs}'; fi
  fi
  until (cd "$root" && bash -c "\${checks[at]}") >/dev/null 2>&1; do
    if ((SECONDS > deadline)) || has_failed "$pid"; then refuse "${notReady}"; fi
    trials[at]=0
    sleep 0.1
  done
  if ((trials[at] > 0)); then
    await_exit "$pid" "$trial_end"
    if has_failed "$pid"; then refuse "${notReady}"; fi
  fi
done
(cd "$root" && bash -o pipefail -c "$reset") >>"$log" 2>&1 || refuse "${notReset}"
"$@"
status=$?
# A crash may be the very bug, but then nothing listens any more.
for ((at = 0; at < count; at++)); do
  if has_failed "\${pids[at]}" && in_use "\${ports[at]}"; then refuse '${notOurs}'; fi
done
finish $status
`;

type PortVariables = Readonly<Record<string, string>>;

export const portVariable = (service: number): string => `PORT${service === 0 ? "" : service + 1}`;

/** The ports that a `ready` line names, by their variable or their number. */
const portsIn = (ready: string, variables: PortVariables): string[] =>
  (ready.match(/\b(?:PORT\d*|\d{4,5})\b/g) ?? []).flatMap((word) =>
    word.startsWith("PORT") ? (variables[word] ?? []) : word,
  );

/**
 * A `ready` that names no port, and passes when it is first asked, may have reached another server. Its service is then
 * on trial for this many seconds, in which it would fail for want of its port.
 */
const trialSeconds = 5;

/** The command with its services around it. All of them get a free `PORT`, and `PORT2` and so on for further services. */
export async function withServices(command: Command, backing: Backing | undefined, rules: WallRules): Promise<Command> {
  const { root = "", services = [], reset = "" } = backing ?? {};
  if (services.length === 0 && reset === "") return command;
  const ports = await Promise.all(services.map(freePort));
  const variables = Object.fromEntries(ports.map((port, at) => [portVariable(at), String(port)]));
  const described = services.flatMap(({ run, ready = "", timeout }) => {
    const named = portsIn(ready, variables);
    const trial = ready !== "" && named.length === 0 && reachesLocalServers(rules) ? trialSeconds : 0;
    return [run, ready, Math.ceil(timeout), named.join(" "), trial].map(String);
  });
  return {
    ...command,
    argv: ["bash", "-c", supervisor, "services", root, reset, String(services.length), ...described, ...command.argv],
    env: { ...command.env, ...variables },
  };
}

export function unreadyEnding({ exitCode, output }: Execution): Execution["ending"] | undefined {
  if (exitCode !== 126) return undefined;
  if (output.includes(notReady) || output.includes(notOurs)) return "service_not_ready";
  return output.includes(notReset) ? "not_prepared" : undefined;
}

/** A run's output up to where its services' log follows. */
export const withoutServicesLog = (output: string): string => output.split(logHeading)[0] ?? "";
