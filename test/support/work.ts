import { readFileSync } from "node:fs";
import { join } from "node:path";
import { personalFiles } from "./canaries.ts";
import { cli, thread, writeFiles } from "./cli.ts";
import { report, repository } from "./operations.ts";

/** T-1, two repositories and `work`. An agent can leave a file for the test in `~/kept`. */
export function readyToWork({ env = {}, run = {}, policy = {} } = {}) {
  const [repo, other] = [repository(), repository(undefined, "other")];
  const threadcase = cli({ THREADCASE_REPOS: `${repo},${other}`, THREADCASE_OWNERS: "U0OWNER", ...env });
  threadcase.capture(thread(report));
  writeFiles(threadcase.folder, { ...personalFiles, "kept/.keep": "" });
  writeFiles(threadcase.home, { "policy.yml": { ...policy, run: { writable: ["~/kept"], ...run } } });
  const args = (agent: string, more: string[]) => ["work", "T-1", "--repo", repo, "--agent", agent, "--json", ...more];
  return {
    ...threadcase,
    repo,
    other,
    work(agent: string, ...more: string[]) {
      const { status, stdout } = threadcase.run(args(agent, more));
      return { exit: status, ...JSON.parse(stdout) };
    },
    begin: (agent: string) => threadcase.start(args(agent, [])),
    kept: (name: string) => readFileSync(join(threadcase.folder, "kept", name), "utf8"),
  };
}

export const diagnose = 'threadcase diagnose T-1 "A retry adds the fee" --rival C2 --check "Retry with no voucher"';
export const check = "threadcase run T-1 -- node check.js";
export const verify = "threadcase verify T-1 --outcome fixed --untested iOS";
export const mend = (code = "exports.fee = () => 9;") => `echo '${code}' > fee.js; ${check}; ${verify}`;
export const solve = `${check}; ${diagnose}; ${mend()}`;
