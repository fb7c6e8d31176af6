import { openLines } from "../../../render/answer/view.ts";
import { unsettledSubmission } from "../../../render/github/status.ts";
import { doubtsAbout } from "../../../render/reply/cautions.ts";
import { provenance } from "../../../render/reply/provenance.ts";
import type { Ui } from "../../../render/slack/en.ts";
import { timeSince } from "../../../render/slack/times.ts";
import { listed } from "../../../render/words.ts";
import type { PrivateMessage } from "../../../slack-api/replies/message.ts";
import { outcomeOf, sourcingOf, standingSources, undecided } from "../../../ticket/answer/standing-answer.ts";
import { newAnswer } from "../../../ticket/claims/owner-decisions.ts";
import type { Clock } from "../../../ticket/clock.ts";
import { pullRequestsOf } from "../../../ticket/github/following.ts";
import { awaitedIn } from "../../../ticket/lookup.ts";
import { currentVerification } from "../../../ticket/proof/current-verification.ts";
import { briefOf } from "../../../ticket/reading/brief.ts";
import { latestRevision } from "../../../ticket/reply/drafts.ts";
import { attempts } from "../../../ticket/reply/sends.ts";
import { rootOf } from "../../../ticket/thread/messages.ts";
import type { Ticket, TicketHead } from "../../../ticket/types/ticket.ts";
import { pendingCheck } from "../../../ticket/workflow/work.ts";
import { type Block, footnote, header, linked, notice, section, sections, warning, words } from "../blocks.ts";
import { latestBlocks, messagesOnCard, problemLines } from "../conversation.ts";
import { trayIcons } from "../inbox.ts";
import { answerBlocks } from "../owner-answers.ts";
import { modelBlocks } from "../reply/model.ts";
import { sendOutcome } from "../reply/send-outcome.ts";
import { openBlocks } from "../reply/sources.ts";
import { cardControls } from "./controls.ts";
import { findingLines } from "./findings.ts";
import { jobWithNote, type Queue } from "./job.ts";
import { type Next, nextOnCard } from "./next.ts";
import type { CardOptions } from "./options.ts";
import { verificationBlocks } from "./proof.ts";
import { pullLine, remarkLines, submissionLine } from "./pull-requests.ts";

/** A ticket stays in `draft_ready` until it is closed, long after its report has gone out, so that status has other words. */
export function statusText(ui: Ui, { closure, status }: Pick<TicketHead, "closure" | "status">): string {
  if (closure !== null) return `${ui.status.closed}: ${ui.ending[closure.as]}`;
  return status === "draft_ready" ? ui.proof.concluded : ui.status[status];
}

/** One screen, with each thing once. The page behind "Everything else" has the rest. */
export function ticketCard(ui: Ui, ticket: Ticket, options: CardOptions): PrivateMessage {
  const { queue, news, clock, model } = options;
  if (ticket.erased !== null) return notice(ui.problem({ code: "ticket_erased", ticket: ticket.id }));
  const shown = messagesOnCard(ticket, news);
  const next = nextOnCard({ ...options, ui, ticket });
  const verification = currentVerification(ticket);
  const answer = ticket.closure === null ? newAnswer(ticket) : undefined;
  return {
    text: `${ticket.id} ${words(ticket.title, 200)} (${ticket.closure ? ui.status.closed : statusText(ui, ticket)})`,
    blocks: [
      header(`${ticket.id} ${ticket.title}`),
      footnote(standingLine(ui, ticket, options)),
      ...warnings(ui, ticket).map(warning),
      ...modelBlocks(ui, ticket, model),
      ...sections(problemLines(ui, ticket, briefOf(ticket), shown)),
      ...latestBlocks(ui, ticket, clock, news, shown),
      ...sections(findingLines(ui, ticket, shown, answer?.claim)),
      ...(answer === undefined ? [] : answerBlocks(ui, ticket, answer)),
      ...(verification === undefined ? [] : verificationBlocks(ui, ticket, verification)),
      ...workBlocks(ui, ticket, queue, clock),
      ...nextBlocks(ui, ticket, next),
      cardControls(ui, ticket, next, news),
    ],
  };
}

function standingLine(ui: Ui, ticket: Ticket, { note, step, clock, related, similar }: CardOptions): string {
  const { tray, reason, since } = step;
  const { release } = currentVerification(ticket) ?? {};
  const outcome = outcomeOf(ticket);
  const [alike] = similar.filter(({ id }) => !related.some((other) => other.id === id));
  return listed(
    [
      note,
      tray && reason && `${trayIcons[tray]} *${ui.reason[reason]}*, ${timeSince(ui, since, clock)}`,
      !["captured", "draft_ready"].includes(ticket.status) && statusText(ui, ticket),
      release ? ui.card.released(words(release.version, 40)) : outcome === "fixed" && ui.card.notReleased,
      outcome === "answered" && ticket.closure === null && ui.ending.answered,
      ticket.priority !== "normal" && ui.priority[ticket.priority],
      ticket.promised && ui.card.promised(ticket.promised),
      ...ticket.trackers.slice(-3),
      ...related.map((other) => `${ui.related[other.type]} ${other.id}`),
      alike && ui.search.seenBefore(alike.id),
      linked(ticket.permalink, ui.card.messages(ticket.messages.length)),
    ],
    " · ",
  );
}

function warnings(ui: Ui, ticket: Ticket): string[] {
  return [
    ...(ticket.live && rootOf(ticket)?.deleted !== false ? [ui.problem({ code: "root_deleted" })] : []),
    ...(ticket.channelInfo.archived ? [ui.problem({ code: "channel_archived" })] : []),
    ...(ticket.complete ? [] : [ui.card.incomplete]),
    ...new Set(doubtsAbout(ticket).map(({ code, about }) => ui.caution[code](about))),
  ];
}

/** The agent, the pull requests, and a reply that did not simply arrive. */
function workBlocks(ui: Ui, ticket: Ticket, { job }: Queue, clock: Clock): Block[] {
  const send = attempts(ticket).at(-1);
  const unsettled = unsettledSubmission(ticket);
  const isOdd = send !== undefined && (send.state !== "sent" || send.reason === "outside_thread");
  // Once the agent has an answer or a proof, that says more than that it has finished.
  const isTold = job?.state === "ended" && (job.stop === "draft_ready" || job.stop === "overtaken");
  return sections([
    job === null || isTold ? "" : jobWithNote(ui, job, clock),
    ...ticket.instructions.slice(-3).map((each) => `>*${ui.queue.instruction}:* ${words(each, 240)}`),
    ...pullRequestsOf(ticket)
      .slice(0, 5)
      .flatMap((pull) => [pullLine(ui, pull), ...remarkLines(pull)]),
    unsettled ? submissionLine(ui, unsettled) : "",
    isOdd ? sendOutcome(ui, ticket, send).text : "",
  ]);
}

/** The step, with the question that waits and the beginning of the reply that it is about. */
function nextBlocks(ui: Ui, ticket: Ticket, { text, afterwards, showsDraft }: Next): Block[] {
  const { hold } = ticket;
  const draft = showsDraft ? ticket.drafts.find(({ state }) => state === "open") : undefined;
  const reply = draft && latestRevision(draft).text;
  const open = undecided(ticket);
  const detail = hold === null ? pendingCheck(ticket) : open === undefined && awaitedIn(hold);
  const question = detail && !reply?.includes(detail) && `>${words(detail, 400)}`;
  const lines = [
    `*${ui.nextStep.heading}:* ${text}`,
    !afterwards && question,
    reply && `>*${ui.draft.heading}, ${ui.draft.notSent}:* ${words(reply, 220)}`,
    // The question stands under the task that it belongs to.
    afterwards && listed([`*${ui.nextStep.afterwards}:* ${afterwards}`, question], "\n"),
  ];
  const cited = standingSources(ticket, draft && sourcingOf(draft)).length;
  const isWritten = draft !== undefined && latestRevision(draft).origin !== "template";
  return [
    section(listed(lines, "\n")),
    ...openBlocks(openLines(open, ui.sources)),
    ...(isWritten
      ? [
          footnote(
            words(
              listed([provenance(ticket, draft, ui.provenance), cited > 0 && `${ui.sources.cited(cited)}.`], " "),
              1000,
            ),
          ),
        ]
      : []),
  ];
}
