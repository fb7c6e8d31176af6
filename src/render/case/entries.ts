import { type TimeZone, timeOfTs } from "../../ticket/clock.ts";
import { errorStrength } from "../../ticket/thread/error-lines.ts";
import { type UnreadReply, unreadReplies } from "../../ticket/thread/exchange.ts";
import { sidesOf } from "../../ticket/thread/sides.ts";
import type { Attachment, Message, Side } from "../../ticket/types/thread.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import { inert, item, speaker } from "../markdown.ts";
import { count, listed, wallMoment } from "../words.ts";
import { claimIds, marksOn } from "./claim-marks.ts";
import { excerpt, fileLines, messageLines } from "./excerpt.ts";
import { errorPlaces, type Line, shapeOf } from "./fold.ts";

/** The text of a file that was read at capture, unless it has expired. */
export type ReadFile = (artifact: string) => string | undefined;

/** One message of the conversation, ready to be shown at any size. */
export type Entry = Readonly<{
  /** Its heading, its words in about `room` characters, and the notes on it. */
  render(room: number): string;
  /** The shapes of the error lines in it and in its files. */
  errors(): string[];
}>;

/** A note of ours under a message, with the words that it is about. */
type Note = Readonly<{ heading: string; lines: readonly Line[] }>;

/** "Maya (client), 9 Mar 2026 08:00". */
export function byline({ author, ts, pastedTime, postedBy, own }: Message, side: Side | null, zone: TimeZone): string {
  const role = postedBy === "slack" ? "a notice" : listed([side, postedBy === "app" && !own && "an app"]);
  const time = pastedTime === null ? wallMoment(timeOfTs(ts), zone) : inert(pastedTime, 40);
  return listed([role === "" ? speaker(author) : `${speaker(author)} (${role})`, time]);
}

/** Gives the entry of each message. Only the messages that are asked for are read, since a thread may have thousands. */
export function conversationEntries(ticket: Ticket, zone: TimeZone, readFile: ReadFile): (at: number) => Entry {
  const { sideOf } = sidesOf(ticket);
  const marksOf = marksOn(ticket);
  const replies = unreadReplies(ticket);
  const claimsIn = new Map<string | null, Claim[]>(ticket.messages.map(({ ts }) => [ts, []]));
  for (const claim of ticket.claims) claimsIn.get(claim.source.ts)?.push(claim);

  function entryOf(message: Message, number: number): Entry {
    const claims = claimsIn.get(message.ts) ?? [];
    const current = claims.filter(({ sourceChanged }) => sourceChanged !== "edited");
    const heading = listed([byline(message, sideOf(message), zone), ...flagsOf(message), claimIds(current)], " · ");
    const body = messageLines(message.text);
    const files = message.files.flatMap((file) => fileNote(message, file, readFile) ?? []);
    const notes = [...editNotes(message, claims), ...files];
    const marks = marksOf(claims);
    const sent = replies.filter(({ after }) => after === message.ts);

    function render(room: number): string {
      const most = Math.max(2, Math.min(10, Math.floor(room / 300)));
      const shown = notes.slice(0, most);
      const words = excerpt(body, room);
      const excerpts = shown.map((note) => ({ ...note, ...excerpt(note.lines, room / shown.length) }));
      const lacks = listed([
        words.lacks,
        ...excerpts.map((each) => each.lacks && `${each.lacks} under it`),
        notes.length > most && `${count(notes.length - most, "more file or edit", "more files or edits")} left out`,
      ]);
      const under = [
        ...words.quoted,
        // Where a message makes several claims, the mark must show which words it is about.
        ...marks
          .slice(0, most)
          .flatMap(({ claim, text }) => (claims.length > 1 ? item(`${text}:`, claim.text, 120) : `- ${text}.`)),
        ...(marks.length > most ? [`- ${marks.length - most} more marks: \`threadcase claim list ${ticket.id}\``] : []),
        ...excerpts.flatMap((each) => [`- ${each.heading}`, ...indented(each.quoted, 2)]),
        ...(lacks ? [`- Folded: ${lacks}. Whole: \`threadcase message ${ticket.id} ${number}\``] : []),
      ];
      return [
        `${number}. ${heading}`,
        ...indented(under, `${number}. `.length),
        ...replyLines(ticket, sent, room, most),
      ].join("\n");
    }

    // In prose, failing words are how anyone describes a problem. Only output and unmistakable errors count here.
    const errors = (): string[] => {
      const lines = [body, ...files.map((file) => file.lines)].flat();
      return errorPlaces(lines).flatMap((at) => {
        const { text = "", block = null } = lines[at] ?? {};
        return block !== null || errorStrength(text) > 1 ? shapeOf(text) : [];
      });
    };
    return { render, errors };
  }

  const known = new Map<number, Entry>();
  return (at) => {
    const message = ticket.messages[at];
    if (message === undefined) throw new RangeError(`There is no message at ${at}`);
    const entry = known.get(at) ?? entryOf(message, at + 1);
    known.set(at, entry);
    return entry;
  };
}

const indented = (lines: readonly string[], width: number): string[] => lines.map((line) => " ".repeat(width) + line);

const flagsOf = ({ own, deleted, earlier, cut, skipped }: Message): (string | false)[] => [
  own && "our reply, sent through Threadcase",
  deleted && "DELETED, so it no longer stands",
  earlier.length > 0 && "edited",
  cut && "cut at 40,000 characters",
  skipped.length > 0 && `${count(skipped.length, "part")} not read`,
];

/** The lines that edits removed, each once. */
function editNotes({ text, earlier }: Message, claims: readonly Claim[]): Note[] {
  const remaining = new Set(text.split("\n"));
  const gone = [...new Set(earlier.flatMap((version) => version.split("\n")))].filter(
    (line) => !remaining.has(line) && !/^\s*(?:```)?\s*$/.test(line),
  );
  const ids = claimIds(claims.filter(({ sourceChanged }) => sourceChanged === "edited"));
  const heading = `EDITED AWAY, so it no longer stands${ids && ` (${ids})`}:`;
  return gone.length === 0 ? [] : [{ heading, lines: messageLines(gone.join("\n")) }];
}

function fileNote(message: Message, attachment: Attachment, readFile: ReadFile): Note | undefined {
  const { id, name, type, artifact, image, inside } = attachment;
  const file = `File "${inert(name, 80)}"${inside === undefined ? "" : ` in "${inert(inside, 80)}"`}`;
  if (image !== undefined) return { heading: `${file}: an image, not redacted. See Images above.`, lines: [] };
  if (artifact === null) return { heading: `${file} (${inert(type, 40)}): NOT READ.`, lines: [] };
  // A pasted log is already in the text, unless the message was cut.
  const pasted = id === null && name === "pasted log";
  if (pasted && !message.cut) return undefined;
  const text = readFile(artifact);
  if (text === undefined) return { heading: `${file} was read, but its text is no longer stored.`, lines: [] };
  return pasted && message.text.includes(text) ? undefined : { heading: `${file}, read:`, lines: fileLines(text) };
}

function replyLines({ id, sends }: Ticket, replies: readonly UnreadReply[], room: number, most: number): string[] {
  const shown = replies.slice(-most).flatMap(({ draft, text }) => {
    const how = sends.some((send) => send.draft === draft.id && send.state === "sent")
      ? "sent"
      : "given by hand, perhaps in other words,";
    const { quoted, lacks } = excerpt(messageLines(text), room / Math.min(most, replies.length));
    return [
      `- Our reply ${draft.id} (us), ${how} and not yet read back from the thread`,
      ...indented([...quoted, ...(lacks ? [`- Folded: ${lacks}. Whole: \`threadcase show ${id} --json\``] : [])], 2),
    ];
  });
  const earlier = replies.length - most;
  return earlier > 0 ? [`- ${earlier} more of our replies: \`threadcase show ${id} --json\``, ...shown] : shown;
}
