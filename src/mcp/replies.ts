import { problemIn } from "../errors.ts";
import type { Answer } from "../operations/core/operation.ts";
import { failureOf } from "../render/errors/problems.ts";
import { quoted } from "../render/markdown.ts";
import type { Content } from "./pages.ts";
import type { Tool } from "./tools.ts";

/** What a call came to, before hints are added and it is cut into pages. */
export type Reply = Content &
  Readonly<{
    form: Tool["form"];
    /** The ticket as the caller named it. */
    ticket: string | undefined;
    /** Set where the text itself says what to do, and that is not the ticket's next step. */
    next?: string;
    refused?: true;
  }>;

/** The fields of an answer that hold ids, codes and paths. Any other could hold someone's words with no mark on them. */
const plainFields = [
  ...["id", "key", "status", "state", "kind", "basis", "outcome", "result", "exit_code", "isolated", "hedged"],
  ...["worktree", "branch", "more", "accepted", "leading", "rivals", "cause", "before", "after"],
  ...["tray", "reason", "turn", "since", "priority", "total"],
  ...["sources", "repo", "commit", "path", "lines", "url"],
  ...["near", "similar", "ending", "as", "proven", "complete"],
  ...["ticket", "tickets", "claim", "claims", "evidence", "draft", "verification", "review", "diagnosis"],
];

export const replyOf = ({ json, text }: Answer, form: Tool["form"], ticket: string | undefined): Reply => ({
  text,
  fields: JSON.parse(JSON.stringify(json, plainFields)),
  form,
  ticket,
});

export function refusalOf(thrown: unknown, slash: string): Reply {
  // The client gets no stack trace. Its log of our standard error does.
  if (problemIn(thrown) === undefined) console.error(thrown);
  const { message, ...fields } = failureOf(thrown, slash);
  const listsThreads = fields.code === "choose_thread";
  return {
    text: listsThreads ? quoted(message) : message,
    fields,
    form: listsThreads ? "quoting" : "plain",
    ticket: undefined,
    next: fields.missing[0]?.command ?? "Do as the message says.",
    refused: true,
  };
}

export function stillGoing(job: string): Reply {
  const next = `Call look_up with item "${job}", which waits for its answer.`;
  return {
    text: `Job ${job} is still going. It is stopped if you leave first.\nNext: ${next}`,
    fields: { job: { id: job, state: "running" } },
    form: "plain",
    ticket: undefined,
    next,
  };
}
