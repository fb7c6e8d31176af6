import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createRedactor } from "../../src/intake/secrets/redact.ts";
import { readThreads, survey } from "../../src/intake/sources/archive.ts";
import { openSource } from "../../src/intake/sources/source.ts";
import { toTranscript } from "../../src/intake/transcript.ts";
import { addThread } from "../../src/sandbox/samples.ts";
import { cli } from "../support/cli.ts";
import { sharedData } from "../support/optional.ts";
import { operator, world } from "../support/world.ts";

const contentAsStored = (message) =>
  toTranscript(
    { channelInfo: { name: null }, names: new Map(), files: new Map(), readBy: null, messages: [message] },
    createRedactor(),
    () => "hash",
  ).messages[0];

describe.skipIf(sharedData("exports") === undefined)("public exports", () => {
  test.each([
    ["issue-threads.zip", 15, 1325],
    ["slackdump.zip", 3, 7],
    ["slack-export-viewer.zip", 0, 0],
  ])("%s gives %i tickets with %i messages", (name, count, messages) => {
    const threadcase = cli();
    const { tickets } = threadcase.json("capture", sharedData(`exports/${name}`), "--all");
    expect(tickets).toHaveLength(count);
    expect(tickets.flatMap(({ id }) => threadcase.json("show", id).messages)).toHaveLength(messages);
    for (const { id } of tickets) {
      const { stdout } = threadcase.run(["show", id]);
      expect(stdout.split("\n").indexOf("## Conversation")).toBeLessThan(80);
      expect(Buffer.byteLength(stdout)).toBeLessThanOrEqual(32_000);
    }
  });

  test.each(["issue-threads.zip", "slackdump.zip", "slack-export-viewer.zip"])(
    "every message of %s is accounted for",
    async (name) => {
      const archive = await openSource(sharedData(`exports/${name}`), () => process.stdin);
      const messages = (await Promise.all(archive.channels.flatMap(({ parts }) => parts.map((part) => part())))).flat();
      archive.close();
      expect(messages).toHaveLength(
        { "issue-threads.zip": 1325, "slackdump.zip": 16, "slack-export-viewer.zip": 158 }[name],
      );
      for (const message of messages) {
        const { text, files, deleted, skipped } = contentAsStored(message);
        expect(text !== "" || files.length > 0 || deleted, message.ts).toBe(true);
        expect([skipped, files.filter(({ name }) => name !== "pasted log").length]).toEqual([
          [],
          message.files?.length ?? Number("file" in message),
        ]);
        const kept = text.replace(/\W/g, "");
        const words =
          deleted || text.includes("[redacted")
            ? []
            : (message.text?.replace(/<[@#!][^>]*>|&\w+;|https?:|mailto:/g, " ").match(/[a-z]{4,}/gi) ?? []);
        expect(
          words.filter((word) => !kept.includes(word)),
          message.ts,
        ).toEqual([]);
      }
    },
  );

  test("a message with every field that Slack may send is captured, with each of its files", () => {
    const { messages } = JSON.parse(readFileSync(sharedData("payloads/conversations.replies.json"), "utf8"));
    const threadcase = cli();
    threadcase.capture({ messages });
    const [stored] = threadcase.json("show", "T-1").messages;
    expect(stored.files.length).toBeGreaterThanOrEqual(messages[0].files.length);
    expect(stored.skipped).not.toEqual([]);
  });

  test("the longest thread goes through shortcut, draft and send", async () => {
    const w = await world();
    const archive = await openSource(sharedData("exports/issue-threads.zip"), () => process.stdin);
    const longest = (await survey(archive.channels)).toSorted((a, b) => b.replies - a.replies).slice(0, 1);
    for await (const { messages, rootTs } of readThreads(archive, longest)) {
      await w.capture(messages[100].ts, operator, addThread(w.workspace, "real", messages).id);
      await w.command("draft");
      await w.command("send");
      await w.submit("We are reading through this, and will reply here.");
      expect(w.posts).toMatchObject([{ threadTs: rootTs }]);
    }
    archive.close();
    expect(w.ticket().messages).toHaveLength(246);
  });
});
