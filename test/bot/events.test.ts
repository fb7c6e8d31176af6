import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { people } from "../../src/sandbox/samples.ts";
import { binary, bytesIn, cli } from "../support/cli.ts";
import { callers } from "../support/operations.ts";
import { hasScript } from "../support/optional.ts";
import { operator, transports, world } from "../support/world.ts";

const { client } = people;

/** T-1 has had its reply. Nothing polls. */
async function answered(options = {}) {
  const w = await world({ subscribed: true, ...options });
  const root = w.workspace.post(w.channel, { user: client, text: "The export fails." }).ts;
  await w.capture(root);
  const { person } = callers(w.app);
  await person("replied");
  return {
    ...w,
    root,
    person,
    say: (text: string) => w.workspace.post(w.channel, { user: client, text, thread_ts: root }).ts,
    reason: () => expect.poll(async () => (await person("inbox")).tickets[0]?.reason),
    event: (event: object) =>
      w.settled(w.slack.interactions.sendEvent({ type: "message", channel: w.channel, ...event })),
    reads: () => w.slack.calls.filter(({ method }) => method === "conversations.replies").length,
  };
}

test.each(transports)("over %s, a reply, an edit and a deletion are each read at once", async (transport) => {
  const w = await answered({ transport });
  const ts = w.say("thanks");
  await w.reason().toBe("message");
  await w.person("close", { as: "answered" });
  w.workspace.edit(w.channel, w.root, "The import fails too.");
  await w.reason().toBe("edit");
  await w.person("dismiss");
  w.workspace.remove(w.channel, ts);
  await expect.poll(() => w.ticket().messages[1].deleted).toBe(true);
  await w.reason().toBeUndefined();

  const unanswered = w.say("Hello?");
  await w.reason().toBe("message");
  w.workspace.remove(w.channel, unanswered);
  await w.reason().toBe("deleted_message");
  expect(w.posts).toEqual([]);
});

test("a repeat changes nothing, and an event's own text is never taken for the thread's", async () => {
  const w = await answered({ subscribed: false });
  const ts = w.say("Any news?");
  await w.event({ ts, thread_ts: w.root });
  const before = [w.ticket(), w.events()];
  await w.event({ ts, thread_ts: w.root, user: client, text: "Something else" });
  expect([w.ticket(), w.events()]).toEqual(before);
  expect(w.app.store.polls.lastEvent()).toBeDefined();
});

test("an event for another thread is dropped unread, unstored and unlogged", async () => {
  const w = await answered({ subscribed: false });
  const before = [w.reads(), w.events().length, w.logs.length];
  await w.event({ ts: "1700000555.000100", user: client, text: "zebra-crossing" });
  await w.event({ ts: "1700000556.000100", thread_ts: w.root, channel: "C0OTHER", text: "zebra-crossing" });
  await w.event({ subtype: "channel_join", message: "zebra-crossing" });
  expect([w.reads(), w.events().length, w.logs.length]).toEqual(before);
  expect([bytesIn(w.home).includes("zebra-crossing"), w.app.store.polls.lastEvent()]).toEqual([false, undefined]);
});

test("a message that comes during a read is brought by the next, and a burst costs two reads", async () => {
  const w = await answered({ subscribed: false });
  const [before, burst] = [w.reads(), []];
  w.faults.add({
    method: "chat.getPermalink",
    async before() {
      for (let count = 0; count < 5; count++) burst.push(w.say(`Part ${count}`));
      for (const ts of burst)
        await w.slack.interactions.sendEvent({ type: "message", channel: w.channel, ts, thread_ts: w.root });
    },
  });
  await w.event({ ts: w.say("First"), thread_ts: w.root });
  expect([w.ticket().messages.filter(({ deleted }) => !deleted).length, w.reads() - before]).toEqual([7, 2]);
});

test("a thread that could not be read is the next to be polled, even on a ticket that was closed long ago", async () => {
  const w = await answered({ subscribed: false });
  await w.person("close", { as: "answered" });
  w.workspace.advance(30 * 86_400_000);
  w.faults.add({ method: "conversations.replies", failure: { kind: "reset" }, times: 3 });
  await w.event({ ts: w.say("It is back."), thread_ts: w.root });
  expect(w.ticket().messages).toHaveLength(1);
  await w.bot.poller.pollOne();
  await w.reason().toBe("message");
});

const commandLineOf = ({ home, slack }) =>
  cli({
    THREADCASE_HOME: home,
    THREADCASE_OPERATORS: operator,
    SLACK_API_URL: slack.apiUrl,
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_SIGNING_SECRET: "unused",
  });

test("doctor says how to subscribe, until an event has arrived", async () => {
  const w = await answered();
  const finding = async () => {
    const { stdout } = await commandLineOf(w).start(["doctor", "--json"]).exited;
    return JSON.parse(stdout).findings.find(({ check }) => check === "message events");
  };
  expect(await finding()).toMatchObject({ state: "note", message: expect.stringContaining("message.channels") });
  w.say("Any news?");
  await w.reason().toBe("message");
  expect(await finding()).toMatchObject({ state: "ok" });
});

test.skipIf(!hasScript).each(["dismiss T-1", "close T-1 answered"])(
  "without an event, `%s` at a terminal finds the message, shows it and refuses once",
  async (command) => {
    const w = await answered({ subscribed: false });
    const { env } = commandLineOf(w);
    async function typed() {
      const child = spawn("script", ["-qec", `"${process.execPath}" "${binary}" ${command}`, "/dev/null"], { env });
      child.stdin.write("y\n");
      const [shown, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
      return [status, shown.includes("Please reissue the invoices")];
    }
    w.say("Thanks. Please reissue the invoices");
    expect(await typed()).toEqual([3, true]);
    await w.reason().toBe("message");
    expect(await typed()).toEqual([0, true]);
    await w.reason().not.toBe("message");
  },
);
