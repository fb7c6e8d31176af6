import { type Action, grantFor, grants } from "../../ticket/access/permissions.ts";
import { type Status, statuses } from "../../ticket/types/status.ts";
import { listed } from "../words.ts";
import { columns } from "./columns.ts";

const meanings: Record<Action, readonly [what: string, recorded: string]> = {
  "ticket.read": ["Read tickets", "nothing"],
  "ticket.write": ["Record claims, evidence and moves", "each change"],
  "reply.write": ["Draft a reply, with or without sources", "each revision, its sources"],
  "ticket.review": ["Review someone else's fact or verification", "verdict"],
  "thread.import": ["Capture from a file, or a thread already chosen", "source"],
  "thread.read": ["Read a thread from Slack, in an allowed channel", "source"],
  "repo.work": ["Make a worktree in an allowed repository", "branch, commit"],
  "repo.run": ["Run a command there, inside the wall", "command, exit code, output"],
  "repo.push": ["Push from a run", "the refusal"],
  "code.reproduce": ["Edit in the worktree, only to reproduce", "hash of the files"],
  "code.edit": ["Edit code in the worktree", "hash of the files, verification"],
  "agent.start": ["Start an agent with work", "command, stop, changes outside"],
  "agent.queue": ["Queue a ticket for the policy's agent, or stop it", "instruction, shifts, cost"],
  "tracker.prepare": ["Prepare an issue or a pull request", "target, content"],
  "tracker.read": ["Ask GitHub about the ticket's pull requests", "checks, merged, closed"],
  "tracker.submit": ["Push and open what `submit` lists, once confirmed", "target, content, result"],
  "tracker.write": ["Write to a tracker from a run", "the refusal"],
  "approval.request": ["Ask to deploy or use a client's credentials", "request, rollback plan"],
  "production.change": ["Deploy, or change production", "the refusal"],
  "decision.answer": ["Answer a question put to an owner", "answer"],
  "evidence.vouch": ["Attest, cite an owner or a client, mark released", "who vouched"],
  "ticket.close": ["Close or reopen", "how it ended"],
  "text.redact": ["Remove a secret from every ticket", "which tickets"],
  "ticket.erase": ["Erase a ticket", "the fact of it"],
  "data.keep": ["Back up, dump, prune, or make an eval fixture", "what was pruned"],
  "data.replace": ["Restore a backup over existing tickets", "the fact of it"],
  "policy.change": ["Write the policy with init", "nothing"],
  "worker.admit": ["Add a worker, or revoke its token", "its name"],
  "slack.post": ["Post one draft: the send command, then confirm", "draft, target, sender"],
};

export type PolicyRow = Readonly<{
  action: Action;
  what: string;
  actors: readonly string[];
  door: string | null;
  statuses: readonly Status[];
  recorded: string;
}>;

export const policyRows = (): PolicyRow[] =>
  (Object.keys(grants) as Action[]).map((action) => {
    const { to, through = null, during } = grantFor(action);
    const [what, recorded] = meanings[action];
    return { action, what, actors: to, door: through, statuses: during, recorded };
  });

function when(during: readonly Status[]): string {
  const others = statuses.filter((status) => !during.includes(status));
  if (during.length === 0) return "never";
  return others.length === 0 ? "any" : others.length < during.length ? `not ${others.join(", ")}` : during.join(", ");
}

export const policyTable = (rows: readonly PolicyRow[]): string =>
  columns([
    ["Action", "Meaning", "Who", "Status"],
    ...rows.map(({ action, what, actors, door, statuses: during }) => [
      action,
      what,
      listed([actors.join(", ") || "nobody", door && `(${door} only)`], " "),
      when(during),
    ]),
  ]);
