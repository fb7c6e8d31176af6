// A Slack thread as Threadcase stores it.

/** An attached file, or a log that was pasted into a message. */
export type Attachment = Readonly<{
  id: string | null;
  name: string;
  type: string;
  url: string | null;
  /** Its redacted text, where it was read. */
  artifact: string | null;
  /** Why a file that could have been read was not. */
  unread: string | null;
  /** The artifact of an image that was kept. It is not redacted. */
  image?: string;
  /** A zip or a tar that was opened. Its text lists what it holds, and the files that were read from it follow it. */
  bundle?: true;
  /** The name of the bundle that it came in, whose id it shares. */
  inside?: string;
}>;

export const sideNames = ["us", "client"] as const;

export type Side = (typeof sideNames)[number];

export type Message = Readonly<{
  /** Slack's id for the message. Always text: as a number it would lose its trailing zeros. */
  ts: string;
  authorId: string;
  author: string;
  /** The author's workspace, where Slack or the file said. */
  team: string | null;
  /** An `app` is a bot, a workflow or an alert. `slack` itself posts notices, such as that a huddle started. */
  postedBy: "person" | "app" | "slack";
  text: string;
  /** Tells an edit from a change in how a mention was resolved. */
  fingerprint: string;
  editedTs: string | null;
  /** A pasted message has a made-up ts, and this is its time as the paste spelled it. */
  pastedTime: string | null;
  /** The wording before each edit, oldest first. */
  earlier: readonly string[];
  files: readonly Attachment[];
  /** Parts that could not be turned into text, by their Slack type. */
  skipped: readonly string[];
  /** Cut at the size limit. */
  cut: boolean;
  deleted: boolean;
  /** Read from Slack itself, so its author is Slack's word and not a file's. */
  live: boolean;
  /** Posted by Threadcase. */
  own: boolean;
  sendId: string | null;
  /** The ticket's `threadVersion` when this message was first read (if it is deleted: when its last words were), and when it last changed. */
  firstVersion: number;
  version: number;
}>;

export type Channel = Readonly<{
  name: string | null;
  /** Null where Slack or the export did not say. */
  private: boolean | null;
  external: boolean | null;
  archived: boolean;
}>;

export type ThreadAddress = Readonly<{ team: string; channel: string; rootTs: string }>;
