import { expect, test } from "vitest";
import { recordAttemptStart } from "../../src/operations/queue/attempts.ts";
import { actors, callers, repository } from "../support/operations.ts";
import { jobBecomes, runQueue, scriptedAgent } from "../support/queue.ts";
import { operator, secondOperator, stranger, world } from "../support/world.ts";

async function withAgent(repos = [repository()]) {
  const agent = scriptedAgent();
  const w = await world({ policy: `${agent.policy}repositories: ${JSON.stringify(repos)}` });
  const [root] = w.seed(["The export fails. Hand to the agent: /ticket work T-1", "Looking."]);
  await w.capture(root);
  return { ...w, ...agent, root };
}

test("one click queues, the operator alone is told of the agent's question, and their answer resumes it", async () => {
  const w = await withAgent();
  await w.command("work T-1", stranger);
  expect(w.ticket().job).toBeNull();
  await w.click("Hand to the agent");
  expect(w.told()).toContain("Queued for the agent");
  expect(await w.homeOf()).toMatch(/With the agent.*Queued for the agent.*Stop/);

  w.workspace.post(w.channel, { ts: "1700000009.000100", thread_ts: w.root, user: "U0RINA", text: "On iOS too." });
  w.agentDoes("threadcase move T-1 blocked --reason 'Which host, <!channel>?'");
  runQueue(w.app, w.folder, w.bot.forQueue);
  await jobBecomes(w.app, { state: "waiting", untold: false });
  expect(w.kept("prompt")).toContain("On iOS too.");
  expect(w.told()).toMatch(/Which host, &lt;!channel&gt;.*waits for an answer/);
  expect(JSON.stringify(w.workspace.homes.get(operator))).toContain("waits for an answer");
  expect(w.seenBy(secondOperator)).toEqual([]);

  w.agentDoes("threadcase next T-1 Look; echo > ~/began; sleep 600");
  await w.click("Answer the agent");
  expect(w.dialog()).toContain("Which host");
  await w.fill({ instruction: "The blue one" });
  await expect.poll(() => w.kept("began")).not.toBe("");
  expect(w.kept("prompt")).toContain("The blue one (in answer to: Which host");
  await w.command("status T-1");
  expect(w.told()).toMatch(/working since.*Last step: planned its next check/);

  await w.command("language id");
  await w.command("status T-1");
  await w.click("Hentikan");
  await jobBecomes(w.app, { state: "ended", untold: false });
  expect(w.told()).toContain("operator menghentikannya");
  expect(w.posts).toEqual([]);
});

test("the command asks for no repository, and keeps the instruction as it was typed", async () => {
  const repos = [repository(), repository(undefined, "api")];
  const w = await withAgent(repos);
  const instruction = 'Run `npm test -- "a*b"`,\nthen stop';
  await w.command(`work T-1 ${instruction}`);

  expect(w.ticket().job).toMatchObject({ by: `operator:${operator}`, repo: null, instructions: [instruction] });
  await w.command("stop");
  expect(w.ticket().job.state).toBe("ended");
});

test("a question for the client stands on the card as the draft", async () => {
  const w = await withAgent();
  await w.command("work");
  const context = w.app.context(actors.person, "test");
  await recordAttemptStart(context, "T-1");
  await callers(w.app).agent("move", { status: "blocked", reason: "The order number", waitsOn: "client" });
  await context.ledger.record(context, "T-1", {
    type: "attempt_ended",
    ending: { attempt: 1, stop: "blocked", note: "" },
  });
  await w.command("send T-1");
  expect(w.dialog()).toMatch(/order number/);
});

test("with no agent in the policy, the card offers none and the command says what to add", async () => {
  const w = await world();
  await w.capture(w.seed(["The export fails."])[0]);
  expect(w.told()).not.toContain("Hand to the agent");
  await w.command("work T-1");
  expect(w.told()).toContain("The policy names no agent");
});
