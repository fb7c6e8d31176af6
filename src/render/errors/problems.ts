import { type Problem, problemIn } from "../../errors.ts";
import { type Action, isForPeople } from "../../ticket/access/permissions.ts";
import { maxDraftLength } from "../../ticket/reply/drafts.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { Actor } from "../../ticket/types/actor.ts";
import { columns } from "../cli/columns.ts";
import { githubProblemsInEnglish } from "../github/problems.ts";
import { blockedText, wallRemedies } from "../ledger/wall.ts";
import { teamProblemsInEnglish } from "../team/problems.ts";
import { count, grouped } from "../words.ts";
import { describeGaps, type Missing, missingLines } from "./gaps.ts";
import { modelFailureText } from "./model-failures.ts";
import { describeUnbacked } from "./unbacked.ts";

/** What the workspace calls `/ticket`, and the command that the reader uses where both doors offer one. */
type Commands = Readonly<{ slash: string; own: string }>;

const atTerminal = (slash = "/ticket"): Commands => ({ slash, own: "threadcase" });
export const inSlack = (slash: string): Commands => ({ slash, own: slash });

type Wordings = {
  [Code in Problem["code"]]: (problem: Extract<Problem, { code: Code }>, commands: Commands) => string;
};

const sendAgain = (slash: string, ticket: string): string => `Type \`${slash} send ${ticket}\` again`;

// Each names the cause, then the way out.
const wordings: Wordings = {
  ...githubProblemsInEnglish,
  ...teamProblemsInEnglish,
  bad_usage: ({ reason }) => reason,
  bad_settings: ({ reason }) => `${reason}.`,
  bad_source: ({ source, reason }) => `Cannot capture ${shorten(oneLine(source), 300)}: ${reason}.`,
  choose_thread: ({ choices, total }) =>
    [
      "There are several threads in it. Choose one with --thread TS, or take all that have replies with --all.",
      columns(
        choices.map(({ channel, ts, replies, opening }) => [
          ts,
          `#${channel}`,
          count(replies, "reply", "replies"),
          opening,
        ]),
      ),
      ...(total > choices.length ? ["There are more. Narrow the list with --channel NAME."] : []),
    ].join("\n"),
  ticket_not_found: ({ name }, { own }) =>
    `There is no ticket "${shorten(oneLine(name), 80)}". \`${own} list\` shows the ones there are.`,
  no_current_ticket: (_, { own }) =>
    `You have not worked on a ticket yet. Name one, as in \`${own} status T-1\`, or use "Capture as ticket" on a message.`,
  not_permitted: ({ actor, action }, { slash }) => notPermitted(actor, action, slash),
  channel_not_allowed: ({ channel }) =>
    `The policy does not allow channel ${channel}. Add its id under \`channels\` in policy.yml, in Threadcase's data folder.`,
  storage_busy: () =>
    "Another program has held the database for 30 seconds, so nothing was saved. Close it and try again.",
  interrupted: () => "It was interrupted. With --out, the trials that had ended are saved there.",
  disk_full: () => "The disk is full or cannot be written, so this was not saved. Free some space and try again.",
  storage_damaged: () =>
    "threadcase.db is corrupt, and was left untouched. Bring a backup back with `threadcase restore FOLDER`. " +
    "Without one, SQLite's `.recover` on a copy may save most of it.",
  already_serving: ({ home }) =>
    `Another Threadcase is already serving from ${home}. Two would split Slack's clicks between them. Stop that one first.`,
  storage_in_use: () =>
    "The data folder is in use, so nothing was restored. Stop `serve`, `work` and any agent's MCP server first.",
  bad_backup: ({ path, reason }) => `Cannot use ${path} as a backup: ${reason}.`,
  storage_unusable: ({ path, reason }) =>
    reason === "newer"
      ? `${path} was written by a newer Threadcase and was left untouched. Upgrade Threadcase, and restart it if it is running.`
      : `${path} cannot be opened (${reason}). Check THREADCASE_HOME and the folder's permissions, or restore a backup.`,
  draft_too_long: ({ length }) =>
    `The reply is ${count(length, "character")} long as Slack counts them (& is 5, < and > are 4 each). Shorten it to ${grouped(maxDraftLength)}.`,
  draft_empty: () => "The reply is empty. Write something first.",
  no_model: () => "This needs a model. Add one to policy.yml, such as `model: { command: claude }`. See docs/model.md.",
  model_failed: ({ failure }) =>
    `The model's draft was not used: ${modelFailureText(failure)}. The draft is as it was.`,
  unproven_fix: ({ ticket }) =>
    `The draft says that the problem is fixed, and ${ticket} holds no proof: a failure before, a pass after, and what was not tested. ` +
    `Say only what is known so far.`,
  unrecorded_release: ({ ticket }) =>
    `The draft says that a change is released, and ${ticket} records no release. Leave that out, or ask a person to run \`threadcase released ${ticket} VERSION\`.`,
  unconfirmed_by_client: ({ ticket }) =>
    `The draft says that the client has seen it work, and ${ticket} holds no such word from them. Ask them in the draft instead.`,
  undecided_promise: ({ ticket }) =>
    `The draft promises something while ${ticket} waits for an owner's decision. Say only that a decision is pending, and that we will write again.`,
  gate_unmet: ({ ticket, gaps }) =>
    [`Refused. ${ticket} still needs:`, ...missingLines(describeGaps(ticket, gaps))].join("\n"),
  not_on_ticket: ({ ticket, name }) =>
    `${ticket} has no ${shorten(oneLine(name), 80)}. Ids count within one ticket; \`threadcase show ${ticket} --json\` lists them all.`,
  tracker_taken: ({ tracker, ticket }) =>
    `${tracker} is linked to ${ticket}. Take it off with \`threadcase link ${ticket} ${tracker} --remove\` first.`,
  ticket_erased: ({ ticket }) =>
    `${ticket} was erased, and stays so. If its thread needs a ticket again, use "Capture as ticket" in Slack.`,
  removal_unfinished: ({ left }) =>
    left === "log"
      ? "NOT FINISHED: it is gone from the tickets, but still in threadcase.db-wal, which another program is reading. " +
        "Close that program and run the same command again."
      : "NOT FINISHED: it is gone from the tickets, but a file in the artifacts folder could not be removed. " +
        "Mend that folder's permissions and run the same command again.",
  question_changed: () => "This question has changed, or is already answered. Open your Threadcase Home again.",
  not_confirmed: () => "Not confirmed, so nothing was done.",
  repo_not_allowed: ({ path }) =>
    `${path} is not an allowed repository. A person can add it under \`repositories\` in policy.yml, or to THREADCASE_REPOS.`,
  bad_repository: ({ path, reason }) => `Cannot work in ${path}: ${reason}.`,
  bad_file: ({ path, reason }) =>
    `Cannot keep ${path} as evidence: ${reason}. Give the part that matters as a text file, or describe it in words.`,
  ticket_held: ({ ticket }) =>
    `Another agent holds ${ticket}. Wait for it, or have a person end it with \`threadcase stop ${ticket}\`, or with Ctrl+C where \`threadcase work\` runs. Reading the ticket still works.`,
  outside_shift: () =>
    "You were started for one ticket, and only until your shift on it ends. This reaches further, so leave it to a person.",
  private_file: ({ path }) =>
    `${path} is closed to this agent, as the data folder and credentials are to all. For a ticket, use \`show\` or \`evidence show\`.`,
  walled_in: ({ evidence, ...blocked }) =>
    `${evidence} is inconclusive, so nothing was verified. ${blockedText(blocked)}`,
  others_hold_value: ({ ticket, others }) =>
    `The value is removed from ${ticket}, and is STILL IN ${count(others, "other ticket")}. Only a person may change those: ` +
    `run \`threadcase redact ${ticket}\` at a terminal, and paste the value there.`,
  no_isolation: ({ obstacle, detail }) =>
    `No wall can be made on this machine, so nothing was run. ${wallRemedies[obstacle](detail)}. ` +
    "Or, to let agents and runs do whatever your user can, put `run: { isolation: off }` in policy.yml.",
  no_agent: () =>
    "The policy names no agent, so nothing was queued. Add `agent: { command: claude }` (or codex, or a shell command) " +
    "to policy.yml, and restart Threadcase.",
  no_repository: () =>
    "The policy allows no repository for the agent to work in. Add one under `repositories` in policy.yml, and restart Threadcase.",
  over_budget: ({ ticket }) =>
    `${ticket} has used up its budget, so nothing was queued. Raise \`agent.budget.ticket\` in policy.yml, and restart Threadcase.`,
  agents_question_changed: ({ ticket }) =>
    `What the agent asks on ${ticket} has changed meanwhile, so your words were not passed on. Look at the ticket, and give them again if they still fit.`,
  job_running: ({ ticket }, { own }) =>
    `The agent is working on ${ticket} already. To give it a new instruction, stop it first with \`${own} stop ${ticket}\`.`,
  no_job: ({ ticket }) => `${ticket} is not in the queue, and no agent from the queue is working on it.`,
  instruction_needed: ({ ticket }) =>
    `${ticket} has its outcome already. Add an instruction that says what else the agent should do.`,
  direct_message: () =>
    "Threadcase cannot read direct messages. Forward the message to a channel that it is in, and capture it there.",
  not_in_channel: () =>
    "Threadcase is not in this channel, so it cannot read or answer the thread. " +
    "Invite it with `/invite @Threadcase` (everyone in the channel sees that), then try again.",
  channel_archived: () =>
    "The channel is archived, so nothing can be posted in it. Unarchive it, or copy the draft and reply elsewhere.",
  root_deleted: () =>
    "The thread's first message was deleted, and Slack would show a reply to the whole channel. Capture another thread, or reply by hand.",
  rate_limited: ({ seconds }) =>
    `Slack's rate limit was reached, and nothing was changed. Try again in ${count(seconds, "second")}.`,
  missing_scope: ({ scope }) =>
    `The Slack app lacks ${scope}. Add it under OAuth & Permissions, reinstall the app, and try again.`,
  slack_refused: ({ error }) =>
    /auth|token|account/.test(error)
      ? `Slack rejected the token (${error}). Copy the current one from the app's settings, and start Threadcase again.`
      : `Slack refused the request (${error}). Check the channel's settings and the app's permissions, then try again.`,
  socket_blocked: ({ host }) =>
    `Slack accepts the app token, but its socket at ${host} did not open, so no click would arrive. ` +
    "Have the firewall or the proxy allow WebSockets to that host, set HTTPS_PROXY if this network needs one, or use HTTP (see docs/slack.md).",
  slack_unreachable: () => "Slack did not answer, and nothing was changed. Check the connection and try again.",
  draft_only: () =>
    "Threadcase is running draft-only: the Slack app has no `chat:write` scope, so it cannot post. " +
    "Copy the draft and reply yourself, or add the scope, reinstall the app and restart Threadcase.",
  not_live: ({ ticket }) =>
    `${ticket} was imported from a file, so Threadcase has not seen its thread in Slack. Use "Capture as ticket" on that thread first.`,
  unbacked: ({ ticket, faults }) =>
    [
      "The reply was not saved. Mend all of these, and call again:",
      ...describeUnbacked(ticket, faults).map(({ message }) => `- ${message}`),
    ].join("\n"),
  look_overtaken: ({ ticket }) =>
    `A person has taken ${ticket} in hand, or its thread has moved on, so nothing was saved. Stop here.`,
  no_answer: ({ ticket }) =>
    `${ticket} holds no cause or remedy of ours to reuse, and no sent answer whose sources all stood. Read it, and write the reply in your own words.`,
  reuse_needs_person: ({ ticket }) =>
    `The answer of ${ticket} was written in another thread or in a private channel, so only a person may reuse it, ` +
    "at a terminal or on the card in Slack.",
  no_draft: ({ ticket }, { own }) => `${ticket} has no draft. Make one with \`${own} draft ${ticket}\`.`,
  unseen_messages: ({ ticket }) =>
    `${ticket} has a message that you had not seen, so nothing was done. Read it, and try again if it changes nothing.`,
  already_sent: ({ ticket }, { own }) => `The reply was already sent. Start another with \`${own} draft ${ticket}\`.`,
  send_in_progress: ({ ticket }, { slash }) =>
    `A reply on ${ticket} is being sent right now. See how it went with \`${slash} status ${ticket}\`.`,
  send_unknown: ({ ticket }, { slash }) =>
    `It is unknown whether the last reply on ${ticket} reached Slack, so nothing more is sent. ` +
    `Look at the thread, then settle it in \`${slash} status ${ticket}\`.`,
  answer_missing: () =>
    "The reply still holds the place for your answer, or for a name that was left out, so nothing was sent. Fill it in, or delete it.",
  confirmation_invalid: (_, { slash }) =>
    `This confirmation was already used, or is not yours. It sent nothing now. Type \`${slash} send\` for a new one.`,
  confirmation_expired: ({ ticket }, { slash }) =>
    `This confirmation has expired, so nothing was sent. ${sendAgain(slash, ticket)}; your wording is kept.`,
  draft_changed: ({ ticket }, { slash }) =>
    `The draft changed after this dialog opened, so nothing was sent. Close this dialog: your wording is kept. ${sendAgain(slash, ticket)}.`,
  thread_changed: ({ ticket }, { slash }) =>
    `The thread changed after the dialog opened, so nothing was sent. ${sendAgain(slash, ticket)} to see what is new; your wording is kept.`,
};

const instead = (slash: string): Partial<Record<Action, string>> => ({
  "slack.post": `Nothing was sent, and nothing here can send. Leave the reply as a draft. An operator types \`${slash} send\` in Slack and confirms.`,
  "ticket.close":
    "Only a person may do this (ticket.close), at an interactive terminal or in Slack. Through a pipe or inside a coding " +
    "agent, the caller is an agent. Ask the operator.",
  "data.replace":
    "The data folder holds tickets, and only a person at a terminal may replace them. Or restore into a new folder, named by THREADCASE_HOME.",
  "repo.push": "A run may not push. `threadcase export TICKET pr` prepares the push and the pull request for a person.",
  "tracker.write":
    "A run may not write to a tracker. `threadcase export TICKET pr` (or `issue`) prepares it for a person.",
  "tracker.submit": `Nothing went to GitHub: only a person may submit, with \`${slash} pr\` in Slack or \`threadcase submit\` at an interactive terminal. Leave the change in the worktree, and tell the operator.`,
  "production.change":
    "Threadcase does not deploy or change production. Ask the owner: `threadcase request TICKET deploy --change TEXT --check TEXT --rollback TEXT`.",
});

function notPermitted({ role, id }: Pick<Actor, "role" | "id">, action: Action, slash: string): string {
  if (role === "reader")
    return `A first look is read-only, and may not do this (${action}). Draft the reply with \`answer\`, and say in --decide what else is needed.`;
  if (role === "verifier" && !isForPeople(action))
    return (
      `A verifier only reads, runs and reviews, and may not do this (${action}). ` +
      `Say what is wrong with \`threadcase review TICKET V1 --reject REASON\`.`
    );
  if (role !== "stranger") {
    return (
      instead(slash)[action] ??
      `Only a person may do this (${action}), at an interactive terminal or in Slack. ` +
        `Through a pipe or inside a coding agent, the caller is an agent. Ask the operator.`
    );
  }
  return (
    `You are not a Threadcase operator, so nothing was done. Your user id is ${id}. ` +
    `Whoever runs Threadcase can add it under \`operators\` in policy.yml, or to THREADCASE_OPERATORS, and restart it.`
  );
}

export function describeProblem(problem: Problem, commands = atTerminal()): string {
  const word = wordings[problem.code] as (problem: Problem, commands: Commands) => string;
  return word(problem, commands);
}

function missingIn(problem: Problem): Missing[] {
  if (problem.code === "unbacked") return describeUnbacked(problem.ticket, problem.faults);
  return problem.code === "gate_unmet" ? describeGaps(problem.ticket, problem.gaps) : [];
}

export type Failure = Readonly<{ code: string; message: string; missing: readonly Missing[] }>;

/** Anything that was thrown, as the command line and MCP report it. The stack of a fault is for standard error alone. */
export function failureOf(error: unknown, slash: string): Failure {
  const problem = problemIn(error);
  if (problem !== undefined) {
    const missing = missingIn(problem);
    return { code: problem.code, message: describeProblem(problem, atTerminal(slash)), missing };
  }
  const cause = error instanceof Error ? error.message : error;
  return { code: "unexpected", message: `Something unexpected went wrong: ${cause}`, missing: [] };
}
