import { expect, test } from "vitest";
import { capture } from "../../../src/operations/capture/capture.ts";
import { perform } from "../../../src/operations/core/operation.ts";
import { failureOf } from "../../../src/render/errors/problems.ts";
import { scratch, writeFiles } from "../../support/cli.ts";
import { exported, first } from "../../support/export.ts";
import { actors, oneTicket } from "../../support/operations.ts";
import { zip } from "../../support/zip.ts";

test.each([
  ["a list", JSON.stringify(first)],
  ["a list in any order, with repeats", JSON.stringify([first[2], first[0], first[1], first[0]])],
  ["a list that names no thread", JSON.stringify(first.map((message) => ({ ...message, thread_ts: undefined })))],
  ["a list in a code fence, under a comment", `// from the API\n\`\`\`json\n${JSON.stringify(first)}\n\`\`\``],
  ["a response", JSON.stringify({ ok: true, messages: first })],
  ["pages", JSON.stringify([{ messages: first.slice(0, 2), has_more: true }, { messages: [first[0], first[2]] }])],
  ["UTF-8 with a byte order mark", `\ufeff${JSON.stringify(first)}`],
  ["UTF-16", Buffer.from(`\ufeff${JSON.stringify(first)}`, "utf16le")],
])("JSON on standard input: %s", async (_, stdin) => {
  const d = await oneTicket({ messages: ["The export fails."] });
  await d.agent("capture", { source: "-", stdin });
  expect(d.ticket()).toMatchObject({
    key: "unknown:unknown:1700000000.000100",
    complete: true,
    messages: { length: 3 },
  });
});

test.each([
  ["nothing there", undefined, "no such file"],
  ["an empty file", "", "empty"],
  ["an empty list", "[]", "no messages"],
  ["cut-off JSON", '[{"ts":"1.2",\n"text":"password: hunter2', "not valid JSON"],
  ["other JSON", '{"name":"x"}', "list of Slack messages"],
  ["Slack's error", '{"ok":false,"error":"not_in_channel"}', "not_in_channel"],
  ["a ts saved as a number", '[{"ts":1700000000.0001}]', "in quotes"],
  ["deep nesting", "[".repeat(100_000), "nested more than 64"],
  ["a great many empty objects", `[${"{},".repeat(200_000)}{}]`, "mostly empty"],
  ["more than 50 MB", Buffer.alloc(51 * 2 ** 20, "["), "50 MB"],
  ["half a zip", zip(exported).subarray(0, 200), "damaged"],
  ["a zip bomb", zip(exported, 2 ** 29), "1 GB"],
  ["a zip that lies about its size", zip(exported, 10), "damaged"],
  ["a zip of something else", zip({ "a.json": [] }), "no Slack export"],
  [
    "one broken day among good ones",
    zip({ ...exported, "dukungan-é/2023-11-16.json": Buffer.from("[{") }),
    "2023-11-16.json",
  ],
])("bad input names its cause and stores nothing: %s", async (_, content, cause) => {
  const { app } = await oneTicket();
  const folder = writeFiles(scratch(), content === undefined ? {} : { source: content });
  const before = app.store.lastSeq();
  const context = app.context(actors.agent, "test", { folder });
  const error = await perform(capture, context, { source: "source", all: true }).catch((thrown) =>
    failureOf(thrown, ""),
  );
  expect(error).toEqual({ code: "bad_source", message: expect.stringContaining(cause), missing: [] });
  expect(error.message).not.toContain("hunter2");
  expect(app.store.lastSeq()).toBe(before);
});
