import { describe, expect, test } from "vitest";
import { buttonsOf } from "../../src/sandbox/interactions.ts";
import { isFolded } from "../../src/sandbox/model.ts";
import { callers } from "../support/operations.ts";
import { operator, stranger, transports, world } from "../support/world.ts";

// Ways in which Slack is less kind than one would guess.

describe("a menu keeps its last choice, so it is drawn anew", () => {
  test("after a dialog that was cancelled, in the same message and with the same words", async () => {
    const w = await world();
    await w.capture(w.seed(["The export fails."])[0]);
    const words = () => w.told().match(/"text":"[^"]*"/g);
    const before = words();
    for (const _ of [1, 2, 3]) {
      await w.click("Add a note");
      expect(w.modal()?.definition.submit).toBeDefined();
      await w.dismiss();
    }
    expect([w.seenBy(operator).length, words()]).toEqual([1, before]);
  });

  test("after a choice that was refused", async () => {
    const w = await world();
    await w.capture(w.seed(["The export fails."])[0]);
    const [card] = w.seenBy(operator);
    const choose = () =>
      w.settled(
        w.slack.interactions.click(
          operator,
          card,
          buttonsOf(card).find(({ text }) => text.text === "Read thread again"),
        ),
      );
    w.faults.add({ method: "conversations.replies", failure: { kind: "reset" } });
    await choose();
    w.workspace.post(w.channel, { user: stranger, thread_ts: w.ticket().rootTs, text: "Any news?" });
    await choose();
    expect(w.ticket().messages).toHaveLength(2);
  });
});

describe.each(transports)("over %s, an ack that Slack applies late does not hide a form's result", (transport) => {
  async function noting() {
    const w = await world({ transport });
    await w.capture(w.seed(["The export fails."])[0]);
    await w.click("Add a note");
    w.workspace.ackLagMs = 300;
    return w;
  }

  test("when the work is quick", async () => {
    const w = await noting();
    await w.fill({ text: " " });
    expect(w.dialog()).toContain("Fill this in");
  });

  test("when the work ends just after the ack", async () => {
    const w = await noting();
    const { delivery } = w.slack;
    const deliver = delivery.deliver.bind(delivery);
    let acked: Promise<unknown>;
    delivery.deliver = (...request) => {
      acked = deliver(...request);
      return acked;
    };
    w.faults.add({ method: "users.conversations", before: () => acked });
    const filling = w.fill({ text: "Rina called" });
    await expect.poll(w.dialog).toContain("One moment");
    await filling;
    expect(w.dialog()).toContain("Saved");
  });
});

test("nothing long is folded away", async () => {
  const w = await world();
  await w.capture(w.seed(["The export fails."])[0]);
  await callers(w.app).person("draft", { text: "A step.\n".repeat(12) });
  for (const command of ["draft", "status", "help"]) await w.command(command);
  expect(w.seenBy(operator).flatMap(({ blocks }) => blocks.filter(isFolded))).toEqual([]);
});

describe("a message that shows both in the channel and in its thread is answered in both", () => {
  const places = (w) => w.seenBy(operator).map(({ threadTs }) => threadTs);

  test("the thread gets a line that opens the card there", async () => {
    const w = await world();
    const [root] = w.seed(["The export fails.", "Looking."]);
    await w.capture(root);
    expect(places(w)).toEqual([root, undefined]);
    const [line] = w.seenBy(operator);
    await w.settled(w.slack.interactions.click(operator, line, buttonsOf(line)[0]));
    expect([places(w), JSON.stringify(line)]).toEqual([[root, undefined], expect.stringContaining("*Next:*")]);
  });

  test("so is a reply that was also sent to the channel, and a refusal", async () => {
    const w = await world();
    const [root, broadcast] = w.seed(["The export fails.", { text: "For me too.", subtype: "thread_broadcast" }]);
    await w.capture(broadcast);
    await w.capture(root, stranger);
    expect(places(w)).toEqual([root, undefined]);
    const refusal = expect.stringContaining("not a Threadcase operator");
    expect(w.seenBy(stranger)).toMatchObject([
      { threadTs: root, text: refusal },
      { threadTs: undefined, text: refusal },
    ]);
  });

  test("a draft-only app cannot reach the thread, and answers once in the channel", async () => {
    const w = await world({ without: ["chat:write"] });
    await w.capture(w.seed(["The export fails.", "Looking."])[0]);
    expect([places(w), w.told()]).toEqual([[undefined], expect.stringContaining("*Next:*")]);
  });
});

test("a refused click in a thread is answered in that thread", async () => {
  const w = await world();
  const [root, reply] = w.seed(["The export fails.", "Looking."]);
  await w.capture(reply);
  w.faults.add({ method: "conversations.replies", failure: { kind: "rate_limit", seconds: 30 } });
  await w.click("Read thread again");
  expect(w.seenBy(operator).at(-1)).toMatchObject({ threadTs: root, text: expect.stringContaining("30 seconds") });
});

test("one person whom Slack will not describe costs nobody else their name, and is asked about once", async () => {
  const w = await world();
  const authors = Array.from({ length: 25 }, (_, at) => `U0GUEST${at}`);
  for (const [at, id] of authors.entries())
    w.workspace.users.set(id, { id, name: `Guest ${at}`, role: "guest", hidden: at === 0 });
  const [root] = w.seed(authors.map((user) => ({ user, text: "It fails." })));
  await w.capture(root);
  expect(w.ticket().messages.map(({ author }) => author)).toEqual(authors.map((id, at) => (at ? `Guest ${at}` : id)));
  await w.capture(root);
  expect(w.slack.calls.filter(({ fields }) => fields.user === authors[0])).toHaveLength(1);
});
