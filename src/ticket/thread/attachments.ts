import type { Attachment } from "../types/thread.ts";
import type { Ticket } from "../types/ticket.ts";

/** Whether images are kept: everywhere, nowhere, or in the channels with these ids. */
export type ImageRule = boolean | readonly string[];

export const keepsImages = (rule: ImageRule, channel: string): boolean =>
  typeof rule === "boolean" ? rule : rule.includes(channel);

/** The formats that models can look at, and how a file of each starts, in hexadecimal. */
const signatures = {
  png: /^89504e470d0a1a0a/,
  jpeg: /^ffd8ff/,
  gif: /^474946383[79]61/,
  webp: /^52494646.{8}57454250/,
};

export function imageFormatOf(bytes: Uint8Array): string | undefined {
  const start = Array.from(bytes.subarray(0, 12), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return Object.entries(signatures).find(([, signature]) => signature.test(start))?.[0];
}

/** An image's artifact is named with its format, as in `3fa9….png`. A text's has no ending. */
export const imageFormatIn = (artifact: string): string | undefined =>
  Object.keys(signatures).find((format) => artifact.endsWith(`.${format}`));

export const wasRead = ({ artifact, image }: Attachment): boolean => artifact !== null || image !== undefined;

/** A file's name, after that of its bundle if it came in one. */
export const fullName = ({ name, inside }: Attachment): string => (inside === undefined ? name : `${inside}/${name}`);

/** The stored text that speaks for a message's files. A bundle's own text is only the list of what it holds. */
export const firstLogIn = (files: readonly Attachment[]): string | null =>
  files.find(({ artifact, bundle }) => artifact !== null && !bundle)?.artifact ?? null;

export type Image = Readonly<{ id: string; name: string; message: number; artifact: string }>;

/** The images that were kept, numbered from I1 in the order of the thread. */
export const imagesOf = ({ messages }: Pick<Ticket, "messages">): Image[] =>
  messages
    .flatMap(({ files }, at) =>
      files.flatMap((file) => (file.image ? { name: fullName(file), message: at + 1, artifact: file.image } : [])),
    )
    .map((image, at) => ({ id: `I${at + 1}`, ...image }));

/** Such as `I1.png`. */
export const fileNameOf = ({ id, artifact }: Image): string => `${id}.${imageFormatIn(artifact)}`;
