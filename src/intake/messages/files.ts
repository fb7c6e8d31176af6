import * as z from "zod";
import type { Attachment } from "../../ticket/types/thread.ts";
import { joined } from "./blocks.ts";
import { optional, optionalText } from "./slack-message.ts";

/** `download` is set for a file that Slack hosts. */
export type ListedFile = Pick<Attachment, "id" | "name" | "type" | "url"> &
  Readonly<{ download: string | null; size: number }>;

const fileSchema = z.object({
  id: optionalText,
  name: optionalText,
  title: optionalText,
  mimetype: optionalText,
  filetype: optionalText,
  mode: optionalText,
  permalink: optionalText,
  url_private: optionalText,
  is_external: optional(z.boolean()),
  size: optional(z.number()),
  /** The files that came with an e-mail. */
  attachments: optional(z.array(z.object({ filename: optionalText, mimetype: optionalText, url: optionalText }))),
});

/** The file, and any that were attached to it. */
export function describeFile(raw: unknown): ListedFile[] {
  const file = fileSchema.safeParse(raw).data ?? {};
  const gone = file.mode === "tombstone" ? "deleted" : file.mode === "hidden_by_limit" ? "hidden by Slack" : undefined;
  const listed = {
    id: file.id ?? null,
    name: file.name ?? file.title ?? file.id ?? "unnamed file",
    type: gone ?? file.mimetype ?? file.filetype ?? "unknown type",
    url: file.permalink ?? file.url_private ?? null,
    download: gone === undefined && !file.is_external ? (file.url_private ?? null) : null,
    size: file.size ?? 0,
  };
  const attached = (file.attachments ?? []).flatMap(({ filename, mimetype, url }) =>
    filename === undefined ? [] : describeFile({ name: filename, mimetype, permalink: url }),
  );
  return [listed, ...attached];
}

const emailSchema = z.object({
  mode: optionalText,
  filetype: optionalText,
  subject: optionalText,
  title: optionalText,
  from: optional(z.array(z.object({ name: optionalText, address: optionalText }))),
  plain_text: optionalText,
  preview_plain_text: optionalText,
});

type Email = Readonly<{ sender: string | undefined; text: string; isWhole: boolean }>;

/** An e-mail that was sent into Slack is a file, which holds its text. */
export function emailIn(raw: unknown): Email | undefined {
  const email = emailSchema.safeParse(raw).data;
  if (email?.mode !== "email" && email?.filetype !== "email") return undefined;
  const { from, subject, title, plain_text, preview_plain_text } = email;
  return {
    sender: from?.[0]?.name ?? from?.[0]?.address,
    text: joined([subject ?? title ?? "", plain_text ?? preview_plain_text ?? ""], "\n\n"),
    isWhole: plain_text !== undefined,
  };
}
