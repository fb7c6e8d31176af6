import { expect, onTestFinished, test } from "vitest";
import { followUntilStopped } from "../../src/bot/handlers/pull-request.ts";
import { writeFiles } from "../support/cli.ts";
import { answering, bareOrigin, gitHub } from "../support/github.ts";
import { buggy, callers, check, fixed, git, report, repository } from "../support/operations.ts";
import { secondOperator, stranger, world } from "../support/world.ts";

async function verifiedInSlack(policy = "") {
  const github = await gitHub();
  const repo = repository({ ...buggy, "check.js": check, "threadcase.yml": "github: acme/shop\n" });
  const w = await world({
    policy: `submit: [pr]\nrun: { isolation: "off" }\n${policy}`,
    env: { ...github.env, PATH: process.env.PATH, THREADCASE_REPOS: repo },
  });
  await w.capture(w.seed(report)[0]);
  const { agent, person } = callers(w.app);
  await agent("diagnose", { leading: "A retry adds the fee again", rival: ["C2"], check: "Retry without a voucher" });
  const { worktree } = await agent("start", { repo });
  await agent("run", { command: ["node", "check.js"] });
  await agent("confirm", { claim: w.ticket().diagnosis.leading, evidence: ["E1"] });
  async function prove(files) {
    writeFiles(worktree, files);
    expect(await agent("verify", { outcome: "fixed", untested: ["iOS"] })).toMatchObject({ status: "draft_ready" });
  }
  await prove({ ...fixed, "notes.md": "```\n<!channel> & more\n" });
  return { ...w, ...bareOrigin(repo), github, person, prove };
}

test("only the operator who saw the dialog can submit it, and twenty submits open one pull request", async () => {
  const w = await verifiedInSlack();
  await w.command("pr T-1", stranger);
  expect(w.modal(stranger)).toBeUndefined();
  await w.command("pr T-1");
  await w.type({ title: "Charge the fee once" });
  await w.dismiss();
  await w.command("pr");
  const view = structuredClone(w.modal());
  expect(view.definition.callback_id).toBe("confirm_submit");
  expect(w.dialog()).toMatch(
    /acme\/shop.*main.*ticket\/T-1.*Charge the fee once.*Before: .*=&gt; 9;.*&lt;!channel&gt;/,
  );

  // An answer redraws the dialog that was submitted, so each submit is of a copy.
  const submit = (user, copy) => w.slack.interactions.submit(user, copy, { title: "Charge one fee" });
  await w.settled(submit(secondOperator, { ...view }));
  expect(w.github.writes()).toEqual([]);
  const copies = Array.from({ length: 20 }, () => ({ ...view }));
  await w.settled(Promise.all(copies.map((copy) => submit(view.user, copy))));
  expect(await w.github.pulls()).toMatchObject([{ title: "Charge one fee", draft: true }]);
  expect(JSON.stringify([copies, w.modal()])).toContain("Opened draft pull request");
  expect(w.posts).toEqual([]);
});

test("failing checks go back to the agent, its fix joins the pull request, and a merge asks for the version", async () => {
  const w = await verifiedInSlack("agent: { command: 'true' }\n");
  await w.command("status T-1");
  await w.click("Preview pull request");
  await w.fill({});
  await w.dismiss();

  const legacy = { statuses: [{ context: "deploy-preview", state: "error", description: "Timed out" }] };
  w.github.faults.before = ({ url }, response) => url.includes("/status?") && answering(response, 200, legacy);
  await w.github.check("lint", "failure", "fee.js:1 needs a comment");
  await w.github.check("unit", "success");
  const stopping = new AbortController();
  onTestFinished(() => stopping.abort());
  const following = followUntilStopped(w, 20, stopping.signal);
  await expect
    .poll(async () => (await w.person("inbox")).text)
    .toMatch(/Needs you.*checks fail.*checks fail \(lint, deploy-preview\)/s);
  stopping.abort();
  await following;
  await w.command("inbox");
  await w.click("Have the agent fix it");
  expect(w.ticket().job).toMatchObject({
    state: "queued",
    instructions: [expect.stringContaining("> lint: fee.js:1 needs a comment")],
  });

  await w.command("stop T-1");
  await w.prove({ "fee.js": `// Once for each order.\n${fixed["fee.js"]}` });
  expect((await w.person("inbox")).tickets).toMatchObject([{ reason: "pull_request_outdated" }]);
  await w.command("pr T-1");
  expect(w.dialog()).toMatch(/adds to pull request #1.*\+\/\/ Once/);
  await w.fill({ title: "Explain the fee" });
  await w.dismiss();
  expect(git(w.bare, "log", "--format=%s", "main..ticket/T-1")).toMatch(/^Explain the fee\nFix fee.js.*\n$/);
  expect(w.github.writes()).toHaveLength(1);

  await w.github.api("/pulls/1", "PATCH", { state: "closed" });
  expect((await w.person("follow")).text).toContain("closed without merging");
  await w.github.api("/pulls/1", "PATCH", { state: "open", draft: false });
  await w.person("follow");
  await w.person("set", { waitingOn: "vendor" });
  await w.github.api("/pulls/1/merge", "PUT", {});
  await w.command("status T-1");
  await w.click("Check GitHub");
  expect(w.told()).toMatch(/not released.*: merged.*Merged is not released/);
  expect(w.app.store.submissions.ticketsToFollow()).toEqual([]);
  await w.command("inbox");
  await w.click("Mark released");
  await w.fill({ version: "4.2.1" });
  expect((await w.person("inbox")).tickets).toMatchObject([{ reason: "draft" }]);
  expect((await w.person("draft")).draft.text).toContain("4.2.1");
  expect(w.posts).toEqual([]);
});
