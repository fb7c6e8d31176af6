import { expect, test } from "vitest";
import { oneTicket } from "../../support/operations.ts";

async function pasted(stdin: string | Buffer) {
  const d = await oneTicket();
  const result = await d.agent("capture", { source: "-", stdin });
  return result.refused ? result : d.ticket(result.tickets[0].id);
}

const said = [
  ["Rina Wulandari", "The export fails.\nIt began at 10:30"],
  ["Budi", "See you at 11:00 AM"],
];
const laidOut = (heading) => said.map(([name, text]) => `${heading(name)}${text}`).join("\n\n");

test.each([
  ["the desktop app", laidOut((name) => `${name}\n  10:32 AM\n`)],
  ["one line", laidOut((name) => `${name}  10:32 AM\n`)],
  ["one space", laidOut((name) => `${name} 10:32\n`)],
  ["brackets", laidOut((name) => `${name}  [10:32\u202fAM]\n`)],
  ["time first", laidOut((name) => `[10:32 AM] ${name}: `)],
  ["a day", laidOut((name) => `${name}\n  Yesterday at 4:05 PM\n`)],
  ["a date", laidOut((name) => `${name}  Mar 9th, 2026 at 10:32 AM\n`)],
  ["how long ago", laidOut((name) => `${name}\n  2 hours ago\n`)],
  ["Indonesian", laidOut((name) => `${name}\n  Kemarin pukul 16.05\n`)],
  ["an Indonesian date", laidOut((name) => `${name}  9 Agustus pukul 10.32\n`)],
  ["Indonesian, how long ago", laidOut((name) => `${name}  2 jam yang lalu\n`)],
  ["a status emoji and a badge", laidOut((name) => `${name}:palm_tree:\nAPP  10:32 AM\n`)],
  ["an emoji before the time", laidOut((name) => `${name}\n:palm_tree:  Yesterday at 4:05 PM\n`)],
  ["the text straight after the time", laidOut((name) => `${name} [10:32 AM]`)],
  ["no blank lines", laidOut((name) => `${name}\n  10:32 AM\n`).replace("\n\n", "\n")],
  ["no blank lines and no indent", laidOut((name) => `${name}\n10:32\n`).replace("\n\n", "\n")],
  ["typed out", laidOut((name) => `${name}: `)],
  [
    "the window's furniture",
    `Thread\nMonday, March 9th\n${laidOut((name) => `${name}  10:32 AM\n`).replace("\n\n", " (edited)\n:eyes:\n2\n\n1 reply\n\n")}\nReply…`,
  ],
  [
    "CRLF and UTF-16",
    Buffer.from(`\ufeff${laidOut((name) => `${name}\n  10:32 AM\n`).replaceAll("\n", "\r\n")}`, "utf16le"),
  ],
])("a paste gives the same ticket in each spelling: %s", async (_, text) => {
  const ticket = await pasted(text);
  expect(ticket.messages.map(({ author, text }) => [author, text])).toEqual(said);
  expect(ticket.key).toBe((await pasted(laidOut((name) => `${name}  9:00\n`))).key);
  expect(ticket.live).toBe(false);
});

test("a time alone continues the same author, and what looks like a heading inside code does not", async () => {
  const { messages } = await pasted(
    "Rina  10:32 AM\nIt fails\nevery time\n10:33\nSee <this> & that:\n```\nWorker  10:31\n```",
  );
  expect(messages).toMatchObject([
    { author: "Rina", text: "It fails\nevery time", pastedTime: "10:32 AM" },
    { author: "Rina", text: "See <this> & that:\n```\nWorker  10:31\n```" },
  ]);
});

test.each([
  "It failed at these times\n10:15\n10:20\nThe job normally runs\nToday at 9:00 AM\nand it did not.",
  "Saldo terpotong, jumlahnya\n15.00\ntolong dicek",
])("a time or an amount inside a message stays in it: %j", async (text) => {
  expect((await pasted(`Rina\n  10:32 AM\n${text}`)).messages).toMatchObject([{ author: "Rina", text }]);
});

test("a bug report's labels are no speakers, and a stack trace does not hide who spoke", async () => {
  expect((await pasted("Environment: production\nSteps: tap Pay\nActual: it crashes")).messages).toHaveLength(1);
  const trace = 'Traceback (most recent call last):\n  File "a.py", line 3\n    pay()\nKeyError: fee';
  expect(
    (await pasted(`Jane: it crashes\n${trace}\nBob: which version?`)).messages.map(({ author }) => author),
  ).toEqual(["Jane", "Bob"]);
});

test("text with no names is one message", async () => {
  expect((await pasted("The export fails.\nError: disk full")).messages).toMatchObject([
    { author: "unknown", text: "The export fails.\nError: disk full" },
  ]);
});

test.each([
  ["more than 2 MB", "word ".repeat(500_000)],
  ["an image", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x1a, 0, 0, 1])],
  ["headings alone", "Rina  10:32 AM\nBudi  10:33 AM"],
])("%s is refused", async (_, text) => expect(await pasted(text)).toEqual({ refused: "bad_source" }));

test("capture says how many messages it found, who wrote them, and what it set aside", async () => {
  const d = await oneTicket();
  const stdin =
    "it fails\n\nBudi S.\n  10:35 AM\nWhich version?\n:eyes:\n2\n3 replies\n\nMonitor\nAPP  10:36 AM\nVersi 2.14";
  const { tickets, text } = await d.agent("capture", { source: "-", stdin });
  expect(tickets).toMatchObject([{ messages: 3, authors: ["unknown", "Budi S.", "Monitor"], set_aside: 3 }]);
  expect(text).toMatch(
    /3 messages.*\nWritten by someone not named, Budi S\., Monitor\nSet aside 3 lines: reactions, reply counts\n/,
  );
  expect(d.ticket("T-2").messages.map(({ postedBy }) => postedBy)).toEqual(["person", "person", "app"]);
});

const asked = "Rina\n  10:32 AM\nUpload gagal\n\nBudi\n  10:35 AM\nakun lama atau baru?";
const answered = (answer: string) => `${asked}\n\nRina\n  10:36 AM\n${answer}\n\nBudi\n  10:37 AM\nok`;

test("a paste has the key that release 0.1.0 gave it", async () => {
  expect((await pasted(asked)).key).toBe("unknown:paste-d329855496e863f1:1.713684");
});

test("pastes that differ in one word are different tickets", async () => {
  const d = await oneTicket();
  await d.agent("capture", { source: "-", stdin: answered("baru") });
  expect((await d.agent("capture", { source: "-", stdin: answered("app") })).tickets).toMatchObject([{ id: "T-3" }]);
});
