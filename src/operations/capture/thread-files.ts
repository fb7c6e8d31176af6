import { readAttachment } from "../../intake/files/bundle.ts";
import { imagesNotKept, kindOf, limits, tooLarge } from "../../intake/files/content.ts";
import type { ListedFile } from "../../intake/messages/files.ts";
import { filesIn } from "../../intake/messages/message-content.ts";
import type { FileContent, InnerFile, SlackMessage } from "../../intake/messages/slack-message.ts";
import type { Uploads } from "../../intake/sources/export-files.ts";
import type { SlackReader } from "../../slack-api/reader.ts";
import type { Artifacts } from "../../store/files/artifacts.ts";
import { keepsImages } from "../../ticket/thread/attachments.ts";
import type { Attachment, ThreadAddress } from "../../ticket/types/thread.ts";
import type { Context } from "../core/context.ts";
import { storedTicket } from "./transcribe.ts";

const maxDownloads = 20;

type Unread = Readonly<{ unread: string }>;

/** Where the bytes of a thread's files come from. */
type FileSource = Readonly<{
  live: boolean;
  holds(file: ListedFile): boolean;
  /** Stops just past `limit` bytes. */
  bytesOf(file: ListedFile, limit: number): Promise<Uint8Array | Unread>;
}>;

export function fromSlack(slack: SlackReader): FileSource {
  let downloads = 0;
  return {
    live: true,
    holds: ({ download }) => download !== null,
    async bytesOf({ download }, limit) {
      if (!slack.identity.canReadFiles) return { unread: "the app has no files:read scope" };
      if (++downloads > maxDownloads)
        return { unread: `a capture fetches ${maxDownloads} files at most; capture again` };
      return (await slack.download(download ?? "", limit)) ?? { unread: "Slack did not hand it over" };
    },
  };
}

export const fromExport = (uploads: Uploads = new Map()): FileSource => ({
  live: false,
  holds: ({ id }) => uploads.has(id ?? ""),
  bytesOf: async ({ id }, limit) =>
    (await uploads.get(id ?? "")?.(limit)) ?? { unread: "the export's copy is damaged or cannot be opened" },
});

/** What a thread's files hold, by file id, or why each is not read. A failure never stops a capture. */
export async function threadFiles(
  context: Context,
  source: FileSource,
  thread: ThreadAddress & Readonly<{ messages: readonly SlackMessage[] }>,
): Promise<Map<string, FileContent>> {
  const contents = new Map<string, FileContent>();
  const listed = thread.messages.flatMap(filesIn);
  if (listed.length === 0) return contents;
  const keepImages = keepsImages(context.settings.policy.keepImages, thread.channel);
  const stored = storedTicket(context, thread, source.live)?.messages ?? [];

  for (const file of listed) {
    const { id } = file;
    // A file that Slack says is gone is let go, even if an earlier capture read it.
    if (id === null || contents.has(id) || (source.live && !source.holds(file))) continue;
    const message = stored.find(({ files }) => files.some((each) => each.id === id));
    const rows = message?.files.filter((each) => each.id === id && (keepImages || each.image === undefined)) ?? [];
    const earlier = storedContent(context.store.artifacts, rows);
    // What came from Slack is fetched once. What came from an export gives way to any copy that can be read.
    const fresh = earlier && message?.live ? undefined : await read(source, file, keepImages);
    const content = fresh === undefined || "unread" in fresh ? (earlier ?? fresh) : fresh;
    if (content !== undefined) contents.set(id, content);
  }
  return contents;
}

async function read(source: FileSource, file: ListedFile, keepImages: boolean): Promise<FileContent | undefined> {
  const kind = kindOf(file.name, file.type);
  if (kind === undefined || !source.holds(file)) return undefined;
  if (kind === "image" && !keepImages) return imagesNotKept;
  const limit = limits[kind];
  if (file.size > limit) return tooLarge(limit);
  const bytes = await source.bytesOf(file, limit);
  if ("unread" in bytes) return bytes;
  return bytes.length > limit ? tooLarge(limit) : readAttachment(bytes, keepImages);
}

/** A file as an earlier capture read it, from its own row and those of the files inside it, unless any has expired. */
function storedContent(artifacts: Artifacts, rows: readonly Attachment[]): FileContent | undefined {
  const files = rows.flatMap(({ name, artifact, image = artifact }): InnerFile[] => {
    const content = image === null ? undefined : artifacts.content(image);
    return content === undefined
      ? []
      : [typeof content === "string" ? { name, text: content } : { name, image: content }];
  });
  const [file, ...inner] = files;
  if (file === undefined || files.length < rows.length) return undefined;
  return "text" in file && rows[0]?.bundle ? { text: file.text, inner } : file;
}
