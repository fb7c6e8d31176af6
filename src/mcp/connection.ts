import { readFile } from "node:fs/promises";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { fail } from "../errors.ts";
import { type Context, hintFor } from "../operations/core/context.ts";
import { parseInput, performOn, refuseSend } from "../operations/core/operation.ts";
import { image } from "../operations/read/image.ts";
import { quotationNote } from "../render/case/agent-instructions.ts";
import { imageCaption } from "../render/case/images.ts";
import { shorten } from "../ticket/text.ts";
import { asIntended } from "./input.ts";
import type { Work } from "./jobs.ts";
import { type Content, pagesOf, type Room, sizeOf } from "./pages.ts";
import { type Reply, refusalOf, replyOf } from "./replies.ts";
import { backgroundInput, schemaOf } from "./tool-list.ts";
import { lookUpInput, type Tool, tools } from "./tools.ts";

/** Some clients refuse a result of more than 40,000 characters. The difference is for the protocol's own fields. */
const mostCharacters = 39_500;
const longestNext = 2000;
const mostPagedAnswers = 20;

/** A later page is a tool's result, and carries the next step as it is by then. */
const laterRoom: Room = { size: mostCharacters - longestNext, copies: 2 };

/** One client's calls: which hints it has been given, and the pages that it has yet to read. */
export class Connection {
  readonly #work: Work;
  readonly #told = new Map<string, Readonly<{ next: string; aboutQuotations: boolean }>>();
  readonly #paged = new Map<string, Readonly<{ pages: readonly Content[]; ticket: string | undefined }>>();
  #pagedCount = 0;

  constructor(work: Work) {
    this.#work = work;
  }

  call(context: Context, name: string, given: Record<string, unknown>): Promise<CallToolResult> {
    return this.#answer(context, name, given).catch((error: unknown) =>
      this.#deliver(context, refusalOf(error, context.settings.policy.command)),
    );
  }

  /** For the resource and the prompt, which hold their text once. */
  firstPageOf(text: string, ticket?: string): string {
    return this.#firstPage({ text, fields: {} }, { size: mostCharacters, copies: 1 }, ticket).text;
  }

  async #answer(context: Context, name: string, given: Record<string, unknown>): Promise<CallToolResult> {
    const tool = tools.find((each) => each.name === name);
    if (tool === undefined) return refuseUnknown(context, name, ticketIn(given));
    const input = asIntended(given, schemaOf(tool));
    if (name === "look_up") {
      const { item, wait } = parseInput(lookUpInput, input);
      if (/^P\d+\.\d+$/i.test(item)) return this.#laterPage(context, item.toUpperCase());
      if (/^I\d+$/i.test(item)) return imageResult(context, ticketIn(input), item);
      if (/^J\d+$/i.test(item)) return this.#deliver(context, await this.#work.collect(item.toUpperCase(), wait));
    }
    return this.#deliver(
      context,
      await (tool.slow ? this.#callSlow(context, tool, input) : replyTo(context, tool, input)),
    );
  }

  #callSlow(context: Context, tool: Tool, given: Record<string, unknown>): Reply | Promise<Reply> {
    const { background, ...input } = parseInput(backgroundInput.loose(), given);
    if (!background) return replyTo(context, tool, input);
    // Bad input is refused at once. The job outlives this request, so it takes neither its progress nor its cancelling.
    parseInput(tool.input, input);
    return this.#work.startJob((cancelled) =>
      replyTo({ ...context, door: { ...context.door, echo: () => undefined, cancelled } }, tool, input),
    );
  }

  /** Adds the hints that are news to this client, and gives the first page. */
  #deliver(context: Context, reply: Reply): CallToolResult {
    const { id, next: step } = standingOf(context, reply.ticket);
    const next = shorten(reply.next ?? step, longestNext);
    const told = id === undefined ? undefined : this.#told.get(id);
    const above = reply.form === "quoting" && !told?.aboutQuotations ? `${quotationNote}\n` : "";
    const saysNext = reply.form === "case_file" || reply.next !== undefined;
    const below = saysNext || told?.next === next ? "" : `\nNext: ${next}`;
    // A client that has cancelled never reads this.
    if (id !== undefined && !context.door.cancelled?.aborted)
      this.#told.set(id, { next, aboutQuotations: told?.aboutQuotations || reply.form !== "plain" });

    const size = mostCharacters - sizeOf(next) - 2 * sizeOf(above + below);
    const { text, fields } = this.#firstPage(reply, { size, copies: 2 }, id);
    return resultOf({ text: above + text + below, fields }, next, reply.refused);
  }

  #firstPage(content: Content, room: Room, ticket: string | undefined): Content {
    const id = `P${this.#pagedCount + 1}`;
    const pages = pagesOf(content, id, room, laterRoom);
    if (pages.length > 1) {
      this.#pagedCount += 1;
      this.#paged.set(id, { pages, ticket });
      this.#paged.delete(`P${this.#pagedCount - mostPagedAnswers}`);
    }
    return pages[0] ?? content;
  }

  #laterPage(context: Context, item: string): CallToolResult {
    const [id = "", number] = item.split(".");
    const { pages = [], ticket } = this.#paged.get(id) ?? {};
    const page = Number(number) > 1 ? pages[Number(number) - 1] : undefined;
    if (page === undefined)
      fail({
        code: "bad_usage",
        reason: `There is no such page. Pages from the second on are kept for the last ${mostPagedAnswers} long answers. Look the thing up again.`,
      });
    return resultOf(page, shorten(standingOf(context, ticket).next, longestNext));
  }
}

const ticketIn = ({ ticket }: Record<string, unknown>): string | undefined =>
  typeof ticket === "string" ? ticket : undefined;

const replyTo = async (context: Context, tool: Tool, input: Record<string, unknown>): Promise<Reply> => {
  try {
    return replyOf(await tool.call(context, input), tool.form, ticketIn(input));
  } catch (error) {
    return refusalOf(error, context.settings.policy.command);
  }
};

function refuseUnknown(context: Context, name: string, ticket: string | undefined): Promise<never> {
  if (/send|post/i.test(name)) return refuseSend(context, ticket);
  const names = tools.map((each) => each.name).join(", ");
  return fail({ code: "bad_usage", reason: `There is no such tool. There are: ${names}.` });
}

function standingOf(context: Context, name: string | undefined): { id?: string; next: string } {
  if (name === undefined) return { next: "Call show with a ticket's id." };
  const ticket = context.store.load(name);
  return { id: ticket.id, next: hintFor(context, ticket) };
}

/** It has no structured part, since Claude Code has dropped the image from a result that had one. */
async function imageResult(context: Context, ticket: string | undefined, item: string): Promise<CallToolResult> {
  const found = await performOn(image, context, { ticket, image: item });
  return {
    content: [
      { type: "text", text: imageCaption(found) },
      { type: "image", data: await readFile(found.path, "base64"), mimeType: found.type },
    ],
  };
}

/** Some clients show the model only the text and others only the structured part, so the text is in both. */
function resultOf({ text, fields }: Content, next: string, refused = false): CallToolResult {
  const content = [{ type: "text" as const, text }];
  if (!refused) return { content, structuredContent: { ...fields, next, text } };
  const { page, ...error } = fields;
  return { isError: true, content, structuredContent: { error: { ...error, message: text }, next, page } };
}
