import type { Ui } from "../../../render/slack/en.ts";
import type { Ticket } from "../../../ticket/types/ticket.ts";
import { actions, type Block, button, type Control, menu, primary } from "../blocks.ts";
import { fitsIn, type News, roomInMessage } from "../news.ts";
import { formControl } from "./form-controls.ts";
import type { Next } from "./next.ts";

const mostButtons = 3;

/** The next step, at most three more buttons, and one menu. An open ticket can always be finished. */
export function cardControls(ui: Ui, ticket: Ticket, next: Next, news: News): Block {
  const { id } = ticket;
  const isOpen = ticket.closure === null;
  const readAll: Control | false = !fitsIn(roomInMessage, news) && [ui.news.readAll, "news", id, news.since];
  const finish: Control[] = isOpen && next.primary?.[1] !== "finish" ? [[ui.finish.button, "finish", id]] : [];
  const byValue = new Map(
    [next.primary, readAll, ...next.others].flatMap((each) => (each ? [[`${each.slice(1)}`, each]] : [])),
  );
  // Slack refuses a message with two buttons that do the same.
  const others = [...byValue.values()].slice(next.primary ? 1 : 0).filter(([, name]) => name !== "finish");
  const room = mostButtons - finish.length;

  const usual: (Control | false)[] = [
    [ui.card.claims, "claims", id],
    formControl(ui, ticket, "note"),
    isOpen && formControl(ui, ticket, "wait"),

    formControl(ui, ticket, "details"),
    ticket.live && [ui.card.refresh, "refresh", id],
    [ui.card.record, "record", id],
  ];
  const rest = usual.flatMap((each) => (each && !byValue.has(`${each.slice(1)}`) ? [each] : []));
  return actions(
    ...(next.primary ? [primary(next.primary)] : []),
    ...[...others.slice(0, room), ...finish].map(button),
    menu("more", ui.card.more, [...others.slice(room, room + 2), ...rest]),
  );
}
