import fc from "fast-check";
import { expect, test } from "vitest";
import { openPaste } from "../../../src/intake/sources/paste/paste.ts";
import { splitPaste } from "../../../src/intake/sources/paste/split.ts";
import { unescapeSlack } from "../../../src/ticket/slack-text.ts";
import { cases } from "../../support/depth.ts";
import { fromOtherApps, fromSlack, mixed, noConversation, typed } from "./paste-samples.ts";

async function read(paste: string) {
  const { channels, setAside } = openPaste("-", paste, () => false);
  const messages = await channels[0].parts[0]();
  return { said: messages.map(({ username, text }) => `${username}|${unescapeSlack(text)}`), setAside };
}

const samples = [...fromSlack, ...fromOtherApps, ...typed, ...noConversation, ...mixed];

test.each(samples)("reads %s", async (_, paste, ...messages) => {
  expect((await read(paste)).said).toEqual(messages);
  const fromWindows = `\ufeff\r\n${paste.replaceAll("\n", "\r\n").replaceAll("  ", "\u00a0 ")}\r\n`;
  expect((await read(fromWindows)).said).toEqual(messages);
});

const names = [
  "Sari Utami",
  "Tono",
  "Budi S.",
  "[CS] Ayu",
  "Dewi (she/her)",
  "raka putra",
  "j.doe",
  "Ömer - QA",
  "李明",
];
// What people really answer, and what looks like a header or like furniture.
const firstLines = ["baru", "app", "#88123", "12 files", "3 replies", "Today", "10:15", ":eyes:", "Tono", "2", "👍"];
const anyLines = [
  ...["the export fails", "sudah dicoba?", "Versi 2.14", "Total 25.00", "Android 14.10", "Deploy 09:15", "10/03/2026"],
  ...["[10:31:02] ERROR: refused", "Host: api.example.test", "Last reply from her is missing", "a < b && c", "kemarin"],
  ...["See you at 11:00 AM", "    at pay (fee.js:10:32)", "Also sent to the wrong customer", "Subtotal  12.50"],
];
const furniture = [[], [], [":eyes:", "2"], ["👍 3"], ["4 replies", "Last reply 2 days agoView thread"], ["2 balasan"]];

const clocks = [
  (hour, minute) => `${hour}:${minute} AM`,
  (hour, minute) => `${hour + 10}:${minute}`,
  (hour, minute) => `${hour + 10}.${minute}`,
  (hour, minute) => `Kemarin pukul ${hour + 10}.${minute}`,
  (hour, minute) => `Mar 9th at ${hour}:${minute} PM`,
  (hour) => `${12 - hour} hours ago`,
];
const slackHeaders = [
  (name, time) => `${name}\n  ${time}\n`,
  (name, time) => `${name}\n:palm_tree:  ${time}\n`,
  (name, time) => `${name} 👨‍💻\n${time}\n`,
  (name, time) => `${name}  ${time}\n`,
  (name, time) => `${name}  [${time}]\n`,
  (name, time) => `${name} ${time}\n`,
];
const otherHeaders = [
  (name, hour) => `[09/03/26, ${hour + 10}.15.00] ${name}: `,
  (name, hour) => `3/9/26, ${hour}:15 AM - ${name}: `,
  (name, hour) => `${name}, [09.03.2026 ${hour + 10}:15]\n`,
];

const thread = fc.array(
  fc.record({
    name: fc.constantFrom(...names),
    text: fc
      .tuple(fc.constantFrom(...firstLines, ...anyLines), fc.array(fc.constantFrom(...anyLines), { maxLength: 3 }))
      .map(([first, rest]) => [first.trim(), ...rest].join("\n")),
    under: fc.constantFrom(...furniture),
  }),
  { minLength: 2, maxLength: 6 },
);
const saidIn = (messages) => messages.map(({ name, text }) => `${name}|${text}`);

test("in each of Slack's layouts, every line is in its author's message or is counted as set aside", async () => {
  const layout = fc.tuple(
    fc.constantFrom(...slackHeaders),
    fc.constantFrom(...clocks),
    fc.constantFrom("\n\n", "\n\n\n"),
  );
  const holds = fc.asyncProperty(thread, layout, async (messages, [header, clock, gap]) => {
    const paste = messages.map(
      ({ name, text, under }, at) => header(name, clock(at + 1, 30)) + [text, ...under].join("\n"),
    );
    const { said, setAside } = await read(paste.join(gap));
    expect(said, paste.join(gap)).toEqual(saidIn(messages));
    expect(setAside).toHaveLength(messages.flatMap(({ under }) => under).length);
  });
  await fc.assert(holds, { seed: 20_260_401, numRuns: cases(250) });
});

test("WhatsApp and Telegram have no furniture, so every line is in its author's message", async () => {
  const holds = fc.asyncProperty(thread, fc.constantFrom(...otherHeaders), async (messages, header) => {
    const paste = messages.map(({ name, text }, at) => header(name, at + 1) + text).join("\n");
    expect(await read(paste), paste).toEqual({ said: saidIn(messages), setAside: [] });
  });
  await fc.assert(holds, { seed: 20_260_402, numRuns: cases(100) });
});

test("however lines are shuffled, each word is in a message, a name, a time or what was set aside", () => {
  const pieces = [...names, ...firstLines, ...anyLines, ...furniture.flat(), "", "", "", "```", "Thread", "10:33"];
  const headers = ["Sari\n  10:32 AM", "Tono  10:35", "Ayu 10.40", "[10:41] Ayu: hi", "Sari: hi", "Tono: ok?"];
  const soup = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.constantFrom(...headers)), {
    maxLength: 25,
    size: "max",
  });
  const count = (text: string) => {
    const counts = new Map();
    for (const word of text.match(/[\p{L}\p{N}]+/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
    return counts;
  };
  const holds = fc.property(soup, (lines) => {
    const paste = lines.join("\n");
    const { messages, setAside } = splitPaste(paste.split("\n"));
    const kept = count(
      [...messages.flatMap(({ who, when, lines }) => [who, when, ...lines]), ...setAside.map(({ line }) => line)].join(
        " ",
      ),
    );
    // A status emoji in a header is the one thing that goes uncounted.
    const lost = [...count(paste)].filter(([word, times]) => word !== "eyes" && (kept.get(word) ?? 0) < times);
    expect(lost, paste).toEqual([]);
  });
  fc.assert(holds, { seed: 20_260_403, numRuns: cases(300) });
});
