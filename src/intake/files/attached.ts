import { oneLine } from "../../ticket/text.ts";
import { errorStrength } from "../../ticket/thread/error-lines.ts";
import type { Attachment } from "../../ticket/types/thread.ts";
import type { FileContent } from "../messages/slack-message.ts";
import type { Redact } from "../secrets/redact.ts";
import { tellingLine } from "../telling-line.ts";

/** Stores a redacted log or an image, and returns its artifact's name. */
export type Keep = (content: string | Uint8Array) => string;

/** `label` redacts and shortens a name. */
export type Tools = Readonly<{ redact: Redact; label: Redact; keep: Keep }>;

type Listed = Pick<Attachment, "id" | "name" | "type" | "url">;

/** So many of a bundle's files may each make a claim. */
const mostClaims = 5;

/** Redacts and stores an attached file, and the files inside it. `logs` are the texts to make claims from. */
export function keepAttached(
  { id, name, type, url }: Listed,
  content: FileContent | undefined,
  { redact, label, keep }: Tools,
): { files: Attachment[]; logs: string[] } {
  const logs: string[] = [];
  const stored = (found: FileContent | undefined): Pick<Attachment, "artifact" | "unread" | "image"> => {
    if (found === undefined || "unread" in found) return { artifact: null, unread: found?.unread ?? null };
    if ("image" in found) return { artifact: null, unread: null, image: keep(found.image) };
    const log = redact(found.text);
    if (found.inner === undefined) logs.push(log);
    return { artifact: keep(log), unread: null };
  };
  const file = {
    id: id && label(id),
    name: label(name),
    type: label(type),
    url: url && redact(oneLine(url)),
    ...stored(content),
  };
  if (content === undefined || !("inner" in content)) return { files: [file], logs };

  const inner = (content.inner ?? []).map((each) => ({
    id: file.id,
    name: label(each.name),
    type: "image" in each ? "image" : "text/plain",
    url: null,
    inside: file.name,
    ...stored(each),
  }));
  // Much of a bundle is settings and routine output, which would make claims that say nothing.
  const failing = logs.slice(0, mostClaims).filter((log) => errorStrength(tellingLine(log, true)) > 0);
  return { files: [{ ...file, bundle: true }, ...inner], logs: failing };
}
