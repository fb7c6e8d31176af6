import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { people } from "../../src/sandbox/samples.ts";
import { product, question } from "../support/answers.ts";
import { scratch, writeFiles } from "../support/cli.ts";
import { callers, git, repository } from "../support/operations.ts";
import { jobBecomes, runQueue } from "../support/queue.ts";
import { world } from "../support/world.ts";

const answer = "threadcase answer T-1 --text 'Set `keep_jobs` [1].' --source docs/sync/settings.md --quote keep_jobs";

/** A captured question, and a queue whose agent, inside the wall, runs this script on every first look. */
async function looking(script: string) {
  const [repo, folder] = [repository(product, "sync"), scratch()];
  writeFiles(folder, { "agent.sh": `cat > ${folder}/prompt\n${script.replaceAll("KEPT", folder)}` });
  const policy = `agent: { command: sh ${folder}/agent.sh, first_look: true }\nrepositories: [${repo}]\nrun: { writable: [${folder}] }`;
  const w = await world({ policy });
  const [root] = w.seed([{ user: people.client, text: question }]);
  await w.capture(root);
  runQueue(w.app, scratch(), undefined, { THREADCASE_REPOS: undefined });
  const kept = (name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : "");
  async function write(text) {
    w.workspace.post(w.channel, { user: people.client, text, thread_ts: root });
    await w.capture(root);
  }
  return { ...w, ...callers(w.app), repo, folder, kept, write };
}

test("a look drafts the answer unasked, changes nothing else, and sends nothing", async () => {
  const tries = ["start T-1", "run T-1 -- true", "next T-1 Look", "move T-1 blocked --reason No", "redact T-1"];
  const refusals = tries.map((each) => `threadcase ${each} < /dev/null; echo $? >> KEPT/statuses`).join("\n");
  const w = await looking(`${refusals}\ntouch new || echo read-only >> KEPT/statuses\n${answer}`);
  await jobBecomes(w.app, { state: "ended", stop: "drafted" });
  expect(w.kept("statuses")).toBe("3\n3\n3\n3\n3\nread-only\n");
  expect(w.kept("prompt")).toContain("it is read-only");
  expect(await w.person("show")).toMatchObject({
    outcome: "answered",
    tray: "needs_you",
    reason: "draft",
    worktrees: [],
  });
  expect([w.posts, git(w.repo, "worktree", "list").trim().split("\n").length]).toEqual([[], 1]);
});

test("a burst of messages on a closed ticket gets one look, which sees them all", async () => {
  const w = await looking(answer);
  await jobBecomes(w.app, { state: "ended" });
  await w.person("close", { as: "answered" });
  for (const text of ["Sorry", "one more", "what about logs?"]) await w.write(text);
  await jobBecomes(w.app, { state: "ended", attempt: 2, stop: "drafted" });
  expect([w.ticket().shifts.length, w.kept("prompt")]).toEqual([2, expect.stringContaining("what about logs?")]);
  expect(await w.person("show")).toMatchObject({ status: "closed", tray: "needs_you", reason: "draft" });
});

test("a look writes nothing behind an open dialog, and stops once a person has written", async () => {
  const w = await looking(`until [ -e KEPT/go ]; do sleep 0.1; done\n${answer} 2> KEPT/said\nsleep 600`);
  await w.command("send");
  writeFiles(w.folder, { go: "" });
  await expect.poll(() => w.kept("said"), { timeout: 45_000 }).toContain("A person has taken T-1 in hand");
  await w.submit("We will check.");
  await jobBecomes(w.app, { state: "ended", stop: "overtaken" });
  expect([w.posts.map(({ text }) => text), w.ticket().evidence]).toEqual([["We will check."], []]);
});

test("what a look leaves to a person can be handed to the agent with the decision", async () => {
  const decide = "threadcase answer T-1 --text 'We will check.' --decide 'May they?' --searched docs";
  const w = await looking(
    `if grep -q 'Yes, up to 25' KEPT/prompt; then ${answer.replace("[1].", "[1], up to 25.")}; else ${decide}; fi`,
  );
  await jobBecomes(w.app, { state: "ended", stop: "drafted" });
  await w.command("status");
  await w.click("Hand to the agent");
  await w.fill({ instruction: "Yes, up to 25" });
  await jobBecomes(w.app, { state: "ended", stop: "draft_ready" });
  expect(await w.person("show")).toMatchObject({ outcome: "answered", hold: null });
});
