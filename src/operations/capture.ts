import * as z from "zod";
import { captureReport } from "../render/ticket-list.ts";
import { parsePermalink } from "../ticket/identity.ts";
import { checkReadable, defineOperation } from "./operation.ts";

export const capture = defineOperation({
  name: "capture",
  summary: "Make or update tickets from a Slack export, JSON, pasted text or a message's link",
  example: "capture export.zip --all",
  action: "thread.import",
  input: z.strictObject({
    source: z
      .string()
      .min(1)
      .describe("an export (zip or folder), a file of JSON or pasted text, - for standard input, or a link"),
    all: z.boolean().default(false).describe("take every thread that has replies"),
    thread: z.string().trim().optional().describe("take the thread that holds this message: its ts or its link"),
    channel: z.string().trim().optional().describe("look only in this channel: its name or id"),
  }),
  positional: ["source"],
  verbatim: ["source", "thread", "channel"],
  // Reading threads takes libraries that no other command needs.
  async run(context, input) {
    const link = parsePermalink(input.source);
    if (link !== undefined) return [await (await import("./capture-live.ts")).captureLink(context, link)];
    checkReadable(context, input.source);
    return (await import("./import-threads.ts")).importThreads(context, input);
  },
  answer: (imported) => ({
    json: {
      tickets: imported.map(({ id, key, title, created, complete, extractor }) => ({
        id,
        key,
        title,
        created,
        complete,
        extractor,
      })),
    },
    text: captureReport(imported),
  }),
});

export const operations = [capture];
