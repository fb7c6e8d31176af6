import * as z from "zod";
import { answer } from "../operations/answer/answer.ts";
import { capture } from "../operations/capture/capture.ts";
import type { Context } from "../operations/core/context.ts";
import { limit, ticketName } from "../operations/core/inputs.ts";
import { type Answer, answerTo, type Operation, parseInput, performOn } from "../operations/core/operation.ts";
import { claimList, review, why } from "../operations/ledger/claims.ts";
import { evidenceShow } from "../operations/ledger/evidence.ts";
import { record } from "../operations/ledger/record.ts";
import { run } from "../operations/proof/runs.ts";
import { verify } from "../operations/proof/verify.ts";
import { inbox } from "../operations/read/inbox.ts";
import { filterFields, list } from "../operations/read/list.ts";
import { search, similar } from "../operations/read/search.ts";
import { message, show } from "../operations/read/show.ts";
import { draft, previewOf } from "../operations/reply/draft.ts";
import { exportTicket } from "../operations/work/export.ts";
import { start } from "../operations/work/start.ts";
import { diagnose, move, request } from "../operations/work/status.ts";
import { quoted } from "../render/markdown.ts";

export type Tool = Readonly<{
  name: string;
  description: string;
  input: z.ZodObject;

  readOnly: boolean;
  /** `quoting` may hold people's words. `case_file` does too, but says so itself, and names its own next step. */
  form: "plain" | "quoting" | "case_file";
  /** It can take minutes, so it may be started with `background`. */
  slow?: true;
  call(context: Context, input: unknown): Promise<Answer>;
}>;

/** For an answer in which people's words stand unmarked, as they do in a table of titles. */
const asQuotation = (answer: Answer): Answer => ({ ...answer, text: quoted(answer.text) });

/** The operation as it is. Every request to a model carries the description, so it says only what an agent must know. */
const toolFor = (operation: Operation, description: string, form: Tool["form"] = "plain"): Tool => ({
  name: operation.name,
  description,
  input: operation.input,
  readOnly: operation.action === "ticket.read",
  form,
  call: (context, input) => answerTo(operation, context, input),
});

/** The same, for an operation whose whole answer is people's words. */
const quotedToolFor = (operation: Operation, description: string): Tool => ({
  ...toolFor(operation, description, "quoting"),
  call: (context, input) => answerTo(operation, context, input).then(asQuotation),
});

// An agent is a model itself, so no tool lets it spend the user's other one.
const draftInput = z.strictObject(draft.input.shape).omit({ say: true, offline: true });

async function draftQuoted(context: Context, input: unknown): Promise<Answer> {
  const drafted = await performOn(draft, context, parseInput(draftInput, input));
  return {
    ...draft.answer(drafted, context),
    text: previewOf(drafted, quoted),
  };
}

const searchInput = z
  .strictObject({ words: z.string().optional().describe("words, or their beginnings"), ...filterFields, limit })
  .refine(
    ({ words, limit: _, ...filter }) => !words?.trim() || !Object.values(filter).some(Boolean),
    "Give words or filters, not both",
  );

const longestWait = 45;

export const lookUpInput = z.strictObject({
  ticket: ticketName.optional(),
  item: z
    .string()
    .trim()
    .describe(
      "claims (all), similar (tickets), C4, E1, an image (I1), a message (3, 3-7 or 3-), a job (J1) or a page (P1.2)",
    ),
  // The official client gives up after 60 seconds.
  wait: z
    .number()
    .min(0)
    .default(longestWait)
    .transform((seconds) => Math.min(seconds, longestWait))
    .describe("seconds to wait for a job"),
});

/** Jobs and pages belong to a connection, which answers for them itself. */
function lookUp(context: Context, input: unknown): Promise<Answer> {
  const { ticket, item } = parseInput(lookUpInput, input);
  if (/^claims$/i.test(item)) return answerTo(claimList, context, { ticket });
  if (/^similar$/i.test(item)) return answerTo(similar, context, { ticket }).then(asQuotation);
  if (/^C\d+$/i.test(item)) return answerTo(why, context, { ticket, claim: item });
  if (/^E\d+$/i.test(item)) return answerTo(evidenceShow, context, { ticket, evidence: item }).then(asQuotation);
  return answerTo(message, context, { ticket, message: item });
}

const shownOutput = 6000;

/** The command line shows a run's output as it comes. Here its end is part of the answer. */
async function runWithOutput(context: Context, input: unknown): Promise<Answer> {
  const done = await performOn(run, context, input);
  const { output } = done;
  const heading = output.length > shownOutput ? "The end of its output (look_up has more):" : "Its output:";
  return run.answer({ ...done, said: `${done.said}\n${heading}\n${quoted(output.slice(-shownOutput))}` }, context);
}

const captureInput = capture.input.omit({ model: true, offline: true }).extend({
  source: z.string().min(1).describe("a file's path, or the link of a captured thread"),
});

/** No tool sends, closes, vouches as a person or changes the policy. The permission table would refuse each anyway. */
export const tools: readonly Tool[] = [
  {
    ...quotedToolFor(capture, "Make or update tickets from a Slack export, JSON or pasted text."),
    input: captureInput,
    call: (context, input) => answerTo(capture, context, parseInput(captureInput, input)).then(asQuotation),
  },
  {
    name: "search",
    description: "Find tickets by words, near matches too, or else list the latest that fit the filters.",
    input: searchInput,
    form: "quoting",
    readOnly: true,
    call(context, input) {
      const { words, ...rest } = parseInput(searchInput, input);
      const found = words?.trim()
        ? answerTo(search, context, { words, limit: rest.limit })
        : answerTo(list, context, rest);
      return found.then(asQuotation);
    },
  },
  { ...quotedToolFor(inbox, "Show what waits for whom, the most pressing first."), readOnly: true },
  toolFor(show, "Start here. Read a ticket's case.md: next step, facts, claims and conversation.", "case_file"),
  {
    name: "look_up",
    description: "Read what case.md or an answer left out. A job or page needs no ticket.",
    input: lookUpInput,
    form: "quoting",
    readOnly: true,
    call: lookUp,
  },
  toolFor(
    answer,
    "Draft the reply: an answer with sources, a question (needs) or a holding reply (decide). Quotations and specifics are checked.",
    "quoting",
  ),
  toolFor(
    record,
    "Save these parts in this order, all or none. A claim becomes a fact only when confirmed on evidence, such as a run.",
    "quoting",
  ),
  toolFor(diagnose, "Name the leading hypothesis, its rivals and the check. Needed before changing code."),
  {
    ...toolFor(start, "Give the ticket a branch and a set-up worktree, once per repository. Edit only there."),
    slow: true,
  },
  {
    ...toolFor(
      run,
      "Run a command in the worktree and record it as evidence, even a failure. Not for edits.",
      "quoting",
    ),
    call: runWithOutput,
    slow: true,
  },
  {
    ...toolFor(
      verify,
      "State the outcome with its proof. It reruns outdated tests, checks that they fail on the old code, and drafts the reply.",
      "quoting",
    ),
    slow: true,
  },
  toolFor(move, "Change the status: to blocked or needs_owner_decision, or back. Only a person closes."),
  toolFor(request, "Ask the owner to approve what only a person may do, and wait."),
  {
    ...toolFor(draft, "Show or build the reply, or write one that needs no source. Nothing is posted.", "quoting"),
    input: draftInput,
    call: draftQuoted,
  },
  toolFor(review, "Accept or reject someone else's fact or verification."),
  quotedToolFor(exportTicket, "Prepare an issue or a pull request, for a person to submit."),
];
