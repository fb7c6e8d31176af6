import * as z from "zod";
import { fail } from "../../errors.ts";
import { imageCaption } from "../../render/case/images.ts";
import { fileNameOf, type Image, imageFormatIn, imagesOf, keepsImages } from "../../ticket/thread/attachments.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";

/** The ticket's images that can be looked at: they are still stored, and the policy still allows them. */
export const availableImages = ({ store, settings }: Context, ticket: Ticket): Image[] =>
  keepsImages(settings.policy.keepImages, ticket.channel)
    ? imagesOf(ticket).filter(({ artifact }) => store.artifacts.has(artifact))
    : [];

/** In base64. */
export const imageContent = ({ store }: Context, { artifact }: Image): string =>
  Buffer.from(store.artifacts.content(artifact) ?? "").toString("base64");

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
  async handle(context, input) {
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
    const name = `${ticket.id === shift ? "" : `${ticket.id}-`}${fileNameOf(found)}`;
    const path =
      shift === undefined
        ? context.store.artifacts.path(artifact)
        : await context.workspace(context, "handOutImage", {
            ticket: shift,
            name,
            content: imageContent(context, found),
          });
    return { ...found, path, type: `image/${imageFormatIn(artifact)}` };
  },
  answer: ({ artifact, ...found }) => ({
    json: { image: { ...found, redacted: false } },
    text: `${imageCaption({ artifact, ...found })}\n${found.path}`,
  }),
});

export const operations = [image];
