import { expect, test } from "vitest";
import { people } from "../../../src/sandbox/samples.ts";
import { isReading, scriptedEndpoint } from "../../support/model.ts";
import { operator, world } from "../../support/world.ts";

const title = "Invoice export gives a blank page";
const text = "Hi Rina, we will look into the blank page.";
const helpful = (prompt) => (isReading(prompt) ? { title, turn: "us" } : { text, asks: [] });

/** A captured thread, and a model that holds its answers until `answer` is called. */
async function captured(script = helpful) {
  let release: () => void;
  let gate = Promise.resolve();
  const hold = () => {
    gate = new Promise((resolve) => {
      release = resolve;
    });
  };
  hold();
  const model = await scriptedEndpoint((...call) => gate.then(() => script(...call)));
  const w = await world({ policy: model.policy });
  const [root] = w.seed(["Hello, the invoice export fails with a blank page. My password=hunter2hunter2"]);
  await w.capture(root);
  async function answer() {
    release();
    await w.bot.modelWork.idle();
  }
  const reply = (words) => w.workspace.post(w.channel, { user: people.client, text: words, thread_ts: root });
  return { ...w, ...model, answer, hold, reply, draft: () => w.ticket().drafts.at(-1).revisions.at(-1) };
}

test("the offline card comes first, the model's follows, and the confirmation says who wrote the draft", async () => {
  const w = await captured();
  expect(w.told()).toMatch(/export fails.*The model is working.*thanks for your message/);
  await w.answer();
  expect(w.told()).toMatch(new RegExp(`${title}.*${text}.*Written by a model`));
  expect(w.told()).not.toContain("The model is working");
  await w.command("status");
  await w.command("send");
  expect(w.dialog()).toMatch(/Written by a model/);
  expect([w.requests.length, w.posts]).toEqual([2, []]);
  expect(JSON.stringify([w.requests, w.logs])).not.toContain("hunter2");
});

test("a model that hangs holds up no send, and its late draft changes nothing", async () => {
  const w = await captured();
  const template = w.draft().text;
  await w.command("send");
  await w.answer();
  expect(w.draft().text).toBe(template);
  await w.submit();
  expect(w.ticket().sends).toMatchObject([{ state: "sent" }]);
});

test("after a click the card is updated in place, and a form that was opened since is left alone", async () => {
  const w = await captured();
  await w.answer();
  w.reply("It is blank in the morning too.");
  const shown = w.seenBy(operator).length;
  await w.click("Read thread again");
  await w.answer();
  expect([w.seenBy(operator).length, w.told()]).toEqual([
    shown,
    expect.stringMatching(/1 new reply.*Written by a model/),
  ]);

  w.hold();
  w.reply("And at night.");
  await w.click("Read thread again");
  await w.click("Add a note");
  await w.answer();
  expect(w.dialog()).toContain("One statement");
});

test("a reply that a poll finds is read in the background, and nobody is told", async () => {
  const w = await captured();
  await w.answer();
  const shown = w.seenBy(operator).length;
  w.reply("It is blank in the morning too.");
  w.workspace.advance(61_000);
  await w.bot.poller.pollOne();
  await w.answer();
  expect(w.requests[2].prompt).toContain("in the morning too");
  expect([w.events("T-1").at(-1).type, w.seenBy(operator).length]).toEqual(["model.asked", shown]);
});

test.each([
  ["could not read the thread: its endpoint answered with HTTP 500", 1, (_, response) => response.writeHead(500).end()],
  [
    "the ticket holds no proof",
    2,
    (prompt) => (isReading(prompt) ? helpful(prompt) : { text: "It is fixed.", asks: [] }),
  ],
])("the card says %j, and only reading again retries", async (said, calls, script) => {
  const w = await captured(script);
  await w.answer();
  await w.command("status");
  await w.answer();
  expect([w.told(), w.draft().origin, w.requests.length]).toEqual([expect.stringContaining(said), "template", calls]);
  await w.click("Read thread again");
  await w.answer();
  expect(w.requests).toHaveLength(calls + 1);
});

test("a person says what to reply, and keeps their words if the model adds a date", async () => {
  const w = await captured((prompt) =>
    prompt.includes("news soon") ? { text: "Hi, you will have news by Friday.", asks: [] } : helpful(prompt),
  );
  await w.answer();
  await w.clicks("Reply", "Say what to reply");
  await w.fill({ say: "news soon" });
  expect(w.dialog()).toMatch(/a date that is in none of its sources.*news soon/);
  await w.fill({ say: "news soon, jumat" });
  expect(w.draft()).toMatchObject({ text: "Hi, you will have news by Friday.", origin: "model" });
  expect([w.told(), w.posts]).toEqual([expect.stringContaining("news by Friday"), []]);
});

test('a model\'s "looks solved" is a button, and moves nothing until it is pressed', async () => {
  const solved = { message: 1, quote: "export fails" };
  const w = await captured((prompt) => (prompt.includes('"purpose"') ? { title, solved } : helpful(prompt)));
  await w.answer();
  expect([w.ticket().closure, await w.homeOf()]).toEqual([null, expect.stringContaining("Needs you")]);
  await w.click("Looks solved: close it");
  expect(w.ticket().closure).toMatchObject({ as: "solved_in_thread", actor: `operator:${operator}` });
});

test("the bot stops without waiting for a model", async () => {
  const w = await captured();
  await expect.poll(() => w.requests).toHaveLength(1);
  await w.bot.stop();
  expect(w.ticket().extractor).toBe("model_failed:cancelled");
});
