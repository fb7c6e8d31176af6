import { fail, problemIn } from "../../errors.ts";
import { plainOutput } from "../../intake/log-file.ts";
import { handBackInstruction } from "../../render/github/hand-back.ts";
import { hasForeignHead, needsWork, type PullRequest, pullRequestsOf } from "../../ticket/github/following.ts";
import { markRemarks, openRemarks } from "../../ticket/github/remarks.ts";
import { trackerIdOf } from "../../ticket/github/submission.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { demand } from "../../ticket/workflow/gaps.ts";
import { openGaps } from "../../ticket/workflow/status.ts";
import { remoteTip } from "../../worktree/branch/remote.ts";
import type { Context } from "../core/context.ts";
import { asPerson, authorised } from "../core/operation.ts";
import type { Done } from "../core/update-ticket.ts";
import { checkAgentAvailable, handOver } from "../queue/hand-over.ts";
import { repositoryHere } from "../team/clones.ts";
import { readerFor, signedInGit } from "./connect.ts";
import { baseTipOf } from "./destination.ts";
import { followTicket } from "./follow.ts";

const mostChecksRead = 5;

/** Queues the ticket for the agent, with all that its pull request asks for. The change goes out only after a new preview. */
export const handBack = (context: Context, name: string): Promise<Done> =>
  authorised(context, "agent.queue", name, async () => {
    const ticket = await followTicket(context, name);
    demand(ticket, openGaps(ticket));
    const pull = pullRequestsOf(ticket).find(needsWork) ?? fail({ code: "no_failing_checks", ticket: ticket.id });
    checkAgentAvailable(context, ticket);
    await asPerson(context, "agent.queue", `follow ${ticket.id} --hand-back`);
    const subject = trackerIdOf(pull.target, pull.opened);
    const remarks = openRemarks(pull.progress);
    const [failures, commits] = await Promise.all([failuresOf(context, pull), commitsToMerge(context, ticket, pull)]);
    const instruction = handBackInstruction({ name: subject, url: pull.opened.url, remarks, failures, ...commits });
    const event = { type: "pull_request.handed_back", subject } as const;
    return handOver(context, ticket.id, { repo: pull.push.repo, instruction }, (queued) =>
      markRemarks(queued, pull.id, remarks, "handed", event),
    );
  });

async function failuresOf(context: Context, { target, progress }: PullRequest) {
  const [github, redact] = await Promise.all([readerFor(context, target), context.redactor()]);
  // A secret can span lines, so they are redacted together.
  const clean = (lines: readonly string[]): string[] =>
    redact(plainOutput(lines.join("\n")))
      .split("\n")
      .filter(Boolean);
  const read = progress.failed.map(async (check, at) => {
    const { annotations = [], log = [] } = at < mostChecksRead ? await github.detailsOf(check) : {};
    return { ...check, annotations: clean(annotations), log: clean(log) };
  });
  return Promise.all(read);
}

/** The agent has no keys, so they are fetched for it. If that fails, it is given the branch as it was last fetched. */
async function commitsToMerge(context: Context, ticket: Ticket, pull: PullRequest) {
  const { push, target, progress } = pull;
  const git = signedInGit(context);
  const unfetched = (error: unknown): undefined => {
    if (problemIn(error) === undefined) throw error;
  };
  const repo = await repositoryHere(context, ticket, push.repo).catch(() => push.repo);
  const base =
    progress.conflict &&
    ((await baseTipOf(context, { ...push, repo, target }).catch(unfetched)) ?? `origin/${push.base}`);
  const others = hasForeignHead(pull) ? await remoteTip(git, repo, push.branch).catch(unfetched) : undefined;
  return { base: base || undefined, others: others === pull.commit ? undefined : others };
}
