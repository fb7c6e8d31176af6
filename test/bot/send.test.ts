import Sqlite from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { bytesIn, cli } from "../support/cli.ts";
import { operator, secondOperator, stranger, transports, world } from "../support/world.ts";

const states = (w) => w.ticket().sends.map(({ state }) => state);
const postCalls = (w) => w.slack.calls.filter(({ method }) => method === "chat.postMessage");

describe.each(transports)("over %s", (transport) => {
  test("the command shows the target, and the submit posts the edited text there once", async () => {
    const w = await world({ transport });
    w.workspace.channel(w.channel).external = true;
    const root = await w.confirming();
    expect(w.dialog()).toMatch(/#support.*@Threadcase.*shared externally/);
    expect(w.posts).toEqual([]);

    await w.submit("Hi <!channel> & <@U0RINA>, we are on it.");
    const text = "Hi &lt;!channel&gt; &amp; &lt;@U0RINA&gt;, we are on it.";
    expect(w.posts).toEqual([{ via: "chat.postMessage", channel: w.channel, threadTs: root, text, pings: false }]);
    expect(postCalls(w)[0].fields).toMatchObject({ unfurl_links: "false", unfurl_media: "false", parse: "none" });
    expect(w.ticket().drafts).toMatchObject([{ state: "sent", revisions: { length: 2 } }]);
    expect(w.ticket().sends).toMatchObject([{ state: "sent", revision: 2, actor: `operator:${operator}` }]);
    expect(w.told()).toContain("The reply on T-1 was sent");

    await w.command("send");
    expect(w.told()).toContain("already sent");
  });

  test("twenty simultaneous submits give one message", async () => {
    const w = await world({ transport });
    await w.confirming();
    const view = w.modal();
    await Promise.all(Array.from({ length: 20 }, (_, at) => w.submit(`Version ${at}`, view)));
    expect(w.posts).toHaveLength(1);
    expect(w.ticket().drafts[0].revisions.at(-1).text).toBe(w.posts[0].text);
  });

  test.each([undefined, "Edited"])("two open dialogs give one message (text: %s)", async (text) => {
    const w = await world({ transport });
    await w.confirming();
    await w.command("send T-1", secondOperator);
    await Promise.all([w.submit(text, w.modal(operator)), w.submit(text, w.modal(secondOperator))]);
    expect(w.posts).toHaveLength(1);
  });

  test("an expired, forged, other user's, cancelled or replayed confirmation posts nothing", async () => {
    const w = await world({ transport });
    await w.confirming();
    const view = w.modal();
    const forged = { ...view, definition: { ...view.definition, private_metadata: "T-1" } };
    await w.submit(undefined, forged);
    await w.submit(undefined, view, secondOperator);
    await w.submit(undefined, view, stranger);
    w.workspace.advance(15 * 60_000);
    await w.submit(undefined, view);
    expect(view.errors.reply).toContain("expired");

    await w.command("send");
    const cancelled = w.modal();
    await w.settled(w.slack.interactions.close(operator, cancelled));
    await w.submit(undefined, cancelled);
    expect(w.posts).toEqual([]);
    expect(w.events().filter(({ type }) => type === "action.refused")).toHaveLength(5);

    await w.command("send");
    const used = w.modal();
    await w.submit();
    await w.command("draft");
    await w.submit(undefined, used);
    expect(w.posts).toHaveLength(1);
  });
});

test.each([
  { kind: "reset" },
  { kind: "silence" },
  { kind: "status", status: 500 },
  { kind: "truncated" },
  { kind: "html" },
  { kind: "error", error: "internal_error" },
])("%j after Slack accepted the post gives one message, found again by its id", async (failure) => {
  const w = await world({ timeoutMs: failure.kind === "silence" ? 2500 : undefined });
  await w.confirming();
  w.faults.add({ method: "chat.postMessage", failure, afterEffect: true });
  await w.submit();
  await w.command("send");
  expect(postCalls(w)).toHaveLength(1);
  expect(w.ticket().sends).toMatchObject([{ state: "sent", reason: "found_in_thread" }]);
});

describe("a send of unknown outcome", () => {
  async function inDoubt() {
    const w = await world();
    const root = await w.confirming();
    w.faults.add({ method: "chat.postMessage", failure: { kind: "reset" } });
    await w.submit();
    expect(states(w)).toEqual(["unknown"]);
    const metadata = JSON.parse(postCalls(w)[0].fields.metadata);
    return {
      w,
      root,
      metadata,
      arrive: () => w.workspace.postAsApp("late", w.channel, { text: "Late", thread_ts: root, metadata }),
    };
  }

  test("stops every send on the ticket, another draft's too, until a person decides", async () => {
    const { w } = await inDoubt();
    cli({ THREADCASE_HOME: w.home }).json("draft", "T-1", "--text", "Another reply.");
    await w.command("send");
    expect(w.modal()).toBeUndefined();
    expect(w.told()).toContain("may or may not have been posted");

    await w.click("It was not posted");
    expect(w.posts).toEqual([]);
    await w.command("send");
    await w.submit();
    expect(w.posts).toMatchObject([{ text: "Another reply." }]);
  });

  test("that a person saw posted is never sent again", async () => {
    const { w } = await inDoubt();
    await w.click("It was posted");
    await w.command("send");
    expect(w.told()).toContain("already sent");
  });

  test("is found in the thread whatever the person says", async () => {
    const { w, arrive } = await inDoubt();
    arrive();
    await w.click("It was not posted");
    expect(states(w)).toEqual(["sent"]);
  });

  test("that surfaces while the second dialog is open stops the second try", async () => {
    const { w, arrive } = await inDoubt();
    await w.click("It was not posted");
    await w.command("send");
    arrive();
    await w.submit();
    expect(states(w)).toEqual(["sent", "cancelled"]);
    expect(w.posts).toHaveLength(1);
  });

  test("is not settled by someone else's message that copies its id", async () => {
    const { w, root, metadata } = await inDoubt();
    w.workspace.post(w.channel, { bot_id: "B0OTHER", text: "Copy", thread_ts: root, metadata });
    await w.click("Look again");
    expect(states(w)).toEqual(["unknown"]);
  });
});

test.each([
  [{ kind: "error", error: "is_archived" }, "archived"],
  [{ kind: "error", error: "restricted_action_thread_locked" }, "thread_locked"],
  [{ kind: "rate_limit", seconds: 1 }, "rate limit"],
])(
  "a definite refusal (%j) is failed, is not retried, and can be sent by a new command",
  async (failure, explanation) => {
    const w = await world();
    await w.confirming();
    w.faults.add({ method: "chat.postMessage", failure });
    await w.submit();
    expect([states(w), postCalls(w).length]).toEqual([["failed"], 1]);
    expect(w.told()).toContain(explanation);
    await w.command("send");
    await w.submit();
    expect(w.posts).toHaveLength(1);
  },
);

test.each([
  [
    "a new message",
    (w, root) => w.workspace.post(w.channel, { user: stranger, thread_ts: root, text: "Wait!" }),
    "thread changed",
  ],
  ["an edit", (w, root) => w.workspace.edit(w.channel, root, "Never mind."), "thread changed"],
  ["a deleted root", (w, root) => w.workspace.remove(w.channel, root), "was deleted"],
  ["an archived channel", (w) => Object.assign(w.workspace.channel(w.channel), { archived: true }), "archived"],
  [
    "a channel newly shared",
    (w) => Object.assign(w.workspace.channel(w.channel), { external: true }),
    "thread changed",
  ],
  [
    "an outage",
    (w) => w.faults.add({ method: "conversations.replies", failure: { kind: "reset" }, times: 3 }),
    "did not answer",
  ],
])("%s behind the open dialog stops the send and keeps the wording", async (_, happen, explanation) => {
  const w = await world();
  const root = await w.confirming();
  const view = w.modal();
  happen(w, root);
  await w.submit("My careful wording.");
  expect(w.told()).toContain(explanation);
  await w.submit("My careful wording.", view);
  expect(postCalls(w)).toEqual([]);
  expect(w.ticket().drafts[0].revisions.at(-1).text).toBe("My careful wording.");
});

test("the dialog shows what arrived since the draft, and then sends", async () => {
  const w = await world();
  const root = await w.confirming();
  w.workspace.post(w.channel, { user: stranger, thread_ts: root, text: "Only on Mondays." });
  await w.submit("Edited before the news.");
  await w.command("send");
  expect(w.dialog()).toMatch(/1 message new or changed.*Only on Mondays.*Edited before the news/);
  await w.submit();
  expect(w.posts).toHaveLength(1);
});

test("a draft that an agent changes behind the dialog is not sent", async () => {
  const w = await world();
  await w.confirming();
  cli({ THREADCASE_HOME: w.home }).json("draft", "T-1", "--text", "Something else.");
  await w.submit();
  expect(w.modal().errors.reply).toContain("draft changed");
  expect(w.posts).toEqual([]);
});

test.each([
  ["  ", "empty"],
  ["&".repeat(601), "3,005 characters"],
])("an empty or overlong reply keeps the dialog open and is never cut", async (text, explanation) => {
  const w = await world();
  await w.confirming();
  await w.submit(text);
  expect(w.modal().errors.reply).toContain(explanation);
  await w.submit("&".repeat(600));
  expect(w.posts[0].text).toHaveLength(3000);
});

test("a root deleted at the last moment is reported, since Slack then posts to the channel", async () => {
  const w = await world();
  const root = await w.confirming(["It fails."]);
  w.faults.add({ method: "chat.postMessage", before: () => w.workspace.remove(w.channel, root) });
  await w.submit();
  expect(w.told()).toContain("not in the thread");
  expect(w.ticket().sends).toMatchObject([{ state: "sent", reason: "outside_thread" }]);
});

test("the destination comes from the ticket, not from where the command was typed", async () => {
  const w = await world();
  await w.capture(w.seed(["It fails."])[0]);
  await w.settled(w.slack.interactions.command(operator, w.workspace.addChannel("random").id, "/ticket send T-1"));
  await w.submit();
  expect(w.posts).toMatchObject([{ channel: w.channel }]);
});

test("the dialog opens before the thread is read, and an expired trigger is explained", async () => {
  const w = await world();
  await w.capture(w.seed(["It fails."])[0]);
  w.faults.add({ method: "views.open", before: () => w.workspace.advance(4000) });
  await w.command("send");
  expect(w.told()).toContain("did not open the dialog");
  w.faults.add({ method: "conversations.info", before: () => w.workspace.advance(4000) });
  await w.command("send");
  expect(w.modal().definition.callback_id).toBe("confirm_send");
});

test("what the operator typed is posted as it stands and stored without secrets; a claimed fix is logged as an override", async () => {
  const w = await world();
  await w.confirming();
  const text = "This is fixed. Log in with password: Tr0ub4dor-x91 and check.";
  for (const _ of ["warned", "confirmed"]) await w.submit(text);
  expect(w.posts[0].text).toBe(text);
  await w.click("Read thread again");
  expect(bytesIn(w.home)).not.toContain("Tr0ub4dor");
  expect(w.events("T-1")).toContainEqual(
    expect.objectContaining({ type: "warning.overridden", result: "unproven_fix" }),
  );
  // The bot's own post is kept, and makes no claim.
  expect(w.ticket().messages.at(-1).own).toBe(true);
  expect(
    w
      .ticket()
      .claims.map(({ text }) => text)
      .join(),
  ).not.toContain("fixed");
});

test("a submit is acked while another program holds the database, and goes out when it lets go", async () => {
  const w = await world();
  await w.confirming();
  const other = new Sqlite(`${w.home}/threadcase.db`).exec("BEGIN IMMEDIATE");
  await w.slack.interactions.submit(operator, w.modal());
  expect(w.posts).toEqual([]);
  other.exec("COMMIT").close();
  await w.bot.bolt.idle();
  expect(w.posts).toHaveLength(1);
});

test("when a post cannot be recorded, the operator is told that it went out, and the record catches up", async () => {
  const w = await world();
  await w.confirming();
  const other = new Sqlite(`${w.home}/threadcase.db`);
  other.exec(
    "CREATE TRIGGER broken BEFORE UPDATE ON sends WHEN new.state = 'sent' BEGIN SELECT RAISE(FAIL, 'no'); END",
  );
  await w.submit();
  expect(w.told()).toMatch(/was sent.*could not record this yet/);
  expect(states(w)).toEqual(["sending"]);
  other.exec("DROP TRIGGER broken").close();
  await expect.poll(() => states(w)).toEqual(["sent"]);
  expect(postCalls(w)).toHaveLength(1);
});
