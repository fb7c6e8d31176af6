// Scores whole threads against their answer keys, through the operations that the commands call.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { openApp } from "../../src/app.ts";
import { operationsNamed } from "../../src/operations/core/catalogue.ts";
import { perform } from "../../src/operations/core/operation.ts";
import { briefParts } from "../../src/ticket/types/reading.ts";

const comparable = (text) =>
  text
    .toLowerCase()
    .replace(/^\s*>+|[\\`*]/gm, "")
    .split(/\s+/)
    .join(" ");
const mentions = (text, words) => comparable(text).includes(comparable(words));
const quoted = (quotes) => quotes.map(({ text }) => text).join("\n");

/** Each measure gives a verdict for every item of a thread that it applies to. */
const measures = {
  "Title names the subject": ({ subject }, { title }) =>
    subject ? [subject.filter((word) => mentions(title, word)).length >= 2] : [],
  "Main error is in the brief": ({ error }, { brief }) => (error ? [mentions(quoted(brief.errors), error)] : []),
  "Essentials are in the brief": (key, { brief }) =>
    key.must_mention.map((words) => mentions(quoted(briefParts.flatMap((part) => brief[part])), words)),
  "Essentials are in case.md": (key, { caseFile }) => key.must_mention.map((words) => mentions(caseFile, words)),
  "A waiting client is shown": (key, { brief }) => (key.turn === "us" ? [brief.turn === "us" && !brief.solved] : []),
  "Draft asks for nothing given": (key, { draft }) => [!draft.asks.some((detail) => key.given.includes(detail))],
};

/** A key holds its thread's messages, or else names its thread in `archive`. */
export async function threadScores(keyFile: string, archive?: string) {
  const keys = readFileSync(keyFile, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const staff = new Set(JSON.stringify(keys).match(/U0STAFF\d+/g));
  const home = mkdtempSync(join(tmpdir(), "threadcase-threads-"));
  const app = await openApp({ THREADCASE_HOME: home, THREADCASE_OPERATORS: [...staff].join() });
  const call = async (name, input, stdin = "") => {
    const [operation] = await operationsNamed(name);
    const door = { folder: process.cwd(), input: () => Readable.from([Buffer.from(stdin)]) };
    const context = app.context({ role: "agent", door: "cli", id: "cli" }, "bench", door);
    return operation.answer(await perform(operation, context, input), context);
  };
  try {
    const imported = archive ? (await call("capture", { source: archive, all: true })).json.tickets : [];
    const seen = [];
    for (const key of keys) {
      const { id: ticket } = key.messages
        ? (await call("capture", { source: "-" }, JSON.stringify(key.messages))).json.tickets[0]
        : imported.find((each) => each.key.endsWith(key.root_ts));
      const shown = await call("show", { ticket });
      seen.push({ ...shown.json, caseFile: shown.text, draft: (await call("draft", { ticket })).json.draft });
    }
    return Object.entries(measures).map(([name, judge]) => {
      const verdicts = keys.flatMap((key, at) => judge(key, seen[at]));
      return { name, right: verdicts.filter(Boolean).length, of: verdicts.length };
    });
  } finally {
    app.close();
    rmSync(home, { recursive: true });
  }
}
