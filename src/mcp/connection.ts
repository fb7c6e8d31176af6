import type { CallToolResult } from "@modelcontextprotocol/server";
import { fail } from "../errors.ts";
import { parseInput } from "../operations/core/operation.ts";
import { quotationNote } from "../render/case/agent-instructions.ts";
import { shorten } from "../ticket/text.ts";
import { asIntended, ticketIn } from "./input.ts";
import type { Work } from "./jobs.ts";
import { type Content, pagesOf, type Room, sizeOf } from "./pages.ts";
import { type Reply, refusalOf } from "./replies.ts";
import type { Asking, Desk } from "./requests.ts";
import { backgroundInput, schemaOf } from "./tool-list.ts";
import { lookUpInput, type Tool, tools } from "./tools.ts";

/** Some clients refuse a result of more than 40,000 characters. The difference is for the protocol's own fields. */
const mostCharacters = 39_500;
const longestNext = 2000;
const mostPagedAnswers = 20;

/** A later page is a tool's result, and carries the next step as it is by then. */
const laterRoom: Room = { size: mostCharacters - longestNext, copies: 2 };

/** One request of a client, and where it is answered. */
export type Caller = Asking & Readonly<{ desk: Desk }>;

/** One client's calls: which hints it has been given, and the pages that it has yet to read. */
export class Connection {
  readonly #work: Work;
  readonly #told = new Map<string, Readonly<{ next: string; aboutQuotations: boolean }>>();
  readonly #paged = new Map<string, Readonly<{ pages: readonly Content[]; ticket: string | undefined }>>();
  #pagedCount = 0;

  constructor(work: Work) {
    this.#work = work;
  }

  call(caller: Caller, name: string, given: Record<string, unknown>): Promise<CallToolResult> {
    return this.#answer(caller, name, given).catch((error: unknown) =>
      this.#deliver(caller, refusalOf(error, caller.desk.slash)),
    );
  }

  /** For the resource and the prompt, which hold their text once. */
  firstPageOf(text: string, ticket?: string): string {
    return this.#firstPage({ text, fields: {} }, { size: mostCharacters, copies: 1 }, ticket).text;
  }

  async #answer(caller: Caller, name: string, given: Record<string, unknown>): Promise<CallToolResult> {
    const tool = tools.find((each) => each.name === name);
    if (tool === undefined) return this.#deliver(caller, await replyTo(caller, name, given));
    const input = asIntended(given, schemaOf(tool));
    if (name === "look_up") {
      const { item, wait } = parseInput(lookUpInput, input);
      if (/^P\d+\.\d+$/i.test(item)) return this.#laterPage(caller, item.toUpperCase());
      if (/^I\d+$/i.test(item)) return caller.desk.ask("image", { ticket: ticketIn(input), item }, caller);
      if (/^J\d+$/i.test(item)) return this.#deliver(caller, await this.#work.collect(item.toUpperCase(), wait));
    }
    return this.#deliver(
      caller,
      await (tool.slow ? this.#callSlow(caller, tool, input) : replyTo(caller, name, input)),
    );
  }

  #callSlow(caller: Caller, tool: Tool, given: Record<string, unknown>): Reply | Promise<Reply> {
    const { name } = tool;
    const { background, ...input } = parseInput(backgroundInput.loose(), given);
    if (!background) return replyTo(caller, name, input);
    // Bad input is refused at once. The job outlives this request, so it takes neither its progress nor its cancelling.
    parseInput(tool.input, input);
    return this.#work.startJob((cancelled) =>
      replyTo({ ...caller, door: { ...caller.door, echo: () => undefined, cancelled } }, name, input),
    );
  }

  /** Adds the hints that are news to this client, and gives the first page. */
  async #deliver(caller: Caller, reply: Reply): Promise<CallToolResult> {
    const { id, next: step } = await standingOf(caller, reply.ticket);
    const next = shorten(reply.next ?? step, longestNext);
    const told = id === undefined ? undefined : this.#told.get(id);
    const above = reply.form === "quoting" && !told?.aboutQuotations ? `${quotationNote}\n` : "";
    const saysNext = reply.form === "case_file" || reply.next !== undefined;
    const below = saysNext || told?.next === next ? "" : `\nNext: ${next}`;
    // A client that has cancelled never reads this.
    if (id !== undefined && !caller.door.cancelled?.aborted)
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

  async #laterPage(caller: Caller, item: string): Promise<CallToolResult> {
    const [id = "", number] = item.split(".");
    const { pages = [], ticket } = this.#paged.get(id) ?? {};
    const page = Number(number) > 1 ? pages[Number(number) - 1] : undefined;
    if (page === undefined)
      fail({
        code: "bad_usage",
        reason: `There is no such page. Pages from the second on are kept for the last ${mostPagedAnswers} long answers. Look the thing up again.`,
      });
    return resultOf(page, shorten((await standingOf(caller, ticket)).next, longestNext));
  }
}

const replyTo = (caller: Caller, name: string, input: Record<string, unknown>): Promise<Reply> =>
  caller.desk.ask("tool", { name, input }, caller).catch((error: unknown) => refusalOf(error, caller.desk.slash));

const standingOf = async (caller: Caller, ticket: string | undefined): Promise<{ id?: string; next: string }> =>
  ticket === undefined ? { next: "Call show with a ticket's id." } : caller.desk.ask("nextStep", { ticket }, caller);

/** Some clients show the model only the text and others only the structured part, so the text is in both. */
function resultOf({ text, fields }: Content, next: string, refused = false): CallToolResult {
  const content = [{ type: "text" as const, text }];
  if (!refused) return { content, structuredContent: { ...fields, next, text } };
  const { page, ...error } = fields;
  return { isError: true, content, structuredContent: { error: { ...error, message: text }, next, page } };
}
