// All that the MCP server asks of the ledger. A worker serves MCP itself, and has the hub answer these.

import type { CallToolResult } from "@modelcontextprotocol/server";
import { fail } from "../errors.ts";
import { type Context, hintFor } from "../operations/core/context.ts";
import { perform, performOn, refuseSend } from "../operations/core/operation.ts";
import { visibleTicket } from "../operations/core/visibility.ts";
import type { Door } from "../operations/core/work-context.ts";
import { image, imageContent } from "../operations/read/image.ts";
import { list } from "../operations/read/list.ts";
import { show } from "../operations/read/show.ts";
import { caseFile } from "../render/case/case-file.ts";
import { imageCaption } from "../render/case/images.ts";
import { ticketIn } from "./input.ts";
import { type Reply, refusalOf, replyOf } from "./replies.ts";
import { tools } from "./tools.ts";

type Named = Readonly<{ ticket: string }>;

/** Each request's input, and its answer. Both can be written as JSON. */
export type McpRequests = {
  tool: [Readonly<{ name: string; input: Record<string, unknown> }>, Reply];
  nextStep: [Named, Readonly<{ id: string; next: string }>];
  image: [Readonly<{ ticket?: string | undefined; item: string }>, CallToolResult];
  caseFile: [Named, Readonly<{ id: string; text: string }>];
  recent: [null, readonly Readonly<{ id: string; status: string }>[]];
};

/** `trigger` goes into the events. `door` is what the server knows of its caller. */
export type Asking = Readonly<{ trigger: string; door: Partial<Door> }>;

/** Where an agent's requests are answered. It knows who the agent is. `slash` is what the workspace calls `/ticket`. */
export type Desk<Requests extends Record<string, [unknown, unknown]> = McpRequests> = Readonly<{
  slash: string;
  ask<Name extends keyof Requests>(name: Name, input: Requests[Name][0], asking: Asking): Promise<Requests[Name][1]>;
}>;

export type Answers<Requests extends Record<string, [unknown, unknown]>> = {
  [Name in keyof Requests]: (context: Context, input: Requests[Name][0]) => Promise<Requests[Name][1]>;
};

export const mcpAnswers: Answers<McpRequests> = {
  async tool(context, { name, input }) {
    try {
      const tool = tools.find((each) => each.name === name) ?? (await refuseUnknown(context, name, ticketIn(input)));
      return replyOf(await tool.call(context, input), tool.form, ticketIn(input));
    } catch (error) {
      return refusalOf(error, context.settings.policy.command);
    }
  },
  async nextStep(context, { ticket }) {
    const { id } = await visibleTicket(context, ticket);
    return { id, next: hintFor(context, context.store.load(id)) };
  },
  // It has no structured part, since Claude Code has dropped the image from a result that had one.
  async image(context, { ticket, item }) {
    const found = await performOn(image, context, { ticket, image: item });
    return {
      content: [
        { type: "text", text: imageCaption(found) },
        { type: "image", data: imageContent(context, found), mimeType: found.type },
      ],
    };
  },
  async caseFile(context, input) {
    const { ticket, surroundings } = await perform(show, context, input);
    return { id: ticket.id, text: caseFile(ticket, surroundings) };
  },
  recent: async (context) => (await perform(list, context, {})).tickets.map(({ id, status }) => ({ id, status })),
};

function refuseUnknown(context: Context, name: string, ticket: string | undefined): Promise<never> {
  if (/send|post/i.test(name)) return refuseSend(context, ticket);
  const names = tools.map((each) => each.name).join(", ");
  return fail({ code: "bad_usage", reason: `There is no such tool. There are: ${names}.` });
}
