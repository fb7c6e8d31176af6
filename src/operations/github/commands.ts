import * as z from "zod";
import { fail } from "../../errors.ts";
import { githubInEnglish } from "../../render/github/en.ts";
import { previewText } from "../../render/github/preview.ts";
import { githubLines, outcomeText, submissionJson } from "../../render/github/status.ts";
import { listed } from "../../render/words.ts";
import { submissions } from "../../ticket/github/submitting.ts";
import { submissionKinds } from "../../ticket/types/permits.ts";
import type { Context } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer } from "../core/update-ticket.ts";
import { repositoryPath } from "../work/repositories.ts";
import { followTicket } from "./follow.ts";
import { handBack } from "./hand-back.ts";
import type { Wish } from "./propose.ts";
import {
  cancelSubmit,
  judgeNotOpened,
  longestTitle,
  type Requested,
  requestSubmit,
  submitConfirmed,
} from "./submit.ts";

const say = githubInEnglish("threadcase").github;

async function previewAndSubmit(context: Context, name: string, wish: Wish, title?: string): Promise<Requested> {
  const { door } = context;
  const requested = await requestSubmit(context, name, wish, title);
  const { ticket, submission, preview } = requested;
  if (preview === undefined) {
    if (submission.state !== "unknown") return requested;
    const question = `${outcomeText(say, submission)}\nHave you looked, and is it NOT there?`;
    if (!(await door.confirm(question))) return requested;
    await judgeNotOpened(context, ticket.id, submission.id);
    return previewAndSubmit(context, name, wish, title);
  }
  const confirmed = { ticket: ticket.id, id: submission.id, title: "" };
  door.echo(`${previewText(say, submission, preview)}\n\n`);
  if (await door.confirm(`${say.plan(submission)} Go on?`)) return submitConfirmed(context, confirmed);
  await cancelSubmit(context, confirmed);
  return fail({ code: "not_confirmed" });
}

export const submit = defineOperation({
  name: "submit",
  summary: "Show a pull request or an issue, and open it on GitHub once you confirm. A person only",
  example: "submit T-1 pr",
  action: "tracker.submit",
  input: z.strictObject({
    ticket: ticketName,
    kind: z.enum(submissionKinds).describe("what to open"),
    title: z
      .string()
      .trim()
      .min(1)
      .max(longestTitle)
      .optional()
      .describe("the title, which is also the commit's subject"),
    repo: z.string().min(1).optional().describe("which of the ticket's repositories"),
    base: z
      .string()
      .regex(/^\w[^\s~^:?*[\\]*$/, "should be the name of a branch")
      .optional()
      .describe("the branch to merge into; by default the repository's default branch"),
    to: z
      .string()
      .regex(/^\w[\w.-]*\/(?!\.\.?$)[\w.-]+$/, "should be owner/name")
      .optional()
      .describe("the target as owner/name; by default the recipe's `github`, or the repository's origin"),
  }),
  positional: ["ticket", "kind"],
  verbatim: ["kind", "repo", "base", "to"],
  asksItself: () => true,
  handle: (context, { ticket, title, repo, ...wish }) =>
    previewAndSubmit(context, ticket, { ...wish, repo: repo && repositoryPath(context, repo) }, title),
  answer({ ticket, submission }, context) {
    const done = { ticket, said: outcomeText(say, submission), fields: { submission: submissionJson(submission) } };
    const answer = doneAnswer(done, context);
    if (submission.state === "sent") return answer;
    const next = `\`threadcase submit ${ticket.id} ${submission.kind}\` ${submission.state === "unknown" ? "looks" : "tries"} again.`;

    return { ...answer, json: { ...answer.json, next }, next, status: 1 };
  },
});

export const follow = defineOperation({
  name: "follow",
  summary: "Ask GitHub now about the ticket's pull requests: checks, reviews, conflicts, a merge. A person only",
  example: "follow T-1",
  action: "tracker.read",
  input: z.strictObject({
    ticket: ticketName,
    handBack: z
      .boolean()
      .default(false)
      .describe("queue the ticket for the agent, with the comments, failing checks or conflict"),
  }),
  positional: ["ticket"],
  // It only reads, and `handBack` goes through the queue's own question.
  asksItself: () => true,
  async handle(context, { ticket: name, handBack: isHandedBack }): Promise<Done> {
    const queued = isHandedBack ? await handBack(context, name) : undefined;
    const ticket = queued?.ticket ?? (await followTicket(context, name));
    return {
      ticket,
      said: listed([...githubLines(ticket), queued?.said], "\n") || "It has no pull request.",
      fields: { submissions: submissions.attempts(ticket).map(submissionJson) },
    };
  },
  answer: doneAnswer,
});

export const operations = [submit, follow];
