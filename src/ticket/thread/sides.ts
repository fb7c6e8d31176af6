import type { Message, Side } from "../types/thread.ts";
import type { Ticket } from "../types/ticket.ts";

type Written = Pick<Message, "authorId" | "team" | "postedBy" | "own" | "deleted" | "text" | "files">;

/** All that sides depend on. They need no claims, so the claim extractor can use them. */
export type Participants = Pick<Ticket, "staff" | "operators" | "sides" | "team" | "live"> &
  Readonly<{ messages: readonly Written[] }>;

export type Sides = Readonly<{
  /** Null where nothing tells. For the turn, such an author counts as a client. */
  sideOf(message: Pick<Message, "authorId" | "own">): Side | null;
  /** The author whose problem it is. */
  reporter: string | undefined;
}>;

/** Someone other than Threadcase wrote it. It is no notice from Slack, nor what Slack leaves of a deleted first message. */
export const isWritten = ({ own, postedBy, deleted, text, files }: Written): boolean =>
  !own && postedBy !== "slack" && !(deleted && text === "" && files.length === 0);

const known = new WeakMap<Participants, Sides>();

/** A person's correction comes first, then the policy, then who reported, then the workspace of a shared channel. */
export function sidesOf(thread: Participants): Sides {
  const sides = known.get(thread) ?? readSides(thread);
  known.set(thread, sides);
  return sides;
}

function readSides(thread: Participants): Sides {
  const authors = [...new Map(thread.messages.filter(isWritten).map((each) => [each.authorId, each])).values()];
  const people = authors.filter(({ postedBy }) => postedBy === "person");
  const home = homeTeam(thread, people);

  const corrected = ({ authorId }: Written): Side | undefined =>
    Object.hasOwn(thread.sides, authorId) ? thread.sides[authorId] : undefined;
  const told = (author: Written): Side | undefined =>
    corrected(author) ?? (thread.staff.includes(author.authorId) ? "us" : undefined);
  // An app of ours may pass on a client's words, so its workspace says nothing.
  const byWorkspace = ({ team, postedBy }: Written): Side | null =>
    home === undefined || team === null || postedBy === "app" ? null : team === home ? "us" : "client";

  const [opener] = authors;
  const reporter =
    opener === undefined || told(opener) !== "us"
      ? opener
      : (people.find((each) => (told(each) ?? byWorkspace(each)) !== "us") ?? opener);
  const sideFor = (author: Written): Side | null => {
    // Among colleagues alone, the one who raised the problem waits for an operator as a client would.
    if (author === reporter && !thread.operators.includes(author.authorId)) return corrected(author) ?? "client";
    return told(author) ?? byWorkspace(author);
  };
  const sides = new Map(authors.map((author) => [author.authorId, sideFor(author)]));
  return {
    reporter: reporter?.authorId,
    sideOf: ({ authorId, own }) => (own ? "us" : (sides.get(authorId) ?? null)),
  };
}

/** Our workspace, in a channel that is shared with another. A file's own team is only a guess, so there our staff show it. */
function homeTeam({ live, team, staff }: Participants, people: readonly Written[]): string | undefined {
  const home = live ? team : people.find(({ authorId }) => staff.includes(authorId))?.team;
  return home && people.some((each) => each.team !== null && each.team !== home) ? home : undefined;
}
