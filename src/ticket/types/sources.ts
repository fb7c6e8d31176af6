// What a reply cites, once Threadcase has found each quotation in its place.

/** Words in a tracked file. `lines` are the first and the last, counted from 1. */
export type FileSource = Readonly<{
  type: "source";
  of: "file";
  repo: string;
  commit: string;
  path: string;
  lines: readonly [first: number, last: number];
  quote: string;
  /** The quotation with the rest of its sentence, so that a "not" cannot be cut away. */
  passage: string;
  /** The headings above it, the outermost first. */
  headings: readonly string[];
  /** Its public address, where the recipe's `docs` gives one. */
  url: string | null;
}>;

/** Words in a commit's message. `tag` is the first that holds the commit. */
export type CommitSource = Readonly<{
  type: "source";
  of: "commit";
  repo: string;
  commit: string;
  quote: string;
  tag: string | null;
}>;

/** Words that we sent on another ticket. */
export type ReplySource = Readonly<{ type: "source"; of: "reply"; ticket: string; quote: string }>;

export type Source = FileSource | CommitSource | ReplySource;

/** A sentence, and the numbers of the sources that are said to back it. */
export type Marked = Readonly<{ text: string; marks: readonly number[] }>;

/** Why a reply is not yet the answer: the client must send something, or a person must decide. */
export type Open =
  Readonly<{ on: "client"; missing: string }> | Readonly<{ on: "operator"; missing: string; searched: string }>;

/** What stands behind a checked reply. It is shown to the operator, and never sent. */
export type Sourcing = Readonly<{
  /** The evidence for each mark, so `[1]` is the first. */
  sources: readonly string[];
  /** Only the sentences that had a mark. One that a person rewords is no longer among them. */
  sentences: readonly Marked[];
  open: Open | null;
  /** Of a reused answer: the places that no longer hold their quotation. */
  changed: readonly string[];
  /** When it was checked, and how far the thread had come. */
  time: string;
  threadVersion: number;
}>;
