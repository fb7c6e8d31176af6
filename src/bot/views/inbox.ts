import type { InboxView } from "../../render/cli/inbox.ts";
import type { Ui } from "../../render/slack/en.ts";
import { timeSince } from "../../render/slack/times.ts";
import { listed } from "../../render/words.ts";
import type { PrivateMessage } from "../../slack-api/replies/message.ts";
import type { Clock } from "../../ticket/clock.ts";
import { needsWork } from "../../ticket/github/following.ts";
import { longestLine, type ShownRow } from "../../ticket/turn/inbox.ts";
import { isAboutMessage, type Tray, trays } from "../../ticket/turn/tray.ts";
import type { TicketHead, TicketSummary } from "../../ticket/types/ticket.ts";
import {
  actions,
  type Block,
  button,
  type Control,
  footnote,
  header,
  paged,
  section,
  warning,
  words,
} from "./blocks.ts";
import { jobLine } from "./card/job.ts";
import { pullLine } from "./card/pull-requests.ts";

// A message holds 50 blocks. A row takes up to two, beside the trays' headings, an owner's questions and the foot.
export const rowsPerPage = 15;

export const trayIcons: Record<Tray, string> = {
  needs_you: ":point_right:",
  in_progress: ":hammer_and_wrench:",
  waiting: ":hourglass:",
};

const heading = (text: string, number: number): Block =>
  section(`${text.replace(/^(:\w+: )(.*)/, "$1*$2*")} (${number})`);

const withOpen = (ui: Ui, id: string, text: string): Block => ({
  ...section(text),
  accessory: button([ui.open, "status", id]),
});

function inboxRow(ui: Ui, row: ShownRow, clock: Clock): Block {
  const { id, title, reason, since, line, status, priority, promised, channelInfo, progress, pullRequests } = row;
  // Once the agent is done, its pull request is the news.
  const pull =
    progress === null || progress.state === "ended" ? (pullRequests.find(needsWork) ?? pullRequests[0]) : undefined;
  const work = pull ? pullLine(ui, pull, 40) : progress && jobLine(ui, progress, clock);
  const statusNotes = [
    `*${ui.reason[reason]}*`,
    timeSince(ui, since, clock),
    priority !== "normal" && ui.priority[priority],
    promised && ui.card.promised(promised),
    status === "closed" && ui.status.closed,
    channelInfo.name && `#${words(channelInfo.name, 40)}`,
  ];
  const lines = [
    listed(statusNotes, " · "),
    `*${id}* ${words(title, 120)}`,
    line && `>${words(line.text, longestLine)}${line.more > 0 ? ` _(${ui.inbox.earlier(line.more)})_` : ""}`,
    !isAboutMessage(reason) && work,
  ];
  return withOpen(ui, id, listed(lines, "\n"));
}

/** What one click can do about a row's reason. */
function rowControls(ui: Ui, { id, reason, status, threadVersion }: ShownRow, page: number): Control[] {
  const close: Control = [ui.inbox.close, "close_row", id, threadVersion, page];
  const dismiss = (label: string): Control => [label, "dismiss_row", id, threadVersion, page];
  if (isAboutMessage(reason)) return [...(status === "closed" ? [] : [close]), dismiss(ui.step.dismiss)];
  const byReason: Partial<Record<ShownRow["reason"], Control[]>> = {
    follow_up: [dismiss(ui.step.keepWaiting)],
    checks_failing: [[ui.github.handBack, "fix_checks", id]],
    changes_requested: [[ui.github.handBack, "fix_checks", id]],
    review_comments: [[ui.github.handBack, "fix_checks", id]],
    pull_request_conflict: [[ui.github.handBack, "fix_checks", id]],
    merged: [[ui.form.released.title, "form", id, "released"]],
    with_agent: [[ui.queue.stop, "stop", id]],
  };
  return byReason[reason] ?? [];
}

function trayBlocks(ui: Ui, { rows, totals, clock }: InboxView, tray: Tray, page: number): Block[] {
  const shown = rows.filter((row) => row.tray === tray);
  if (shown.length === 0) return [];
  return [
    heading(`${trayIcons[tray]} ${ui.inbox.tray[tray]}`, totals[tray]),
    ...shown.flatMap((row) => {
      const controls = rowControls(ui, row, page);
      return [inboxRow(ui, row, clock), ...(controls.length > 0 ? [actions(...controls.map(button))] : [])];
    }),
  ];
}

export const pagesOf = ({ total }: InboxView): number => Math.max(1, Math.ceil(total / rowsPerPage));

/** `unchecked` is the warning that tickets may be missing. The inbox is then never said to be empty. */
type Shown = Readonly<{ page: number; onHome: boolean; unchecked: string | undefined }>;

export function inboxBlocks(ui: Ui, view: InboxView, { page, onHome, unchecked }: Shown): Block[] {
  const pages = pagesOf(view);
  const controls: Control[] = [];
  if (page > 1) controls.push([ui.previous, "inbox", page - 1]);
  if (page < pages) controls.push([ui.next, "inbox", page + 1]);
  if (onHome) controls.push([ui.inbox.refresh, "inbox", page, "again"]);
  const totals = trays.map((tray) => view.totals[tray] > 0 && `${ui.inbox.tray[tray]}: ${view.totals[tray]}`);
  const paging = pages > 1 && listed([ui.page(page, pages), ui.inbox.tickets(view.total), ...totals], " · ");
  return [
    header(ui.inbox.title),
    ...(unchecked ? [warning(unchecked)] : view.total === 0 ? [section(ui.inbox.empty)] : []),
    ...trays.flatMap((tray) => trayBlocks(ui, view, tray, page)),
    ...(view.unread.count > 0 ? [warning(ui.inbox.unread(view.unread))] : []),
    footnote(listed([paging, ui.inbox.channelsOnly], "\n")),
    ...(controls.length > 0 ? [actions(...controls.map(button))] : []),
  ];
}

const questionsPerPage = 5;

export function ownerBlocks(ui: Ui, waiting: readonly TicketHead[], page: number): Block[] {
  const { shown, foot } = paged(ui, waiting, questionsPerPage, page, (label, to) => [label, "questions", to]);
  const rows = shown.map(({ id, title, hold }) => ({
    ...section(
      `*${id}* ${words(title, 120)}\n>${words(hold?.status === "needs_owner_decision" ? hold.question : "", 400)}`,
    ),
    accessory: button([ui.inbox.answer, "answer", id]),
  }));
  return rows.length === 0 ? [] : [heading(ui.inbox.questions, waiting.length), ...rows, ...foot];
}

/** One line that leads to a ticket's card. */
export const ticketLine = (ui: Ui, { id, title }: TicketSummary): PrivateMessage => ({
  text: id,
  blocks: [withOpen(ui, id, `*${id}* ${words(title, 120)}`)],
});

export const ticketListing = (ui: Ui, tickets: readonly TicketSummary[], more: boolean): PrivateMessage => ({
  text: ui.inbox.tickets(tickets.length),
  blocks: [
    ...tickets.map(({ id, title, status }) => withOpen(ui, id, `*${id}* ${words(title, 120)}\n${ui.status[status]}`)),
    ...(more ? [footnote(ui.inbox.more)] : []),
  ],
});
