// "Everything else": what the card has no room for, and the forms that are seldom needed.

import type { Ui } from "../../../render/slack/en.ts";
import { listed } from "../../../render/words.ts";
import type { PrivateMessage } from "../../../slack-api/replies/message.ts";
import { answersFromOwners } from "../../../ticket/claims/owner-decisions.ts";
import { currentVerification } from "../../../ticket/proof/current-verification.ts";
import { isWithAgent } from "../../../ticket/queue/job.ts";
import { briefOf } from "../../../ticket/reading/brief.ts";
import type { Similar } from "../../../ticket/search/match.ts";
import { imagesOf, wasRead } from "../../../ticket/thread/attachments.ts";
import type { Ticket } from "../../../ticket/types/ticket.ts";
import { actions, type Block, button, type Control, header, linked, section, sections, words } from "../blocks.ts";
import { briefBlocks } from "../conversation.ts";
import { similarBlocks } from "../matches.ts";
import { statusText } from "./card.ts";
import { formControl } from "./form-controls.ts";
import type { Related } from "./options.ts";
import { checkBlocks } from "./proof.ts";

type Around = Readonly<{ similar: readonly Similar[]; related: readonly Related[]; hasAgent: boolean }>;

const filesShown = 8;

export function recordPage(ui: Ui, ticket: Ticket, { similar, related, hasAgent }: Around): PrivateMessage {
  const { id, closure } = ticket;
  const isVerified = currentVerification(ticket) !== undefined;
  const controls: (Control | false)[] = [
    hasAgent && closure === null && !isWithAgent(ticket.job) && [ui.queue.instruct, "form", id, "handOver"],
    ...(["evidence", "split"] as const).map((name) => formControl(ui, ticket, name)),
    ...(["released", "clientSaid", "reviewVerification"] as const).map(
      (name) => isVerified && formControl(ui, ticket, name),
    ),
    answersFromOwners(ticket).length > 0 && [ui.owner.all, "answers", id],
    [ui.card.caseFile, "case", id],
    [ui.back, "status", id],
  ];
  return {
    text: id,
    blocks: [
      header(`${id} ${ticket.title}`),
      ...briefBlocks(ui, ticket, briefOf(ticket), ["problem", "errors", "environment", "tried"]),
      ...sections([
        closure?.version ? `>*${ui.card.version}:* ${words(closure.version, 100)}` : "",
        closure?.cause ? `>*${ui.proof.cause}:* ${words(closure.cause, 500)}` : "",
      ]),
      ...checkBlocks(ui, ticket),
      ...attachments(ui, ticket),
      ...related.map((other) => ({
        ...section(`${ui.related[other.type]} *${other.id}* ${words(other.title, 70)} — ${statusText(ui, other)}`),
        accessory: button([`${ui.open} ${other.id}`, "status", other.id]),
      })),
      ...similarBlocks(ui, id, similar),
      actions(...controls.flatMap((control) => (control ? [button(control)] : []))),
    ],
  };
}

/** The images that were kept, and the files that nobody has read. */
function attachments(ui: Ui, ticket: Ticket): Block[] {
  const unread = ticket.messages.flatMap(({ files }) => files).filter((file) => !wasRead(file));
  const line = (label: string, names: readonly string[]): string => {
    const more = names.length > filesShown && ui.card.andMore(names.length - filesShown);
    return names.length === 0 ? "" : `${label}: ${listed([...names.slice(0, filesShown), more], " · ")}`;
  };
  return sections([
    line(
      ui.card.images,
      imagesOf(ticket).map(({ name }) => words(name, 50)),
    ),
    line(
      ui.card.notRead,
      unread.map(({ name, url }) => linked(url !== null && url.length < 200 ? url : null, words(name, 50))),
    ),
  ]);
}
