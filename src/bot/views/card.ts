import { groupClaims } from "../../render/case-claims.ts";
import { doubtsAbout } from "../../render/cautions.ts";
import type { Ui } from "../../render/slack/en.ts";
import { sourcesOf } from "../../render/sources.ts";
import { listed } from "../../render/words.ts";
import type { PrivateMessage } from "../../slack-api/replier.ts";
import { support } from "../../ticket/claims.ts";
import { currentDraft } from "../../ticket/drafts.ts";
import { messagePermalink } from "../../ticket/identity.ts";
import { quickClosures } from "../../ticket/ledger.ts";
import { evidenceOf, ordinal } from "../../ticket/lookup.ts";
import { attempts } from "../../ticket/sends.ts";
import { reportable, standingVerification } from "../../ticket/standing.ts";
import { rootOf } from "../../ticket/thread.ts";
import type { Claim, ClaimKind, Ticket, TicketHead } from "../../ticket/ticket.ts";
import {
  actions,
  type Block,
  button,
  type Control,
  divider,
  footnote,
  header,
  linked,
  menu,
  notice,
  section,
  warning,
  words,
} from "./blocks.ts";
import { draftBlocks, draftMenu } from "./draft.ts";
import { sendOutcome } from "./send-outcome.ts";

type Options = Readonly<{ canPost: boolean; note: string | undefined; similar: readonly TicketHead[] }>;

// With these, a card of any ticket stays under the 11,000 or so characters at which Slack refuses a message.
const perGroup = 3;
const claimLength = 130;

export const endingOf = (ui: Ui, { closure, status }: Pick<TicketHead, "closure" | "status">): string =>
  closure === null ? ui.status[status] : `${ui.status.closed}: ${ui.ending[closure.as]}`;

export function ticketCard(ui: Ui, ticket: Ticket, { canPost, note, similar }: Options): PrivateMessage {
  if (ticket.erased !== null) return notice(ui.problem({ code: "ticket_erased", ticket: ticket.id }));
  const draft = currentDraft(ticket);
  const lastSend = attempts(ticket).at(-1);
  const unread = ticket.messages.flatMap(({ files }) => files).filter(({ artifact }) => artifact === null);
  return {
    text: `${ticket.id} ${words(ticket.title, 200)} (${ui.status[ticket.status]})`,
    blocks: [
      header(`${ticket.id} ${ticket.title}`),
      footnote(
        listed(
          [
            note,
            `*${endingOf(ui, ticket)}*`,
            ...standing(ui, ticket),
            linked(ticket.permalink, ui.card.messages(ticket.messages.length)),
          ],
          " · ",
        ),
      ),
      section(nextStep(ui, ticket)),
      ...warnings(ui, ticket).map(warning),
      ...claimGroups(ui, ticket),
      ...group(
        ui,
        ui.card.notRead,
        unread,
        ({ name, url }) => linked(url !== null && url.length < 200 ? url : null, words(name, 50)),
        " · ",
      ),
      ...group(
        ui,
        ui.card.similar,
        similar,
        (other) => `*${other.id}* ${words(other.title, 70)} — ${endingOf(ui, other)}`,
      ),
      ...(lastSend === undefined ? [] : sendOutcome(ui, ticket, lastSend).blocks),
      ...(draft === undefined ? [] : [divider, ...draftBlocks(ui, ticket, draft, canPost)]),
      actions(
        button([ui.card.claims(ticket.claims.length), "claims", ticket.id]),
        ...(ticket.live ? [button([ui.card.refresh, "refresh", ticket.id])] : []),
        draft === undefined ? button([ui.draft.start, "draft", ticket.id]) : draftMenu(ui, ticket, draft),
        menu("more", ui.card.more, moreControls(ui, ticket)),
        ticket.status === "closed"
          ? button([ui.card.reopen, "reopen", ticket.id])
          : menu("close", ui.card.closeAs, closeControls(ui, ticket)),
      ),
    ],
  };
}

function standing(ui: Ui, ticket: Ticket): (string | false | null | undefined)[] {
  const { outcome, release } = standingVerification(ticket) ?? {};
  return [
    ticket.closure === null && outcome && ui.ending[outcome],
    release ? ui.card.released(words(release.version, 40)) : outcome === "fixed" && ui.card.notReleased,
    ticket.priority !== "normal" && ui.priority[ticket.priority],
    ticket.promised && ui.card.promised(ticket.promised),
    ticket.trackers.at(-1),
  ];
}

function nextStep({ nextStep: say }: Ui, ticket: Ticket): string {
  const { hold, status, drafts } = ticket;
  const wrong = drafts.find(({ needsCorrection }) => needsCorrection);
  const working = status !== "closed" && standingVerification(ticket) === undefined;
  const detail = hold === null ? working && ticket.nextStep : hold.status === "blocked" ? hold.missing : hold.question;
  return listed(
    [`*${say.heading}:* ${wrong ? say.correct(wrong.id) : say[status]}`, detail && `>${words(detail, 250)}`],
    "\n",
  );
}

function warnings(ui: Ui, ticket: Ticket): string[] {
  return [
    ...(ticket.live && rootOf(ticket)?.deleted !== false ? [ui.problem({ code: "root_deleted" })] : []),
    ...(ticket.channelInfo.archived ? [ui.problem({ code: "channel_archived" })] : []),
    ...(ticket.extractor.startsWith("model_failed") ? [ui.card.modelFailed] : []),
    ...(ticket.complete ? [] : [ui.card.incomplete]),
    // A draft shows these itself.
    ...(currentDraft(ticket) ? [] : doubtsAbout(ticket).map(({ code, about }) => ui.caution[code](about))),
  ];
}

function group<Item>(
  ui: Ui,
  heading: string,
  items: readonly Item[],
  line: (item: Item) => string,
  separator = "\n",
): Block[] {
  const part = items.length > perGroup ? ` (${ui.some(perGroup, items.length)})` : "";
  const title = heading.replace(/^(:\w+: )(.*)/, "$1*$2*");
  return items.length === 0 ? [] : [section(`${title}${part}\n${items.slice(0, perGroup).map(line).join(separator)}`)];
}

/** A claim's id linked to its message, its words, and who said it or what it rests on. */
export function claimQuoter(ui: Ui, ticket: Ticket, length: number): (claim: Claim) => string {
  const sources = sourcesOf(ticket);
  return (claim) => {
    const { id, text, source } = claim;
    const proof = support(ticket, claim)
      .slice(-2)
      .map(({ evidence }) => `${evidence}, ${ui.basis[evidenceOf(ticket, evidence).basis]}`);
    const author =
      source.ts === null ? (source.from ?? ui.form.vias[source.via]) : (sources.get(source.ts)?.message.author ?? "");
    return `>${linked(source.ts && messagePermalink(ticket, source.ts), id)} ${words(text, length)} — ${proof.join("; ") || words(author, 30)}`;
  };
}

function claimGroups(ui: Ui, ticket: Ticket): Block[] {
  const { problem, confirmed, unconfirmed, decisions } = groupClaims(ticket);
  const quote = claimQuoter(ui, ticket, claimLength);
  const ofKind = (kind: ClaimKind): Claim[] => unconfirmed.filter((claim) => claim.kind === kind);
  const groups: [string, readonly Claim[]][] = [
    [ui.card.confirmed, [...confirmed, ...decisions.filter(({ state }) => state === "confirmed")]],
    [ui.card.reported, problem],
    [ui.card.guesses, ofKind("hypothesis")],
    [ui.card.decisions, decisions.filter(({ state }) => state === "open")],
    [ui.card.questions, ofKind("question")],
  ];
  // The most telling few are chosen first, and then put in the order in which they were said.
  const inOrder = (claims: readonly Claim[]): Claim[] => [
    ...claims.slice(0, perGroup).sort((a, b) => ordinal(a.id) - ordinal(b.id)),
    ...claims.slice(perGroup),
  ];
  return groups.flatMap(([heading, claims]) => group(ui, heading, inOrder(claims), quote));
}

function moreControls({ form, card }: Ui, ticket: Ticket): Control[] {
  const { id } = ticket;
  const verification = standingVerification(ticket);
  const working = ticket.status === "closed" ? [] : (["phone", "move", "diagnose", "verify"] as const);
  const names = [
    "note",
    "evidence",
    ...working,
    ...(verification ? (["released"] as const) : []),
    "split",
    "details",
  ] as const;
  return [
    ...names.map((name): Control => [form[name], "form", id, name]),
    ...(verification ? [[form.reviewVerification, "form", id, "reviewVerification", verification.id] as const] : []),
    [card.caseFile, "case", id],
  ];
}

function closeControls(ui: Ui, ticket: Ticket): Control[] {
  const outcome = reportable(ticket)?.outcome;
  return [...(outcome ? [outcome] : []), ...quickClosures].map(
    (as): Control =>
      as === "duplicate" ? [ui.ending[as], "form", ticket.id, as] : [ui.ending[as], "close", ticket.id, as],
  );
}
