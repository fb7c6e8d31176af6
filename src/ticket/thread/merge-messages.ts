import { oneLine } from "../text.ts";
import type { Message } from "../types/thread.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { wasRead } from "./attachments.ts";
import { compareTs } from "./identity.ts";

export type Statement = Pick<Claim, "kind" | "hedged" | "text">;
export type ReadMessage = Omit<Message, "earlier" | "live" | "firstVersion" | "version"> & {
  readonly statements: readonly Statement[];
};

export type MessageChange = Readonly<{
  kind: "added" | "edited" | "deleted" | "restored" | "files_read";
  message: Message;
  statements: readonly Statement[];
}>;

type Source = Readonly<{ live: boolean; complete: boolean; messages: readonly ReadMessage[] }>;

/** Merges a new reading into the stored messages. A deleted message is kept and marked as deleted. */
export function mergeMessages(
  ticket: Ticket,
  { live, complete, messages: read }: Source,
  version: number,
): { messages: Message[]; changes: MessageChange[] } {
  const messages = new Map(ticket.messages.map((message) => [message.ts, message]));
  const changes: MessageChange[] = [];
  const record = (kind: MessageChange["kind"], message: Message, statements: readonly Statement[] = []): void => {
    const changed = { ...message, version };
    messages.set(message.ts, changed);
    changes.push({ kind, message: changed, statements });
  };

  for (const { statements, ...fresh } of read) {
    const stored = messages.get(fresh.ts);
    if (stored === undefined) {
      record("added", { ...fresh, earlier: [], live, firstVersion: version, version }, statements);
    } else if (!live && !fileMayReplace(stored, fresh)) {
      // Keep the stored message: an import cannot override a live or newer version, and cannot delete or restore one.
    } else if (fresh.deleted) {
      if (!stored.deleted) record("deleted", asDeleted(stored));
    } else if (isEdited(stored, fresh)) {
      record("edited", { ...stored, ...fresh, earlier: [...stored.earlier, stored.text], live }, statements);
    } else if (stored.deleted) {
      record("restored", { ...stored, deleted: false }, statements);
    } else {
      const updated = live ? withLiveAuthor(stored, fresh) : stored;
      const sameFiles = JSON.stringify(stored.files) === JSON.stringify(fresh.files);
      const newlyRead = fresh.files.filter(wasRead).length > stored.files.filter(wasRead).length;
      const message = !sameFiles && (live || newlyRead) ? { ...updated, files: fresh.files } : updated;
      messages.set(fresh.ts, message);
      // Report an attachment that was read for the first time, but keep the version: the thread itself did not change.
      if (newlyRead)
        changes.push({
          kind: "files_read",
          message,
          statements: statements.filter(({ text }) => !oneLine(fresh.text).includes(text)),
        });
    }
  }

  // Only a complete, live reading can show that a missing message was deleted.
  if (live && complete) {
    const present = new Set(read.map(({ ts }) => ts));
    for (const stored of ticket.messages) {
      if (!present.has(stored.ts) && !stored.deleted) record("deleted", asDeleted(stored));
    }
  }
  return { messages: [...messages.values()].sort((a, b) => compareTs(a.ts, b.ts)), changes };
}

const asDeleted = (stored: Message): Message => ({ ...stored, deleted: true, firstVersion: stored.version });

const fileMayReplace = (stored: Message, fresh: Pick<Message, "editedTs" | "deleted">): boolean =>
  !stored.live && !stored.deleted && !fresh.deleted && compareTs(fresh.editedTs ?? "0", stored.editedTs ?? "0") >= 0;

const isEdited = (stored: Message, fresh: Pick<Message, "fingerprint" | "text" | "files">): boolean =>
  (stored.fingerprint !== fresh.fingerprint && stored.text !== fresh.text) || attachedTo(stored) !== attachedTo(fresh);

/** How many files the author attached. Opening a bundle adds files, and is no edit. */
const attachedTo = ({ files }: Pick<Message, "files">): number =>
  files.filter(({ inside }) => inside === undefined).length;

/** Updates the author details of an unchanged message from Slack, and marks the message as live. */
function withLiveAuthor(
  stored: Message,
  { authorId, author, team, postedBy, own, sendId }: Omit<ReadMessage, "statements">,
): Message {
  const name = author === authorId && authorId === stored.authorId ? stored.author : author;
  const same = stored.live && stored.author === name && stored.team === team && stored.sendId === sendId;
  return same ? stored : { ...stored, authorId, author: name, team, postedBy, own, sendId, live: true };
}
