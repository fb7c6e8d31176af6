import { join } from "node:path";
import { expect } from "vitest";
import { sampleTarget } from "../../src/sandbox/github/stand-in.ts";
import { scratch, writeFiles } from "./cli.ts";
import { bareOrigin } from "./github.ts";
import { buggy, callers, check, fixed, git, report, repository } from "./operations.ts";
import { scriptedAgent } from "./queue.ts";
import { operator, world } from "./world.ts";

/** The real bot, a captured T-1 with a worktree, a scripted agent, and the sandbox's GitHub on a real origin. */
export async function inReview(files = {}) {
  const agent = scriptedAgent();
  const repo = repository({ ...buggy, "check.js": check, "threadcase.yml": `github: ${sampleTarget}\n`, ...files });
  git(repo, "config", "user.name", "Dewi");
  git(repo, "config", "user.email", "dewi@example.com");
  const { bare } = bareOrigin(repo);
  const w = await world({
    policy: `submit: [pr]\n${agent.policy}`,
    env: { PATH: process.env.PATH, HOME: agent.folder, THREADCASE_REPOS: repo },
    origin: (...args) => git(bare, ...args),
  });
  const [root] = w.seed(report);
  await w.capture(root);
  const call = callers(w.app);
  await call.agent("diagnose", { leading: "A retry adds the fee again", rival: ["C2"], check: "Retry" });
  const { worktree } = await call.agent("start");
  const verify = () => call.agent("verify", { outcome: "fixed", untested: ["iOS"] });
  let later = 100;

  const review = {
    ...{ ...w, ...agent, ...call, repo, bare, worktree, verify, github: w.slack.github },
    async prove(changed = fixed) {
      writeFiles(worktree, changed);
      await call.agent("run", { command: ["node", "check.js"] });
      expect(await verify()).toMatchObject({ status: "draft_ready" });
    },
    /** Returns what the preview showed. */
    async push() {
      await w.command("pr T-1");
      const shown = w.dialog();
      if (w.modal()?.definition.callback_id === "confirm_submit") await w.fill({});
      if (w.modal()) await w.dismiss();
      return shown;
    },
    async send() {
      await w.command("send T-1");
      if (w.modal()?.definition.callback_id === "confirm_send") await w.submit();
      if (w.modal()) await w.dismiss();
    },
    async clientWrites(text: string) {
      w.workspace.post(w.channel, {
        thread_ts: root,
        user: "U0RINA",
        text,
        ts: `${Math.ceil(w.workspace.now() / 1000) + later++}.000100`,
      });
      await w.capture(root);
    },
    reviewer: (state, body = "") => w.slack.github.review(1, { user: operator, state, body }),
    reason: async () => (await call.person("inbox")).tickets[0]?.reason,
    /** A colleague pushes a commit to a branch of origin. */
    colleaguePushes(changed: object, branch = "main") {
      const clone = join(scratch(), "clone");
      git(bare, "clone", "--quiet", "--branch", branch, ".", clone);
      git(writeFiles(clone, changed), "add", "--all");
      git(clone, "commit", "--quiet", "-m", "A colleague's work");
      git(clone, "push", "--quiet");
    },
  };
  return review;
}

/** The same, once the fix is proven and its pull request is open. */
export async function submitted(files = {}) {
  const w = await inReview(files);
  await w.prove();
  await w.push();
  return w;
}
