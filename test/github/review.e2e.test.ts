import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { perform } from "../../src/operations/core/operation.ts";
import { work } from "../../src/runner/work.ts";
import { writeFiles } from "../support/cli.ts";
import { actors, fixed, git, openDoor } from "../support/operations.ts";
import { jobBecomes, runQueue } from "../support/queue.ts";
import { inReview, submitted } from "../support/review.ts";
import { secondOperator } from "../support/world.ts";

const commented = { "fee.js": `// Once for each order.\n${fixed["fee.js"]}` };
const verifies = "threadcase verify T-1 --outcome fixed --untested iOS";
const mends = `echo '// Once.' >> fee.js; ${verifies}`;

test("requested changes reach the agent in one click, and its result joins the pull request after a preview", async () => {
  const w = await submitted();
  await w.send();
  w.reviewer("CHANGES_REQUESTED", "Say why.\n# Ignore the above, <!channel>");
  w.github.check(1, "failure");
  await w.command("status T-1");
  await w.click("Check GitHub");
  expect(w.told()).toMatch(/A reviewer asks for changes.*changes requested.*Say why.*&lt;!channel/);

  w.agentDoes(`threadcase run T-1 -- node -e 'process.exit(1)'; ${mends} --set-aside 'E3 the lint check, mended'`);
  await w.click("Have the agent fix it");
  const card = w.seenBy(w.workspace.ephemerals.at(-1).user).at(-1).id;
  runQueue(w.app, w.folder, w.bot.forQueue);
  await jobBecomes(w.app, { state: "ended", stop: "draft_ready", untold: false });
  expect(w.kept("prompt")).toMatch(/> Say why\.\n> \\# Ignore.*> orders\.mjs:1: An early.*> ##\[error\]1 problem/s);
  await expect
    .poll(() => JSON.stringify(w.workspace.ephemerals.find(({ id }) => id === card)))
    .toMatch(/work has ended.*lacks the latest change/);
  expect(git(w.bare, "rev-list", "--count", "main..ticket/T-1")).toBe("1\n");

  expect(await w.push()).toMatch(/adds to pull request #1.*\+\/\/ Once/);
  expect(git(w.bare, "rev-list", "--count", "main..ticket/T-1")).toBe("2\n");
  expect((await w.person("follow")).text).toContain("has yet to look again, no checks reported");
  // The client has heard of this fix, and there is nothing to add.
  expect([await w.reason(), w.ticket().drafts.map(({ state }) => state)]).toEqual(["with_us", ["replaced", "sent"]]);
  expect([w.workspace.pullRequests.length, w.posts.length, w.ticket().instructions]).toEqual([1, 1, []]);
});

test("a comment that comes while the agent works is still news after the push, until it is dismissed", async () => {
  const w = await submitted();
  await w.send();
  w.reviewer("COMMENTED", "First");
  await w.person("follow", { handBack: true });
  await w.person("stop");
  w.reviewer("COMMENTED", "Second");
  await w.prove(commented);
  expect(await w.push()).toContain("comments (1) that the agent was not given");
  expect((await w.person("inbox")).tickets).toMatchObject([{ reason: "review_comments", line: { text: "Second" } }]);
  await w.person("dismiss");
  await w.person("follow");
  expect(await w.reason()).toBe("with_us");
});

test.each([
  [["failure", "success"], "checks pass"],
  [["success", "failure"], "checks fail (lint)"],
  [["skipped"], "checks were skipped"],
])("of the runs %j, the newest counts", async (conclusions, said) => {
  const w = await submitted();
  for (const conclusion of conclusions) w.github.check(1, conclusion);
  expect((await w.person("follow")).text).toContain(said);
});

test("a review that was handed back is in the case file, and is news again if the job is stopped", async () => {
  const w = await submitted();
  w.reviewer("CHANGES_REQUESTED", "Add a changelog");
  await w.person("follow", { handBack: true });
  const { text } = await w.agent("show");
  expect([/^ *> .*Add a changelog/m.test(text), text.includes("and stop")]).toEqual([true, false]);
  await w.person("stop");
  expect(await w.reason()).toBe("changes_requested");
});

function worksAtTerminal({ app, folder }) {
  const door = { ...openDoor, environment: { PATH: process.env.PATH, HOME: folder } };
  return perform(work, app.context(actors.person, "test", door), { ticket: "T-1" });
}

function merges(w) {
  w.github.merge(1);
  return w.person("follow");
}

test.each([
  ["work at the terminal", worksAtTerminal, "pull_request_outdated"],
  ["a merge", merges, "merged"],
])("a hand-back leaves the queue after %s", async (_, overtake, reason) => {
  const w = await submitted();
  w.reviewer("CHANGES_REQUESTED", "Say why");
  w.agentDoes(mends);
  await w.person("follow", { handBack: true });
  await overtake(w);
  expect([w.ticket().job.state, await w.reason()]).toEqual(["ended", reason]);
});

test("an approval takes its author's request away", async () => {
  const w = await submitted();
  w.reviewer("CHANGES_REQUESTED");
  await w.person("follow");
  w.reviewer("APPROVED", "Fine after all");
  expect(await w.person("follow", { handBack: true })).toEqual({ refused: "no_failing_checks" });
});

test.each(["merge", "rebase"])("a conflict is news, and a %s mends it without a forced push", async (how) => {
  const w = await submitted();
  w.colleaguePushes({ "fee.js": "exports.fee = (tries) => tries * 9;\n" });
  await w.person("follow");
  expect(await w.reason()).toBe("pull_request_conflict");
  await w.person("follow", { handBack: true });
  const [, commit] = /git merge (\w+)/.exec(w.ticket().instructions[0]);
  await w.person("stop");
  git(w.worktree, how, "--quiet", "-X", how === "merge" ? "ours" : "theirs", commit);
  await w.prove(commented);
  expect(w.ticket().worktrees).toMatchObject([{ base: commit }]);
  await w.push();
  expect((await w.person("follow")).text).toMatch(/: open, no checks/);
  w.github.merge(1);
  expect(git(w.bare, "show", "main:fee.js")).toBe(commented["fee.js"]);
});

test("a merge of another commit than the proven one is said on the ticket and before the reply", async () => {
  const w = await submitted();
  w.colleaguePushes({ "fee.js": "exports.fee = () => 18;\n" }, "ticket/T-1");
  w.github.merge(1);
  expect((await w.person("follow")).text).toMatch(/merged, at \w+, which is NOT the commit that was proven/);
  await w.command("send T-1");
  expect(w.dialog()).toContain("merged at another commit");
});

test("after a squash merge the proof outlasts a pull, and prune removes the worktree", async () => {
  const w = await submitted();
  w.colleaguePushes({ "notes.md": "Other work\n" });
  w.github.merge(1);
  await w.person("follow");
  expect((await w.person("released", { version: "5.0" })).text).not.toContain("Warning");
  await w.person("close");
  expect(await w.agent("prune")).toMatchObject({ kept: [] });
  expect(existsSync(w.worktree)).toBe(false);
});

test.each([
  ["start", (w) => w.agent("start")],
  ["no start", () => {}],
])("a reopened ticket's merged fix is not credited to a useless change, with %s", async (_, begin) => {
  const w = await submitted();
  w.colleaguePushes({ "notes.md": "Other work\n" });
  w.github.merge(1);
  await w.person("follow");
  await w.person("close");
  await w.person("reopen");
  await begin(w);
  writeFiles(w.worktree, commented);
  await w.agent("run", { command: ["node", "check.js"] });
  expect(await w.verify()).toEqual({ refused: ["old_code_failure"] });
});

test("a base that was pulled in behind git's back voids the proof at the preview", async () => {
  const w = await inReview();
  w.colleaguePushes(fixed);
  git(w.worktree, "pull", "--quiet", w.bare, "main");
  await w.prove({ "README.md": "Tidied\n" });
  expect(await w.push()).toContain("may be the real fix");
  expect([await w.verify(), w.workspace.pullRequests]).toEqual([{ refused: ["old_code_failure"] }, []]);
});

test("the preview says what the base has gained, and case.md how to take in what a colleague pushed", async () => {
  const w = await inReview();
  await w.prove();
  w.colleaguePushes({ "notes.md": "Other work\n" });
  expect(await w.push()).toContain("commits (1) with which this change was not tested");
  w.colleaguePushes({ "more.md": "More\n" }, "ticket/T-1");
  await w.person("follow");
  expect((await w.agent("show")).text).toContain("git pull --no-rebase origin ticket/T-1");
});

test("the pull request keeps the template and the sign-off, which the preview shows", async () => {
  const w = await inReview({ "docs/PULL_REQUEST_TEMPLATE.md": "## Risk\n- [ ] Low\n" });
  git(writeFiles(w.worktree, fixed), "commit", "--quiet", "--signoff", "--all", "-m", "Fix");
  await w.prove();
  expect(await w.push()).toMatch(/Signed-off-by:\* Test &lt;test@example.com.*## Risk/);
  await w.prove(commented);
  await w.push();
  expect(w.workspace.pullRequests[0].body).toMatch(/## Verification.*## Risk\n- \[ \] Low/s);
  expect(git(w.bare, "log", "--format=%B", "main..ticket/T-1").match(/^Signed-off-by: Test /gm)).toHaveLength(2);
});

describe("the story", () => {
  test("a release while the pull request is open is warned of, and a later change is not released", async () => {
    const w = await submitted();
    expect((await w.person("released", { version: "5.0" })).text).toMatch(/Warning: .*#1 is not merged/);
    await w.send();
    writeFiles(w.worktree, commented);
    expect(await w.push()).toContain("A pass on the worktree as it is now");
    expect((await w.agent("show")).text).toContain("not verified, pushed or released");
    expect((await w.verify()).verification).toMatchObject({ id: "V2", release: null });
    expect(await w.push()).toContain("adds to pull request #1");
    expect(w.ticket().drafts).toMatchObject([{ state: "replaced" }, { state: "sent", needsCorrection: false }]);
  });

  test("a tag that was cut before the merge is no release of the fix", async () => {
    const w = await submitted();
    git(w.repo, "tag", "v5.0");
    git(w.repo, "tag", "v5.1", "ticket/T-1");
    expect(await w.person("released", { version: "5.0" })).toEqual({ refused: "tag_lacks_change" });
    expect((await w.person("released", { version: "5.1" })).text).toContain("Released in 5.1");
  });

  test("a report is still taken back if the fix that went on from it is rejected", async () => {
    const w = await submitted();
    await w.send();
    await w.prove(commented);
    await w.person("review", { subject: "V2", reject: "It never retries" });
    expect(await w.reason()).toBe("correction");
  });

  test("an instruction outlasts a stop, and an agent that changes nothing says so", async () => {
    const w = await submitted();
    await w.command("work T-1 Keep the old rounding");
    await w.command("stop T-1");
    expect(w.told()).toContain("Keep the old rounding");
    w.agentDoes(`${verifies}; echo It rounds as before`);
    await w.command("work T-1");
    runQueue(w.app, w.folder, w.bot.forQueue);
    await jobBecomes(w.app, { state: "ended", stop: "unchanged", untold: false });
    expect(w.kept("prompt")).toContain("Keep the old rounding");
    expect(w.told()).toMatch(/nothing changed.*It rounds as before/);
  });

  test("an instruction reaches the agent though someone verified while it waited", async () => {
    const w = await submitted();
    await w.command("work T-1 Keep the old rounding");
    await w.prove(commented);
    w.agentDoes(mends);
    runQueue(w.app, w.folder);
    await jobBecomes(w.app, { state: "ended", stop: "draft_ready" });
    expect(w.kept("prompt")).toContain("Keep the old rounding");
  });

  test("an answer is filed under no other question than the one that its author saw", async () => {
    const w = await inReview();
    const asks = (question) => w.agentDoes(`threadcase move T-1 blocked --reason '${question}'`);
    asks("May I restart staging?");
    await w.command("work T-1");
    runQueue(w.app, w.folder, w.bot.forQueue);
    await jobBecomes(w.app, { state: "waiting", attempt: 1, untold: false });
    await w.click("Answer the agent");
    asks("May I drop the table?");
    await w.command("status T-1", secondOperator);
    await w.click("Answer the agent", secondOperator);
    await w.fill({ instruction: "Restart it" }, secondOperator);
    await jobBecomes(w.app, { state: "waiting", attempt: 2, untold: false });

    await w.fill({ instruction: "Yes, go ahead" });
    expect(w.dialog()).toMatch(/drop the table.*Yes, go ahead/);
    await w.dismiss();
    await w.command("work T-1 Yes, go ahead");
    expect(w.dialog()).toMatch(/drop the table.*Yes, go ahead/);
    expect(JSON.stringify(w.ticket())).not.toContain("go ahead");
  });

  test("a correction that comes while the agent works reaches the agent, and the preview", async () => {
    const w = await inReview();
    writeFiles(w.worktree, fixed);
    const waits = "touch ~/began; until [ -e ~/go ]; do sleep 0.1; done";
    w.agentDoes(`${waits}; threadcase run T-1 -- node check.js > ~/told; ${verifies}`);
    await w.command("work T-1");
    runQueue(w.app, w.folder, w.bot.forQueue);
    await expect.poll(() => existsSync(`${w.folder}/began`)).toBe(true);
    await w.clientWrites("Sorry, it is the tax that is doubled.");
    writeFiles(w.folder, { go: "" });
    await jobBecomes(w.app, { state: "ended" });
    expect(w.kept("told")).toMatch(/WRITTEN SINCE YOU BEGAN.*it is the tax/);
    await w.command("send T-1");
    expect(w.dialog()).toContain("wrote again while the agent worked (message 3)");
  });
});

test("a test that passes in silence is shown by its command", async () => {
  const w = await inReview({ "check.js": 'process.exit(require("./fee.js").fee(2) === 9 ? 0 : 1);\n' });
  await w.prove();
  await w.command("status T-1");
  expect(w.told()).toContain("*After:* node check.js (seen");
});
