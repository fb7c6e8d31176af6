import * as z from "zod";
import { fail } from "../../errors.ts";
import { changeTitle, issueTitle, trackerBody } from "../../render/cli/tracker.ts";
import { ghCommand, type Prepared, prefilledLink } from "../../render/github/by-hand.ts";
import { listed, shellWords } from "../../render/words.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import { submissionKinds } from "../../ticket/types/permits.ts";
import { gap, refuse } from "../../ticket/workflow/gaps.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { syncWorktrees } from "../core/update-ticket.ts";

/** What a person must do before a pull request can be opened. */
function stepsBefore({ repo, path, branch }: Worktree, title: string, uncommitted: boolean): string[] {
  return [
    ...(uncommitted
      ? [
          ["git", "-C", path, "add", "--all"],
          ["git", "-C", path, "commit", "--message", title],
        ]
      : []),
    ["git", "-C", repo, "push", "--set-upstream", "origin", branch],
  ].map(shellWords);
}

export const exportTicket = defineOperation({
  name: "export",
  summary: "Prepare an issue or a pull request from the ticket, for a person to submit. Nothing is written there",
  example: "export T-1 pr",
  action: "tracker.prepare",
  input: z.strictObject({
    ticket: ticketName,
    kind: z.enum(submissionKinds).default("issue").describe("what to prepare"),
    repo: z.string().min(1).optional().describe("which of the ticket's repositories"),
    to: z
      .string()
      .regex(/^(?:[\w-]+(?:\.[\w-]+)+\/)?\w[\w.-]*\/[\w.-]+$/, "should be owner/name, or host/owner/name")
      .optional()
      .describe("the target as owner/name; by default the repository's origin"),
  }),
  positional: ["ticket", "kind"],
  verbatim: ["kind", "repo", "to"],
  async handle(context, { ticket: name, kind, repo, to }) {
    const { store, call } = context;
    const ticket = await syncWorktrees(context, name);
    if (ticket.erased !== null) fail({ code: "ticket_erased", ticket: ticket.id });
    const found = await context.workspace(context, "describeChange", { ticket: ticket.id, repo });
    const worktree = ticket.worktrees.find((each) => each.repo === found.repo);
    const change = kind === "pr" ? (worktree ?? refuse(ticket, [gap("worktree")])) : undefined;
    if (change && change.tree === change.baseTree) refuse(ticket, [gap("changed_tree")]);
    const target = (to ?? found.target)?.replace(/^(?=[^/]+\/[^/]+$)/, "github.com/");
    const { subjects = [], files = [] } = change ? found : {};
    // Nothing is asked of GitHub here, so the person judges who may read it.
    const shown = { isPublic: false, files, subjects: subjects.map(await context.redactor()) };
    const [title, body] = [change ? changeTitle(ticket, shown) : issueTitle(ticket, false), trackerBody(ticket, shown)];
    const submission: Prepared = { kind, target, branch: change?.branch, title, body };
    await store.log(ticket.id, call, {
      type: "export.prepared",
      subject: target ?? "unknown",
      result: kind,
      detail: `${title}\n\n${body}`,
    });
    return { submission, before: change === undefined ? [] : stepsBefore(change, title, found.uncommitted) };
  },
  answer({ submission, before }) {
    const { kind, target = null, title, body } = submission;
    const [command, link = null] = [ghCommand(submission), prefilledLink(submission)];
    const next = "A person reads it, and submits it if the target's readers may see it.";
    const where = target ?? "a repository that you name with --to owner/name";
    return {
      json: { export: { kind, target, title, body, before, command, link }, next },
      text: listed(
        [
          `Nothing was submitted. Target: ${kind === "pr" ? "a pull request" : "an issue"} in ${where}\nTitle: ${title}`,
          body,
          `Next: ${next}`,
          [...before, command].join("\n"),
          link && `Or, in place of the last command, open:\n${link}`,
        ],
        "\n\n",
      ),
    };
  },
});

export const operations = [exportTicket];
