import * as z from "zod";
import { fail } from "../../errors.ts";
import { imageCaption } from "../../render/case/images.ts";
import { imagesFolder } from "../../store/files/handoffs.ts";
import { type Image, imageFormatIn, imagesOf, keepsImages } from "../../ticket/thread/attachments.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";

/** The ticket's images that can be looked at: they are still stored, and the policy still allows them. */
export const availableImages = ({ store, settings }: Context, ticket: Ticket): Image[] =>
  keepsImages(settings.policy.keepImages, ticket.channel)
    ? imagesOf(ticket).filter(({ artifact }) => store.artifacts.has(artifact))
    : [];

/** Copies an image to where the agent on this ticket can read it, and returns that path. */
export const handOutImage = ({ store }: Context, ticket: string, { id, artifact }: Image, from = ticket): string =>
  store.handoffs.put(
    ticket,
    `${imagesFolder}/${from === ticket ? "" : `${from}-`}${id}.${imageFormatIn(artifact)}`,
    store.artifacts.content(artifact) ?? "",
  );

export const image = defineOperation({
  name: "image",
  summary: "Print the path of an image that was attached to the thread. It is not redacted",
  example: "image T-1 I1",
  action: "ticket.read",
  input: z.strictObject({
    ticket: ticketName,
    image: z.string().trim().toUpperCase().describe("an image's id in case.md, such as I1"),
  }),
  positional: ["ticket", "image"],
  handle(context, input) {
    const ticket = context.store.load(input.ticket);
    const available = availableImages(context, ticket);
    const others =
      available.length > 0
        ? `It has ${available.map(({ id }) => id).join(", ")}.`
        : "An image is kept only while keep_images in the policy allows it, and until it expires. Capture the thread again to fetch it.";
    const found =
      available.find(({ id }) => id === input.image) ??
      fail({ code: "bad_usage", reason: `${ticket.id} has no such image. ${others}` });
    const { artifact } = found;
    const shift = context.call.actor.ticket;
    const path =
      shift === undefined ? context.store.artifacts.path(artifact) : handOutImage(context, shift, found, ticket.id);
    return { ...found, path, type: `image/${imageFormatIn(artifact)}` };
  },
  answer: ({ artifact, ...found }) => ({
    json: { image: { ...found, redacted: false } },
    text: `${imageCaption({ artifact, ...found })}\n${found.path}`,
  }),
});

export const operations = [image];
