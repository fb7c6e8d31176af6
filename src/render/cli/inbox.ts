import type { Clock } from "../../ticket/clock.ts";
import { oneLine } from "../../ticket/text.ts";
import type { ShownRow, Unread } from "../../ticket/turn/inbox.ts";
import { type Reason, type Tray, trays } from "../../ticket/turn/tray.ts";
import { githubLines, submissionJson } from "../github/status.ts";
import { conversationInEnglish } from "../slack/en-conversation.ts";
import { timeSince } from "../slack/times.ts";
import { reasonsInEnglish, traysInEnglish, unreadWarning } from "../step/reasons.ts";
import { grouped, listed } from "../words.ts";
import { jobJson, jobLine } from "./job.ts";

export type InboxView = Readonly<{
  rows: readonly ShownRow[];
  totals: Readonly<Record<Tray, number>>;
  /** Of the trays that were asked for. */
  total: number;
  unread: Unread;
  clock: Clock;
}>;

const say = conversationInEnglish("threadcase");

const handBack = "`threadcase follow T-1 --hand-back` hands one back to the agent.";

/** The commands for a reason, where the next step is not simply to open the ticket. */
const advice: Partial<Record<Reason, string>> = {
  message:
    "`threadcase draft T-1` starts a reply. If none is needed: `threadcase dismiss T-1`, or `threadcase close T-1 answered`.",
  checks_failing: handBack,
  changes_requested: handBack,
  review_comments: handBack,
  pull_request_conflict: handBack,
  merged: "Once one ships, `threadcase released T-1 VERSION` records that and drafts the reply.",
  with_agent: "`threadcase stop T-1` stops one.",
};

function adviceFor(rows: readonly ShownRow[]): string[] {
  const byReason = Object.entries(advice).flatMap(([reason, text]) => {
    const row = rows.find((each) => each.reason === reason);
    return row === undefined || text === undefined ? [] : text.replaceAll("T-1", row.id);
  });
  const isArchive = rows.filter(({ live, status }) => !live && status === "captured").length > 5;
  return [...byReason, ...(isArchive ? ["`threadcase close --imported` closes an imported archive."] : [])];
}

function rowLines(
  { id, title, status, priority, promised, channelInfo, reason, since, line, progress, pullRequests }: ShownRow,
  clock: Clock,
): string[] {
  const statusNotes = [
    reasonsInEnglish[reason],
    timeSince(say, since, clock),
    priority !== "normal" && `${priority} priority`,
    promised && `promised by ${promised}`,
    status,
    channelInfo.name && `#${oneLine(channelInfo.name)}`,
  ];
  const indent = " ".repeat(id.length + 4);
  return [
    `  ${id}  ${listed(statusNotes, " · ")}`,
    `${indent}${title}`,
    ...(line === null ? [] : [`${indent}> ${line.text}${line.more > 0 ? ` (and ${line.more} earlier)` : ""}`]),
    ...(progress === null ? [] : [`${indent}${jobLine(progress, clock)}`]),
    ...(progress?.note ? [`${indent}> ${progress.note}`] : []),
    ...githubLines({ submissions: pullRequests }).map((each) => indent + each),
  ];
}

export function inboxText({ rows, totals, total, unread, clock }: InboxView): string {
  const sections = trays
    .filter((tray) => totals[tray] > 0)
    .map((tray) => {
      const shown = rows.filter((row) => row.tray === tray);
      const hidden = totals[tray] - shown.length;
      const more =
        hidden > 0 && `${grouped(hidden)} not shown: threadcase inbox --tray ${tray} --limit ${totals[tray]}`;
      const lines = [
        ...shown.flatMap((row) => rowLines(row, clock)),
        more && `  ${more}`,
        ...adviceFor(shown).map((hint) => `  ${hint}`),
      ];
      return listed([`${traysInEnglish[tray]} (${grouped(totals[tray])})`, ...lines], "\n");
    });
  return listed(
    [
      total === 0 && (sections.length === 0 ? "Nothing waits for you." : "That tray is empty."),
      ...sections,
      unread.count > 0 && `${unreadWarning(unread)} \`threadcase serve\` polls them while it runs.`,
    ],
    "\n\n",
  );
}

export const inboxJson = ({ rows, totals, total, unread }: InboxView): object => ({
  tickets: rows.map(
    ({ id, key, title, status, tray, reason, turn, since, priority, promised, line, progress, pullRequests }) => ({
      id,
      key,
      title,
      status,
      tray,
      reason,
      turn,
      since,
      priority,
      promised,
      line,
      job: progress && jobJson(progress),
      pull_requests: pullRequests.map(submissionJson),
    }),
  ),
  trays: totals,
  total,
  more: total > rows.length,
  unread: { count: unread.count, tickets: unread.tickets.map((id) => ({ id })) },
});
