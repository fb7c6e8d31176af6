import * as z from "zod";
import { captureReport } from "../render/ticket-list.ts";
import { defineOperation } from "./operation.ts";

export const capture = defineOperation({
  name: "capture",
  summary: "Make or update tickets from a Slack export or a JSON file",
  example: "capture export.zip --all",
  action: "thread.import",
  input: z.strictObject({
    source: z.string().min(1).describe("an export (zip or folder), a JSON file, or - for standard input"),
    all: z.boolean().default(false).describe("take every thread that has replies"),
    thread: z.string().trim().optional().describe("take the thread that holds this message: its ts or its link"),
    channel: z.string().trim().optional().describe("look only in this channel: its name or id"),
  }),
  positional: ["source"],
  verbatim: ["source", "thread", "channel"],
  // Reading files takes libraries that no other command needs.
  run: async (context, input) => (await import("./import-threads.ts")).importThreads(context, input),
  answer: (imported) => ({
    json: { tickets: imported.map(({ id, key, title, created, complete }) => ({ id, key, title, created, complete })) },
    text: captureReport(imported),
  }),
});
