import { describe, expect, test } from "vitest";
import { bytesIn } from "../support/cli.ts";
import { operator, stranger, transports, world } from "../support/world.ts";

describe.each(transports)("over %s", (transport) => {
  test("the shortcut on any message of a thread makes one ticket, and answers only the person who asked", async () => {
    const w = await world({ transport });
    const [root, reply] = w.seed(["The export fails with a blank page.", "I think it is the cache."]);
    await w.capture(reply);
    await w.capture(root);

    expect(w.app.store.recent(10)).toMatchObject([
      { id: "T-1", key: `T0SANDBOX:${w.channel}:${root}`, status: "captured" },
    ]);
    expect(w.ticket().permalink).toBe(`${w.slack.url}/archives/${w.channel}/p${root.replace(".", "")}`);
    expect(w.ticket().messages.map(({ author }) => author)).toEqual(["Rina", "Budi"]);
    expect(w.ticket().claims).toMatchObject([
      { id: "C1", kind: "symptom", state: "open", source: { ts: root } },
      { id: "C2", kind: "hypothesis", state: "open", hedged: true },
    ]);
    // Each answer appears where the person was looking.
    expect(w.workspace.ephemerals).toMatchObject([
      { user: operator, threadTs: root },
      { user: operator, threadTs: root },
      { user: operator, threadTs: undefined },
    ]);
    expect(w.told()).toContain("T-1 The export fails with a blank page");
    expect(w.posts).toEqual([]);
  });

  test("a root without replies still shows the card and a draft in its language", async () => {
    const w = await world({ transport });
    await w.capture(w.seed(["Halo kak, saya tidak bisa login sejak tadi pagi"])[0]);
    expect(w.told()).toContain("terima kasih atas pesannya");
  });

  test("a request is acked while Slack is still being read", async () => {
    const w = await world({ transport });
    let release = () => {};
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    w.faults.add({ method: "conversations.replies", before: () => held });
    await w.slack.interactions.shortcut(operator, w.channel, w.seed(["It fails."])[0]);
    expect(w.app.store.recent(1)).toEqual([]);
    release();
    await w.bot.bolt.idle();
    expect(w.ticket().messages).toHaveLength(1);
  });
});

test.each([
  { newestFirst: false, repeatRoot: true },
  { newestFirst: true, repeatRoot: true },
  { newestFirst: false, repeatRoot: false },
  { newestFirst: true, repeatRoot: false },
])("reads every page: %j", async (paging) => {
  const w = await world();
  w.workspace.paging = { size: 7, ...paging };
  const all = w.seed(Array.from({ length: 30 }, (_, at) => `Attempt ${at} fails.`));
  await w.capture(all[11]);
  expect(w.ticket().messages.map(({ ts }) => ts)).toEqual(all);
  expect(w.ticket().complete).toBe(true);
});

test("other work gets a turn while a thread's messages are being read", async () => {
  const w = await world();
  const [root] = w.seed(["ERROR a\nERROR b\nERROR c", "ERROR d\nERROR e\nERROR f"]);
  const { artifacts } = w.app.store;
  const put = artifacts.put.bind(artifacts);
  const order = [];
  artifacts.put = (text) => {
    order.push("log");
    // Long enough to use up a turn.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    setImmediate(() => order.push("other work"));
    return put(text);
  };
  await w.capture(root);
  expect(order.slice(0, 3)).toEqual(["log", "other work", "log"]);
});

test("a second capture brings in new, edited and deleted messages, and drops nothing", async () => {
  const w = await world();
  const [root, guess, other] = w.seed(["The export fails.", "Maybe it is the cache.", "It also crashes on iOS."]);
  await w.capture(root);
  w.workspace.edit(w.channel, guess, "Maybe it is the proxy.");
  w.workspace.remove(w.channel, other);
  w.workspace.post(w.channel, { user: stranger, thread_ts: root, text: "Is there any news?" });
  await w.click("Read thread again");

  expect(w.told()).toContain("3 messages changed");
  expect(w.ticket().messages).toMatchObject([{}, { earlier: ["Maybe it is the cache."] }, { deleted: true }, {}]);
  expect(w.ticket().claims.map(({ text, sourceChanged }) => [text, sourceChanged])).toEqual([
    ["The export fails.", null],
    ["Maybe it is the cache.", "edited"],
    ["It also crashes on iOS.", "deleted"],
    ["Maybe it is the proxy.", null],
    ["Is there any news?", null],
  ]);
});

test("a name that becomes known later is no edit", async () => {
  const w = await world();
  const [root] = w.seed(["<@U0MAYA> the export fails."]);
  w.faults.add({ method: "users.info", failure: { kind: "status", status: 500 }, times: 2 });
  await w.capture(root);
  await w.capture(root);
  expect(w.ticket().messages).toMatchObject([{ author: "Rina", earlier: [] }]);
  expect(w.ticket().claims).toHaveLength(1);
});

test("a thread past 5,000 messages is captured up to there, says so, and still fits a card", async () => {
  const w = await world();
  const kinds = ["It fails", "I think it is <a> & <b>", "We decided on it", "Why is that"];
  const [root] = w.seed(
    Array.from(
      { length: 5300 },
      (_, at) => `${kinds[at % 4]} ${"& so on ".repeat(at < 40 ? 60 : 0)}${at}${at % 4 === 3 ? "?" : "."}`,
    ),
  );
  await w.capture(root);
  expect(w.ticket()).toMatchObject({ complete: false, messages: { length: 5000 } });
  expect(w.told()).toContain("not the whole thread");
});

describe("a capture that cannot be done explains itself in private and stores nothing", () => {
  const failing =
    (failure, skip = 0) =>
    (w) =>
      w.faults.add({ method: "conversations.replies", failure, skip, times: 99 });
  test.each([
    ["a public channel without the bot", { members: [operator] }, () => {}, "/invite @Threadcase"],
    ["a private channel without the bot", { kind: "private", members: [operator] }, () => {}, "/invite @Threadcase"],
    ["a direct message", { kind: "im", members: [operator] }, () => {}, "cannot read direct messages"],
    ["a rate limit on the second page", {}, failing({ kind: "rate_limit", seconds: 42 }, 1), "in 42 seconds"],
    ["an outage", {}, failing({ kind: "status", status: 503 }), "did not answer"],
    ["an answer that is not JSON", {}, failing({ kind: "html" }), "did not answer"],
    ["a root deleted since the click", {}, failing({ kind: "error", error: "thread_not_found" }), "was deleted"],
    ["a missing scope", {}, (w) => w.workspace.scopes.splice(0), "channels:history"],
  ])("%s", async (_, options, arrange, explanation) => {
    const w = await world();
    w.workspace.paging.size = 1;
    const where = w.workspace.addChannel("other", options).id;
    const [root] = w.seed(["It fails.", "One.", "Two."], where);
    arrange(w);
    await w.capture(root, operator, where);
    expect(w.told()).toContain(explanation);
    expect(w.app.store.recent(1)).toEqual([]);
    expect(w.posts).toEqual([]);
  });

  test("a stranger is shown their id and where it would go, and Slack is not read", async () => {
    const w = await world();
    await w.capture(w.seed(["It fails."])[0], stranger);
    expect(w.told(stranger)).toMatch(/U0RINA.*policy\.yml/);
    expect(w.slack.calls.filter(({ method }) => method.startsWith("conversations."))).toEqual([]);
    expect(w.events()).toMatchObject([{ type: "action.refused", actor: "stranger:U0RINA", case_id: null }]);
  });

  test("a channel that the policy does not list", async () => {
    const w = await world({ policy: "channels: [C0OTHER]" });
    await w.capture(w.seed(["It fails."])[0]);
    expect(w.told()).toContain("does not allow channel");
    expect(w.app.store.recent(1)).toEqual([]);
  });
});

test("a short rate limit is waited out", async () => {
  const w = await world();
  w.faults.add({ method: "conversations.replies", failure: { kind: "rate_limit", seconds: 0 } });
  await w.capture(w.seed(["It fails."])[0]);
  expect(w.ticket().messages).toHaveLength(1);
});

test("under a deleted root, or in an archived channel, the thread is kept and the card says that it cannot be answered", async () => {
  const w = await world();
  const [root, reply] = w.seed(["It fails.", "It fails for me too."]);
  w.workspace.remove(w.channel, root);
  w.workspace.channel(w.channel).archived = true;
  await w.capture(reply);
  expect(w.ticket().messages).toMatchObject([{ deleted: true, text: "" }, { deleted: false }]);
  expect(w.told()).toMatch(/first message was deleted.*archived/);
});

test("it works without the optional scopes", async () => {
  const w = await world({ without: ["users:read", "channels:read"] });
  await w.confirming();
  expect(w.ticket().messages[0].author).toBe("U0RINA");
  expect(w.dialog()).toContain("could not check whether this channel is shared");
});

test("a secret reaches neither the disk nor the card, and no prose reaches the log or the events", async () => {
  const w = await world();
  const token = ["xoxb", "1234567890", "abcdefghijklmnopqrstuvwx"].join("-");
  await w.confirming([`Zebrafish login fails with ${token}`, "password: hunter2-Secret"]);
  await w.submit("Zebrafish noted.");
  await w.command("status zebrafish");
  for (const place of [bytesIn(w.home), JSON.stringify(w.workspace.ephemerals)])
    expect(place).not.toMatch(/abcdefghijkl|hunter2/);
  expect(w.logs.length).toBeGreaterThan(0);
  expect(w.logs.join() + JSON.stringify(w.events())).not.toMatch(/zebrafish|xoxb|xapp/i);
});

test("thread text cannot mention anyone or forge a link from the card", async () => {
  const w = await world();
  await w.capture(w.seed(["<!channel> &lt;!here&gt; it fails &lt;https://evil.example|click&gt;"])[0]);
  const markup = w.workspace.ephemerals[0].blocks
    .flatMap((block) => block.elements ?? block.text ?? [])
    .filter(({ type }) => type === "mrkdwn");
  expect(markup.every(({ verbatim }) => verbatim)).toBe(true);
  expect(JSON.stringify([markup, w.workspace.ephemerals[0].text])).not.toMatch(/<!|<https:\/\/evil/);
});
