import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createRedactor } from "../../src/intake/secrets/redact.ts";
import { readThreads, survey } from "../../src/intake/sources/archive.ts";
import { openSource } from "../../src/intake/sources/source.ts";
import { toTranscript } from "../../src/intake/transcript.ts";
import { thread } from "../support/cli.ts";
import { cases } from "../support/depth.ts";
import { zip } from "../support/zip.ts";

const redact = createRedactor();

async function read(input: string | Uint8Array) {
  const archive = await openSource("-", () => Readable.from([Buffer.from(input)]));
  const readings = [];
  for await (const raw of readThreads(archive, await survey(archive.channels)))
    readings.push(toTranscript(raw, redact, () => "hash"));
  archive.close();
  return readings;
}

const readOrRefused = (input) =>
  read(input).then(
    () => undefined,
    (error) => void expect(error.problem?.code, error.stack).toBe("bad_source"),
  );

test("a message of any shape is captured", async () => {
  const types = [
    "rich_text",
    "rich_text_section",
    "rich_text_list",
    "rich_text_quote",
    "section",
    "table",
    "layout",
    "text",
    "mrkdwn",
    "link",
    "user",
    "date",
    "context",
    "new",
  ];
  const keys = [
    "text",
    "elements",
    "rows",
    "style",
    "indent",
    "timestamp",
    "url",
    "fields",
    "title",
    "value",
    "blocks",
    "files",
    "message_blocks",
    "name",
    "toString",
    "__proto__",
  ];
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.string(),
      fc.jsonValue({ maxDepth: 1 }),
      fc.array(tie("value"), { maxLength: 3 }),
      tie("node"),
    ),
    node: fc
      .tuple(fc.constantFrom(...types), fc.dictionary(fc.constantFrom(...keys), tie("value"), { maxKeys: 4 }))
      .map(([type, rest]) => ({ ...rest, type })),
  }));
  const fields = ["text", "user", "subtype", "edited", "metadata", "user_profile", "reply_count", "file"].map(
    (name) => [name, value],
  );
  const lists = ["blocks", "attachments", "files"].map((name) => [
    name,
    fc.oneof(value, fc.array(value, { maxLength: 3 })),
  ]);
  const holds = fc.asyncProperty(fc.record(Object.fromEntries([...fields, ...lists])), async (message) => {
    expect(await read(JSON.stringify([{ ...message, ts: "1.2" }]))).toMatchObject([{ messages: [{ ts: "1.2" }] }]);
  });
  await fc.assert(holds, { seed: 20_260_315, numRuns: cases(500) });
});

test("any text, any bytes and any damaged zip are read or refused with a cause", async () => {
  const pieces = fc.constantFrom(
    "Rina",
    "  ",
    "10:32 AM",
    "\n",
    "[",
    "]",
    ": ",
    "```",
    "2 jam lalu",
    ">",
    "1 reply",
    "?",
    ". ",
    "    at a(b:1)",
    "Error: x",
    "\ud83d",
  );
  const good = zip({ "channels.json": [{ id: "C1", name: "a" }], "a/2023-11-14.json": thread(["It fails.", "Yes."]) });
  const damaged = fc
    .tuple(fc.nat(good.length - 1), fc.nat(255))
    .map(([at, byte]) => Buffer.from(good).fill(byte, at, at + 1));
  const text = fc
    .array(fc.oneof(pieces, pieces, fc.string({ unit: "binary", maxLength: 4 })), { maxLength: 30, size: "max" })
    .map((all) => all.join(""));
  await fc.assert(fc.asyncProperty(fc.oneof(text, fc.uint8Array(), fc.json(), damaged), readOrRefused), {
    seed: 20_260_316,
    numRuns: cases(2000),
  });
});
