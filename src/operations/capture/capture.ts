import * as z from "zod";
import { fail } from "../../errors.ts";
import { captureReport, type Imported } from "../../render/cli/ticket-list.ts";
import { parsePermalink } from "../../ticket/thread/identity.ts";
import { type Context, readablePath } from "../core/context.ts";
import { defineOperation } from "../core/operation.ts";
import type { Imports, Request } from "./import-threads.ts";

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
    model: z.boolean().default(false).describe("have the model read every thread, as it does a single one"),
    offline: z.boolean().default(false).describe("do not ask the model"),
  }),
  positional: ["source"],
  verbatim: ["source", "thread", "channel"],
  async handle(context, { model, offline, ...request }): Promise<Reported> {
    const hasModel = context.settings.policy.model !== undefined;
    if (model && offline) fail({ code: "bad_usage", reason: "Give --model or --offline, not both." });
    if (model && !hasModel) fail({ code: "no_model" });
    const imports = await importFrom(context, request);
    // An agent that calls over MCP reads the thread itself, and its client would give up waiting.
    const isUsual = imports.first.length === 1 && !offline && context.call.actor.door === "cli";
    if (!hasModel || !(model || isUsual)) return reported(context, imports);
    return reported(context, await (await import("./read-imports.ts")).readImports(context, imports));
  },
  answer: ({ first, others, described, pages, ...leftOut }) => ({
    json: { tickets: described },
    text: captureReport(first, others, leftOut),
    stream: { name: "tickets", pages },
  }),
});

// Reading threads takes libraries that no other command needs.
async function importFrom(context: Context, request: Request): Promise<Imports> {
  const link = parsePermalink(request.source);
  if (link !== undefined)
    return { first: [await (await import("./capture-live.ts")).captureLink(context, link)], others: [] };
  // A link that is not Slack's is passed on as it is, so that its refusal can say so.
  const source = /^<?https?:/i.test(request.source) ? request.source : readablePath(context, request.source);
  return (await import("./import-threads.ts")).importThreads(context, { ...request, source });
}

type Head = Omit<Imported, "messages" | "authors" | "changed">;

const headJson = ({ id, key, title, created, complete, extractor }: Head): object => ({
  id,
  key,
  title,
  created,
  complete,
  extractor,
});

type Reported = Omit<Imports, "others"> &
  Readonly<{ others: number; described: object[]; pages: AsyncIterable<object[]> }>;

function reported({ store, call }: Context, imports: Imports): Reported {
  const { first, others, setAside } = imports;
  const described = first.map((ticket) => ({
    ...headJson(ticket),
    ...(setAside && { messages: ticket.messages, authors: ticket.authors, set_aside: setAside.length }),
  }));
  async function* pages(): AsyncGenerator<object[]> {
    yield described;
    for (const number of others) {
      const head = store.head(`T-${number}`);
      yield [headJson({ ...head, created: head.createdAt >= call.startedAt.toISOString() })];
    }
  }
  return { ...imports, others: others.length, described, pages: pages() };
}

export const operations = [capture];
