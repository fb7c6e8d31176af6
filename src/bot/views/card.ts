import { draftWarnings } from "../../render/draft.ts";
import { nextStep } from "../../render/next-step.ts";
import { describeProblem } from "../../render/problems.ts";
import { sourcesOf } from "../../render/sources.ts";
import { count, listed } from "../../render/words.ts";
import type { PrivateMessage } from "../../slack-api/replier.ts";
import { currentDraft, latestRevision } from "../../ticket/drafts.ts";
import { messagePermalink } from "../../ticket/identity.ts";
import { attempts } from "../../ticket/sends.ts";
import { rootOf, stands } from "../../ticket/thread.ts";
import type { Claim, ClaimKind, Draft, Ticket } from "../../ticket/ticket.ts";
import {
  actions,
  type Block,
  button,
  divider,
  escaped,
  footnote,
  header,
  linked,
  section,
  warning,
  words,
} from "./blocks.ts";
import { sendOutcome } from "./send-outcome.ts";

type Options = Readonly<{ canPost: boolean; note?: string }>;

const open =
  (...kinds: ClaimKind[]) =>
  (claim: Claim) =>
    claim.state === "open" && kinds.includes(claim.kind);

const groups: readonly (readonly [string, (claim: Claim) => boolean])[] = [
  ["Confirmed", ({ state }) => state === "confirmed"],
  ["Reported, not checked", open("symptom", "expected", "repro", "environment", "correction")],
  ["Guesses", open("hypothesis")],
  ["Decisions, not confirmed by their owner", open("decision")],
  ["Open questions", open("question")],
];
// With these, a card of any ticket stays under the 11,000 or so characters at which Slack refuses a message.
const claimsPerGroup = 4;
const claimLength = 140;

export function ticketCard(ticket: Ticket, options: Options): PrivateMessage {
  const draft = currentDraft(ticket);
  const lastSend = attempts(ticket).at(-1);
  const files = ticket.messages.flatMap((message) => message.files).filter(({ artifact }) => artifact === null).length;
  const summary = [
    options.note,
    `Status: *${ticket.status}*`,
    linked(ticket.permalink, count(ticket.messages.length, "message")),
    count(ticket.claims.filter(stands).length, "claim"),
    files > 0 && `${count(files, "file")} not read`,
  ];
  return {
    text: `${ticket.id} ${words(ticket.title, 200)} (${ticket.status})`,
    blocks: [
      header(`${ticket.id} ${ticket.title}`),
      footnote(listed(summary, " · ")),
      ...threadWarnings(ticket).map(warning),
      ...claimGroups(ticket),
      section(`*Next*\n${escaped(nextStep(ticket), 700)}`),
      ...(lastSend === undefined ? [] : sendOutcome(ticket, lastSend).blocks),
      ...(draft === undefined ? [] : [divider, ...draftBlocks(ticket, draft, options)]),
      actions(
        ...(ticket.live ? [button("refresh_ticket", "Read thread again", ticket.id)] : []),
        button("show_draft", draft === undefined ? "New draft" : "Show draft only", ticket.id),
      ),
    ],
  };
}

export function draftCard(ticket: Ticket, draft: Draft, options: Options): PrivateMessage {
  const written = latestRevision(draft).origin === "written";
  return {
    text: `Draft ${draft.id} for ${ticket.id}`,
    blocks: [
      header(`${ticket.id} ${ticket.title}`),
      ...draftBlocks(ticket, draft, options),
      actions(
        button("show_status", "Show ticket", ticket.id),
        ...(written ? [button("rebuild_draft", "Rebuild from the ticket", ticket.id)] : []),
      ),
    ],
  };
}

function threadWarnings(ticket: Ticket): string[] {
  return [
    ...(ticket.live && rootOf(ticket)?.deleted !== false ? [describeProblem({ code: "root_deleted" }, "slack")] : []),
    ...(ticket.channelInfo.archived ? [describeProblem({ code: "channel_archived" }, "slack")] : []),
    ...(ticket.extractor.startsWith("model_failed")
      ? ["The model failed, so the built-in extractor proposed these claims."]
      : []),
    ...(ticket.complete ? [] : ["This is not the whole thread: some of its messages could not be read."]),
  ];
}

function claimGroups(ticket: Ticket): Block[] {
  const sources = sourcesOf(ticket);
  const line = ({ id, text, source, addedBy }: Claim): string => {
    const author = source.ts === null ? (source.from ?? addedBy) : (sources.get(source.ts)?.message.author ?? "");
    return `>${linked(source.ts && messagePermalink(ticket, source.ts), id)} ${words(text, claimLength)} — ${words(author, 30)}`;
  };
  return groups.flatMap(([heading, belongs]) => {
    const claims = ticket.claims.filter(belongs);
    const more = claims.length > claimsPerGroup ? ` (${claimsPerGroup} of ${claims.length})` : "";
    return claims.length === 0
      ? []
      : section([`*${heading}*${more}`, ...claims.slice(0, claimsPerGroup).map(line)].join("\n"));
  });
}

function draftBlocks(ticket: Ticket, draft: Draft, { canPost }: Options): Block[] {
  const { text, backing } = latestRevision(draft);
  const way = !canPost
    ? "Threadcase is running draft-only (no `chat:write` scope): copy the text and reply yourself."
    : ticket.live
      ? `Nothing is posted until you type \`/ticket send ${ticket.id}\` and confirm. You can edit it there.`
      : describeProblem({ code: "not_live", ticket: ticket.id }, "slack");
  return [
    footnote(
      listed(
        [
          `*Draft ${draft.id}*`,
          draft.kind,
          "not sent",
          backing.length > 0 && `rests on ${words(backing.join(", "), 200)}`,
        ],
        " · ",
      ),
    ),
    section(escaped(text, 3000)),
    ...draftWarnings(ticket, draft).map(warning),
    footnote(way),
  ];
}
