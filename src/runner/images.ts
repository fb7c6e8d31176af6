import type { Context } from "../operations/core/context.ts";
import { availableImages } from "../operations/read/image.ts";
import { imageFilesNote } from "../render/case/images.ts";
import { imagesFolder } from "../store/files/handoffs.ts";
import { imageFormatIn } from "../ticket/thread/attachments.ts";
import type { Ticket } from "../ticket/types/ticket.ts";

/** Copies the ticket's images beside its case.md for one shift, and returns the note that tells the agent of them. */
export function handOutImages(context: Context, ticket: Ticket): string {
  const { artifacts, handoffs } = context.store;
  const copies = availableImages(context, ticket).map((image) => {
    const name = `${imagesFolder}/${image.id}.${imageFormatIn(image.artifact)}`;
    return { ...image, path: handoffs.put(ticket.id, name, artifacts.content(image.artifact) ?? "") };
  });
  return imageFilesNote(copies);
}
