import { expect, test } from "vitest";
import { recordAttemptStart } from "../../src/operations/queue/attempts.ts";
import { closeAttempt } from "../../src/operations/team/leases.ts";
import { buttonsOf } from "../../src/sandbox/interactions.ts";
import { people } from "../../src/sandbox/samples.ts";
import { actors, buggy, callers, proven, repository } from "../support/operations.ts";
import { operator, world } from "../support/world.ts";

test("the inbox, the card, the hint and case.md name the same next step", async () => {
  const w = await world({ policy: `agent: claude\nrepositories: [${repository()}]` });
  const [root] = w.seed([{ user: people.client, text: "Does it support MSSQL?" }]);
  await w.capture(root);
  const { agent, person } = callers(w.app);
  async function step() {
    await w.command("status T-1");
    const { text, next } = await agent("show");
    expect(text).toContain(next);
    const button = buttonsOf(w.seenBy(operator).at(-1)).find(({ style }) => style === "primary").text.text;
    return { reason: (await person("inbox")).tickets[0].reason, button, next };
  }

  expect(await step()).toEqual({
    reason: "message",
    button: "Hand to the agent",
    next: expect.stringContaining("Message 1 waits"),
  });

  await w.click("Hand to the agent");
  const queue = w.app.context(actors.person, "test");
  await recordAttemptStart(queue, "T-1");
  await agent("move", { status: "blocked", reason: "Which driver do we ship?" });
  await closeAttempt(queue, "T-1", 1, { stop: "blocked", note: "" });
  expect(await step()).toEqual({
    reason: "agent_question",
    button: "Answer the agent",
    next: expect.stringContaining("The agent has a question"),
  });

  w.workspace.post(w.channel, { user: people.client, text: "Any news?", thread_ts: root });
  await w.capture(root);
  expect(await step()).toEqual({
    reason: "message",
    button: "Reply",
    next: expect.stringContaining("Message 2 waits"),
  });
  expect(w.told()).toContain("Which driver do we ship?");
});

test("a report that someone wrote is not ready once its proof is gone", async () => {
  const d = await proven();
  await d.person("draft", { text: "We have a fix, which is not released yet." });
  d.edit(buggy);
  const { next } = await d.agent("next", { text: "Look again" });
  expect((await d.person("inbox")).tickets[0].reason).toBe("message");
  expect(next).not.toContain("Agent: nothing more");
  expect(next).toContain("Meanwhile:");
});

test("where the policy allows pull requests, opening one comes before the report and the release", async () => {
  const d = await proven({ policy: "submit: [pr]" });
  expect((await d.agent("show")).next).toMatch(/submit T-1 pr.*read the reply/);
  expect((await d.person("replied")).next).toMatch(/submit T-1 pr.*once it ships/);
  expect((await d.person("released", { version: "4.2.1" })).next).not.toContain("submit");
});
