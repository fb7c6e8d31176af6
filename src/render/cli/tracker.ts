// The title, body and commit message of an issue or a pull request.

import { support } from "../../ticket/claims/claims.ts";
import { nameHider, withoutNames } from "../../ticket/github/names.ts";
import { threadQuoteFinder } from "../../ticket/github/quoting.ts";
import { evidenceOf } from "../../ticket/lookup.ts";
import { awaitsReview, currentVerification } from "../../ticket/proof/current-verification.ts";
import { briefOf } from "../../ticket/reading/brief.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { Evidence } from "../../ticket/types/ledger.ts";
import type { Submission } from "../../ticket/types/permits.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import { groupClaims } from "../ledger/claim-groups.ts";
import { commandLine, runResult } from "../ledger/evidence.ts";
import { differenceLines, exhibits, fileList } from "../ledger/proof.ts";
import { code, inert, section } from "../markdown.ts";
import { lastPart, listed } from "../words.ts";

/** `files` are those that a pull request changes, and `subjects` those of the commits on its branch. */
type Shown = Readonly<{ isPublic: boolean; files: readonly string[]; subjects?: readonly string[] }>;

// On GitHub, `@name` notifies someone, and "fixes" before `#12`, `GH-12` or an issue's address closes that issue. An
// invisible word joiner prevents both. An entity such as `&commat;` could spell either, so it gets one too.
const withoutReferences = (text: string): string =>
  text.replace(/#(?=\w)|(?:\bGH-|\/(?:issues|pull)\/)(?=\d)/gi, "$&\u2060");
const defused = (text: string): string => withoutReferences(text).replace(/@(?=\w)|&(?=\w+;)/g, "$&\u2060");

const escapeForTracker = (text: string, length = 300): string =>
  defused(inert(text, length))
    // Outside a code span, `__init__` and `**kwargs` would lose their marks and turn bold.
    .replace(/`[^`]+`|(__|\*\*)/g, (whole, marks) => (marks ? whole.replace(/./g, "\\$&") : whole))
    .replace(/^(?:[#>]|[-+*](?= )|`{3}|~{3})/, "\\$&");

const anonymous = (ticket: Ticket, shown: Shown): [Ticket, Shown] => [
  withoutNames(ticket),
  { ...shown, subjects: shown.subjects?.map(nameHider(ticket)) ?? [] },
];

/** Says which words may be shown. A public repository gets nothing that was said in the thread, in a call or in a DM. */
function audienceOf(ticket: Ticket, isPublic: boolean) {
  const quotes = isPublic ? threadQuoteFinder(ticket) : () => false;
  return {
    mayShow: (text: string): boolean => !quotes(text),
    mayShowClaim: ({ source, text }: Claim): boolean => !isPublic || (source.via === "work" && !quotes(text)),
  };
}

const withheld = "(left out: it quotes a private conversation)";

function evidenceText(
  ticket: Ticket,
  { origin, basis, kind, summary }: Evidence,
  isPublic: boolean,
  mayShow: (text: string) => boolean,
): string {
  if (origin.type !== "run") {
    // A file is usually the client's log, and a word is something that a person said.
    const isOurs = origin.type === "commit" || origin.type === "device";
    const isShown = origin.type !== "message" && (!isPublic || (isOurs && mayShow(summary)));
    return listed([`${kind}, ${basis}`, isShown && escapeForTracker(summary)], ": ");
  }
  const local = (text: string): string =>
    [...ticket.worktrees.map(({ path }) => path), origin.repo].reduce(
      (short, path) => short.replaceAll(`${path}/`, ""),
      text,
    );
  // A command keeps its `@`, which is inert in a code span, so that it still runs when it is copied.
  const command = mayShow(commandLine(origin)) ? withoutReferences(code(local(commandLine(origin)), 1000)) : withheld;
  return listed(
    [
      listed(
        [
          command,
          ticket.worktrees.length > 1 && `in ${escapeForTracker(lastPart(origin.repo))}`,
          runResult(origin, kind),
        ],
        " ",
      ),
      summary && mayShow(summary) && defused(code(local(summary), 200)),
    ],
    ": ",
  );
}

function reportedLines(ticket: Ticket): string[] {
  const { problem, errors, environment } = briefOf(ticket);
  return [
    ...problem.map(({ text, mark }) => `- ${mark === "correction" ? "Corrected: " : ""}${escapeForTracker(text, 700)}`),
    ...errors.map(({ text }) => `- Error: ${defused(code(text, 700))}`),
    ...environment.map(({ text }) => `- Environment: ${escapeForTracker(text)}`),
  ];
}

/** A tracker has more readers than the thread, so this names no person or channel and links to no message. */
export function trackerBody(named: Ticket, given: Shown): string {
  const [ticket, shown] = anonymous(named, given);
  const { isPublic, files } = shown;
  const { mayShow, mayShowClaim } = audienceOf(ticket, isPublic);
  const groups = groupClaims(ticket);
  const verification = currentVerification(ticket);
  const isCause = ({ id, kind }: Claim): boolean => id === verification?.cause && kind !== "decision";
  const exhibit = (id: string): string => evidenceText(ticket, evidenceOf(ticket, id), isPublic, mayShow);
  const said = ({ text, hedged }: Claim): string => `- ${escapeForTracker(text)}${hedged ? " (said with doubt)" : ""}`;
  const inProof = verification === undefined ? [] : exhibits(ticket, verification).map(([, id]) => id);
  const judged = (claim: Claim): string[] => [
    `- ${isCause(claim) ? "**Cause:** " : ""}${mayShowClaim(claim) ? escapeForTracker(claim.text) : withheld}`,
    ...support(ticket, claim)
      .filter(({ evidence }) => !(isCause(claim) && inProof.includes(evidence)))
      .slice(-2)
      .map(({ evidence }) => `  - ${exhibit(evidence)}`),
  ];
  const proof =
    verification === undefined
      ? ["Nothing is verified yet."]
      : [
          `Outcome: ${verification.outcome}${awaitsReview(ticket, verification) ? ", not yet accepted by a person" : ""}.`,
          "",
          ...exhibits(ticket, verification).map(([role, id]) => `- ${role}: ${exhibit(id)}`),
          ...differenceLines(ticket, verification).map(withoutReferences),
          `- Not tested: ${escapeForTracker(verification.untested.map((each) => (mayShow(each) ? each : withheld)).join("; "), 1200)}`,
        ];
  const facts = groups.confirmed.filter((claim, at) => isCause(claim) || (at < 10 && mayShowClaim(claim)));
  const refuted = groups.ruledOut.filter((claim) => claim.state === "refuted" && mayShowClaim(claim));
  const guesses = groups.unconfirmed.filter((claim) => claim.kind === "hypothesis" && mayShowClaim(claim));
  const decided = groups.decisions.filter((claim) => claim.state === "confirmed" && mayShowClaim(claim));
  const change = [
    ...tellingSubjects(ticket, shown)
      .slice(0, 10)
      .map((subject) => `- ${escapeForTracker(subject)}`),
    `- Files: ${withoutReferences(fileList(files))}`,
  ];
  const reported = section("Reported, not checked", isPublic ? [] : reportedLines(ticket));
  const confirmed = section("Confirmed", facts.reverse().flatMap(judged));
  const background = [
    ...section("Ruled out", refuted.slice(0, 5).flatMap(judged)),
    ...section("Suspected, not confirmed", guesses.slice(0, 3).map(said)),
    ...section("Decided by the owner", decided.slice(0, 4).map(said)),
  ];
  const verified = section("Verification", proof);
  return [
    // The reviewer of a change wants its cause and proof first. The reader of an issue wants the report.
    ...(files.length === 0
      ? [...reported, ...confirmed, ...background, ...verified]
      : [...confirmed, ...section("Change", change), ...verified, ...background, ...reported]),
    "",
    `${listed([`Ticket ${ticket.id}`, ...(isPublic ? [] : ticket.trackers)], ", ")}.`,
  ]
    .join("\n")
    .trim();
}

/** The commit subjects that say what was changed, unlike "wip", "Fix T-1" or the client's complaint. */
function tellingSubjects(ticket: Ticket, { subjects = [] }: Shown): string[] {
  const quotes = threadQuoteFinder(ticket);
  return subjects
    .map((subject) => oneLine(subject.replace(/[[(]?\bT-\d+\b[\])]?:?/g, "")))
    .filter(
      (subject) => subject.split(" ").length >= 3 && !/^(?:wip\b|fixup!|squash!)/i.test(subject) && !quotes(subject),
    );
}

/** The verified cause, or else the leading hypothesis, if this audience may read it. */
function causeOf(ticket: Ticket, isPublic: boolean): Claim | undefined {
  const id = currentVerification(ticket)?.cause ?? ticket.diagnosis?.leading;
  return ticket.claims.filter((claim) => claim.id === id).find(audienceOf(ticket, isPublic).mayShowClaim);
}

const asTitle = (text: string): string => defused(shorten(oneLine(text), 120));

/** Describes the change: in the words of whoever committed it, or else by the files and the cause that it removes. */
export function changeTitle(named: Ticket, given: Shown, isFollowUp = false): string {
  const [ticket, shown] = anonymous(named, given);
  // The earlier subjects of a follow-up are those of the commits that it follows.
  const subjects = tellingSubjects(ticket, shown).slice(isFollowUp ? -1 : 0);
  const isAboutTests = (text: string): boolean => /(?:^|[\W_])(?:test|spec)s?(?:[\W_]|$)/i.test(text);
  const subject = subjects.find((each) => !isAboutTests(each)) ?? subjects[0];
  if (subject !== undefined) return asTitle(subject);
  const source = shown.files.filter((file) => !isAboutTests(file) && !/\.(?:md|rst)$/.test(file));
  const [first = "the code", ...others] = new Set((source.length > 0 ? source : shown.files).map(lastPart));
  const where =
    others.length === 0 ? first : `${first} and ${others.length === 1 ? others[0] : `${others.length} more files`}`;
  if (isFollowUp) return asTitle(`Update ${where}`);
  const cause = causeOf(ticket, shown.isPublic);
  return asTitle(
    cause
      ? `Fix ${where}: ${cause.text.replace(/^\p{Lu}(?=[\p{Ll} ])/u, (letter) => letter.toLowerCase()).replace(/\.$/, "")}`
      : `Correct ${where}`,
  );
}

/** Uses the ticket's title, unless the report it came from was corrected or may not be quoted. Then uses the cause. */
export function issueTitle(named: Ticket, isPublic: boolean): string {
  const ticket = withoutNames(named);
  const { id, title, titleBy, claims } = ticket;
  const corrected = claims.some(({ state, text }) => state === "superseded" && text.includes(title.replace(/…$/, "")));
  const cause = causeOf(ticket, isPublic);
  const fact = cause?.state === "confirmed" ? cause.text : undefined;
  const mayShow = !isPublic || (titleBy === "person" && !threadQuoteFinder(ticket)(title));
  return asTitle(mayShow ? ((corrected ? fact : undefined) ?? title) : (fact ?? `A problem reported in ticket ${id}`));
}

/** The title and the sign-offs that were confirmed, and the ticket's id. No other word of the ticket goes into Git. */
export const commitMessage = ({ id }: Ticket, { title, push }: Pick<Submission, "title" | "push">): string =>
  [title, "", `Ticket: ${id}`, ...(push?.signOffs ?? []).map((who) => `Signed-off-by: ${who}`), ""].join("\n");

/** The repository's template follows the proof as it is, for a person to fill in. Threadcase ticks no box. */
export const withTemplate = (body: string, template: string): string => listed([body, template.trim()], "\n\n---\n\n");
