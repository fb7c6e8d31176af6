import type { Ui } from "../../render/slack/en.ts";
import { listed } from "../../render/words.ts";
import type { PrivateMessage } from "../../slack-api/replier.ts";
import { type InboxItem, trayOf, trays } from "../../ticket/inbox.ts";
import { priorities } from "../../ticket/ledger.ts";
import type { TicketHead, TicketSummary } from "../../ticket/ticket.ts";
import { type Block, button, type Control, footnote, header, paged, section, words } from "./blocks.ts";

const rowsPerPage = 20;

const heading = (text: string, number: number): Block =>
  section(`${text.replace(/^(:\w+: )(.*)/, "$1*$2*")} (${number})`);

const row = (ui: Ui, { id, title }: Pick<TicketHead, "id" | "title">, detail: string): Block => ({
  ...section(`*${id}* ${words(title, 120)}\n${detail}`),
  accessory: button([ui.open, "status", id]),
});

export function inboxBlocks(
  ui: Ui,
  items: readonly InboxItem[],
  { today, page, onHome }: { today: string; page: number; onHome: boolean },
): Block[] {
  const sorted = items
    .map((item) => ({ item, tray: trayOf(item, today) }))
    .sort(
      (a, b) =>
        trays.indexOf(a.tray) - trays.indexOf(b.tray) ||
        priorities.indexOf(b.item.priority) - priorities.indexOf(a.item.priority),
    );
  const refresh: Control[] = onHome ? [[ui.inbox.refresh, "inbox", page, "again"]] : [];
  const { shown, foot } = paged(ui, sorted, rowsPerPage, page, (label, to) => [label, "inbox", to], ...refresh);
  const rows = shown.flatMap(({ item, tray }, at) => {
    const { status, priority, promised, channelInfo } = item;
    const detail = [
      ui.status[status],
      channelInfo.name && `#${words(channelInfo.name, 40)}`,
      priority !== "normal" && ui.priority[priority],
      promised && ui.card.promised(promised),
    ];
    const opens = shown[at - 1]?.tray !== tray;
    return [
      ...(opens ? [heading(ui.inbox.tray[tray], sorted.filter((each) => each.tray === tray).length)] : []),
      row(ui, item, listed(detail, " · ")),
    ];
  });
  return [header(ui.inbox.title), ...(rows.length > 0 ? rows : [section(ui.inbox.empty)]), ...foot];
}

export function ownerBlocks(ui: Ui, waiting: readonly TicketHead[]): Block[] {
  const rows = waiting.map(({ id, title, hold }) => ({
    ...section(
      `*${id}* ${words(title, 120)}\n>${words(hold?.status === "needs_owner_decision" ? hold.question : "", 400)}`,
    ),
    accessory: button([ui.inbox.answer, "answer", id]),
  }));
  return rows.length === 0 ? [] : [heading(ui.inbox.questions, rows.length), ...rows];
}

export const ticketListing = (ui: Ui, tickets: readonly TicketSummary[], more: boolean): PrivateMessage => ({
  text: ui.inbox.tickets(tickets.length),
  blocks: [
    ...tickets.map((ticket) => row(ui, ticket, ui.status[ticket.status])),
    ...(more ? [footnote(ui.inbox.more)] : []),
  ],
});
