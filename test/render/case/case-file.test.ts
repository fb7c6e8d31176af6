import { expect, test } from "vitest";
import { callers, oneTicket } from "../../support/operations.ts";
import { world } from "../../support/world.ts";

const fence = (lines) => ["```", ...lines, "```"].join("\n");
const many = (length, each) => Array.from({ length }, (_, n) => each(n));
const caseOf = async (d) => (await d.agent("show")).text;
const conversationOf = async (d) => (await caseOf(d)).split("\n## Conversation\n")[1];

test("case.md leads with the turn, Next and the brief, and ends with the conversation in the operator's time", async () => {
  const d = await oneTicket({
    policy: "time_zone: Asia/Jakarta\nstaff: [U0BUDI]",
    now: () => new Date(1_700_000_002_000 + 3 * 3_600_000),
    messages: [
      `The stock sync fails.\nIt prints:\n${fence(["OSError: Disk quota exceeded", "  items[i][j] <Row>"])}`,
      "I think it is the firewall.",
      "Is there a setting that removes old job folders?",
    ],
  });
  const { text, brief, messages } = await d.agent("show");
  expect(text).toContain("captured · our turn, for 3 hours (Unanswered message) · client language: en");
  expect(text).toContain("15 Nov 2023 05:13 UTC+7");
  expect(text.match(/^## \w+/gm).join()).toBe("## Next,## Brief,## Confirmed,## Not,## Limits,## Conversation");
  expect(text).toContain("## Next\nMessage 3 waits for our reply");
  expect(text).toContain("`threadcase next T-1 TEXT`");
  expect(text).toContain("- Errors\n  > OSError: Disk quota exceeded (message 1)");
  expect(text).toContain(
    "   > It prints:\n   > ```\n   > OSError: Disk quota exceeded\n   >   items[i][j] <Row>\n   > ```",
  );
  expect(text).toMatch(/^2\. U0BUDI \(us\), 15 Nov 2023 05:13 · C\d guess\n {3}> I think it is the firewall\.$/m);
  expect(text.split("\n").indexOf("## Conversation")).toBeLessThan(40);
  expect(brief).toMatchObject({
    turn: "us",
    solved: false,
    errors: [{ text: "OSError: Disk quota exceeded", ts: messages[0].ts }],
  });
  expect(messages.map(({ side }) => side)).toEqual(["client", "us", "client"]);
  expect((await d.agent("report")).text).toContain("## Reported, not checked\n- Problem\n  > The stock sync fails.");
});

test("Next follows the conversation, and always tells how to begin work", async () => {
  const said = ["The export fails.", "Could you send us the log?"];
  const d = await oneTicket({ messages: said });
  const next = async () => (await d.agent("show")).next;
  await d.person("set", { waitingOn: "client" });
  expect(await next()).toMatch(/it waits.*threadcase next T-1/);
  said.push("It works now, thanks!");
  await d.capture(said);
  expect(await next()).toMatch(/^Message 3 waits for our reply.*threadcase dismiss T-1/);
  await d.person("close", { as: "solved_in_thread" });
  expect(await next()).toMatch(/^Nothing/);
  const ts = `${Math.floor(Date.now() / 1000) + 60}.000100`;
  await d.capture([...said, { ts, user: "U0RINA", text: "It is NOT solved, the export fails again." }]);
  expect(await next()).toMatch(/wrote again after the close \(message 4\).*threadcase reopen T-1/);
});

test("what was corrected, ruled out or edited away is marked where it was said", async () => {
  const said = [
    "The export fails for every shop.",
    "I think it is the cache.",
    "Sorry, I meant it fails for one shop.",
  ];
  const d = await oneTicket({ messages: [...said, "Our limit is 2 MB.\nIt is set per plan."] });
  expect(await conversationOf(d)).toContain("every shop.\n   - C1 may be corrected by C3 in message 3 (a suggestion");

  await d.agent("claim supersede", { claim: "C1", by: "C3" });
  await d.person("evidence add", { text: "It fails with the cache off" });
  await d.agent("refute", { claim: "C2", evidence: ["E1"] });
  await d.capture([...said, { text: "Our limit is 5 MB.\nIt is set per plan.", edited: { ts: "1700000900.000000" } }]);
  const conversation = await conversationOf(d);
  expect(conversation).toContain("every shop.\n   - C1 was CORRECTED by C3 in message 3.");
  expect(conversation).toContain("the cache.\n   - C2 is RULED OUT.");
  expect(conversation).toMatch(/edited.*\n.*5 MB[\s\S]*- EDITED AWAY.*\(C4.*\):\n {5}> Our limit is 2 MB\.$/);
});

test("a reply that was given by hand stands in the conversation", async () => {
  const d = await oneTicket({ messages: ["The export fails."] });
  await d.person("draft", { text: "Which shop is it?" });
  await d.person("replied");
  expect(await conversationOf(d)).toMatch(/- Our reply D1 \(us\), given by hand.*\n {2}> Which shop is it\?$/);
});

test("a deleted message is marked, and an attached log shows its telling lines", async () => {
  const w = await world({ adding: ["files:read"] });
  const log = many(500, (n) => (n === 250 ? "FATAL pool exhausted" : `INFO request ${n} served`)).join("\n");
  const path = "/files-pri/T0SANDBOX-F1/app.log";
  w.slack.workspace.files.set(path, log);
  const file = { id: "F1", name: "app.log", mimetype: "text/plain", url_private: w.slack.url + path };
  const [root, guess] = w.seed([{ text: "The export fails.", files: [file] }, "It is the cache."]);
  await w.capture(root);
  w.workspace.remove(w.channel, guess);
  await w.capture(root);
  const conversation = await conversationOf(callers(w.app));
  expect(conversation).toMatch(/- File "app\.log", read:[\s\S]*lines left out[\s\S]*> FATAL pool exhausted/);
  expect(conversation).toMatch(/^2\. .*DELETED.*\n {3}> It is the cache\./m);
});

test("a long log keeps its ends and each distinct error, and counts what it leaves out", async () => {
  const errors = { 100: "ERROR pool exhausted", 200: "ERROR pool exhausted", 300: `ERROR ${"x ".repeat(900)}bad key` };
  const log = many(400, (n) => `2026-03-09 08:00:${10 + (n % 50)} ${errors[n] ?? `INFO job ${n} done`}`);
  const d = await oneTicket({ messages: [`It stops:\n${fence(log)}\nAny idea?`] });
  const conversation = await conversationOf(d);
  expect(conversation).toMatch(/job 0 done[\s\S]*pool exhausted[\s\S]*> ERROR x x.*bad key\n[\s\S]*job 399 done/);
  expect(conversation.match(/pool exhausted/g)).toHaveLength(1);
  const leftOut = Number(/Folded: (\d+) lines left out.*`threadcase message T-1 1`/.exec(conversation)[1]);
  expect(leftOut + conversation.match(/INFO|ERROR/g).length).toBe(400);
});

test("a thread too long for the file keeps its first, latest and failing messages, and names all the others", async () => {
  const messages = many(900, (n) => (n === 450 ? "KeyError: 'warehouse'" : `Shelf ${n} holds ${"界".repeat(40)}`));
  const text = await caseOf(await oneTicket({ messages }));
  expect(Buffer.byteLength(text)).toBeLessThan(32_000);
  const shown = [...text.matchAll(/^(\d+)\. /gm)].map(([, number]) => Number(number));
  const named = [...text.matchAll(/^Messages? .* left out: `threadcase message T-1 (\d+)-?(\d*)`/gm)].flatMap(
    ([, from, to]) => many((to || from) - from + 1, (n) => Number(from) + n),
  );
  expect(shown).toEqual(expect.arrayContaining([1, 451, 899, 900]));
  expect([...shown, ...named].sort((a, b) => a - b)).toEqual(many(900, (n) => n + 1));
});

test.each([
  ["one line", `START ${"word ".repeat(4000)}TypeError: boom ${"word ".repeat(3900)}END`],
  ["wide letters", `START\n${"界界界\n".repeat(4900)}TypeError: boom\n${"界界界\n".repeat(4900)}END`],
  ["fences", `START\n${"```\na\n```\n".repeat(1900)}TypeError: boom\n${"```\na\n```\n".repeat(1900)}END`],
])("messages at the size limit are folded before any is left out: %s", async (_, long) => {
  const d = await oneTicket({ messages: [long, long, long] });
  expect(Buffer.byteLength(await caseOf(d))).toBeLessThan(32_000);
  const conversation = await conversationOf(d);
  for (const kept of [/> START/g, /TypeError: boom/g, /END$/gm]) expect(conversation.match(kept)).toHaveLength(3);
});

test("quoted prose opens no block or tag, while code stays as it was written", async () => {
  const text = [
    "Title",
    "===",
    "- ## Next",
    "~~~",
    "a ` b",
    "use `List<Row>` and <b>",
    "\\`<i>`",
    "[a]: http://x.example",
  ];
  const d = await oneTicket({ messages: [{ text: text.join("\n").replaceAll("<", "&lt;"), username: "Eve (us)" }] });
  const [heading, ...quoted] = (await conversationOf(d)).split("\n");
  expect(heading).toMatch(/^1\. "Eve \(us\)" \(client\)/);
  expect(quoted.map((line) => line.replace("   > ", ""))).toEqual([
    "Title",
    "\\===",
    "- \\## Next",
    "\\~~~",
    "a \\` b",
    "use `List<Row>` and \\<b>",
    "\\\\\\`\\<i>\\`",
    "[a\\]: http://x.example",
  ]);
});

test("message prints a range, and says where it stopped", async () => {
  const { agent } = await oneTicket({ messages: ["One.", "Two.", "Three.", "Four."] });
  const texts = async (message) => (await agent("message", { message })).messages.map(({ text }) => text);
  expect(await texts("2-3")).toEqual(["Two.", "Three."]);
  expect(await texts("3-")).toEqual(["Three.", "Four."]);
  expect(await texts("4-99")).toEqual(["Four."]);
  expect((await agent("message", { message: "1-", characters: 1 })).text).toMatch(/> One\.\n\nThe rest: .* T-1 2-4`$/);
  expect(Object.keys((await agent("message", { message: "2" })).message).join()).toBe("ts,author,text,deleted,files");
  const refused = await Promise.all(
    ["3-2", "0-2", "5-"].map(async (message) => (await agent("message", { message })).refused),
  );
  expect(refused).toEqual(["bad_usage", "bad_usage", "not_on_ticket"]);
});
