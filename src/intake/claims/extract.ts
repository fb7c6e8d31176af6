import { oneLine, shorten } from "../../ticket/text.ts";
import type { ReadMessage, Statement } from "../../ticket/thread/merge-messages.ts";
import type { Part } from "../../ticket/thread/pasted-logs.ts";
import type { Sides } from "../../ticket/thread/sides.ts";
import { spoken } from "../../ticket/thread/spoken.ts";
import type { Side } from "../../ticket/types/thread.ts";
import type { ClaimKind } from "../../ticket/types/ticket.ts";
import { tellingLine } from "../telling-line.ts";
import { classify, type Leaning } from "./classify.ts";
import { complaintIn } from "./complaint.ts";
import { cues } from "./cues.ts";
import { type Answer, answersIn, headingOf, isForm } from "./forms.ts";
import { withoutFragments } from "./fragments.ts";
import { overrule } from "./overrule.ts";
import { sentencesIn } from "./sentences.ts";

/** A redacted message, cut into prose, logs and code, before its claims are proposed. */
export type Unlabelled = Omit<ReadMessage, "statements"> & Readonly<{ parts: readonly Part[] }>;

/** A question may also report a problem, which becomes a claim of its own. */
type Labelled = Statement & Readonly<{ complaint: string | undefined }>;

const maxClaimLength = 1000;

/** What is known of a sentence besides its words. */
type SentenceContext = Readonly<{ side: Side; leaning: Leaning }>;

/** Takes a thread's messages in order, and proposes each one's claims from its words, its author and its place. */
export function claimProposer({ sideOf, reporter }: Sides): (next: Unlabelled) => ReadMessage {
  let reported = false;
  let previous: ReadMessage | undefined;
  return ({ parts, ...message }) => {
    const byApp = message.postedBy === "app";
    // Forms, alerts and a colleague who reports their own problem are all labelled as a client would be.
    // Whoever has no side is most often helping.
    const side = byApp || message.authorId === reporter ? "client" : (sideOf(message) ?? "us");
    const isFirstReport = !reported && side === "client" && parts.some(({ text }) => text.trim() !== "");
    reported ||= isFirstReport;
    const leaning: Leaning = {
      // The first report is likely to be a symptom, and has nothing to correct yet. Our side is more likely to offer a
      // cause than to describe an environment.
      ...(isFirstReport && { symptom: byApp ? 1.5 : 0.3, correction: -0.5 }),
      ...(side === "us" && { hypothesis: 0.2, environment: -0.5 }),
      ...(previous?.authorId !== message.authorId && leaningFromQuestion(previous)),
    };
    const form = isForm(message.text, byApp);
    const read = { ...message, statements: parts.flatMap((part) => statementsIn(part, form, { side, leaning })) };
    if (read.statements.length > 0) previous = read;
    return read;
  };
}

/** Favours the kind that the previous message asked for: after "Which version?", a bare "4.2.0" is an environment. */
function leaningFromQuestion(previous: ReadMessage | undefined): Leaning {
  const asked = previous?.statements.findLast(({ kind }) => kind === "question");
  const text = spoken(asked?.text ?? "");
  if (
    /\b(?:which|what|apa|berapa|mana)\b/.test(text) &&
    /\b(?:version|versi|device|browser|hp|perangkat|os)\b/.test(text)
  )
    return { environment: 1.5 };
  return cues.steps.test(text) && /\b(?:steps|langkah|repro\w*)\b/.test(text) ? { repro: 1.5 } : {};
}

function statementsIn({ type, text: content }: Part, form: boolean, context: SentenceContext): Statement[] {
  if (type === "code") return [];
  if (type === "log") {
    const line = tellingLine(content, true);
    const crashed = content.includes("Traceback (most recent call last)");
    const fails = crashed || /error|ERR!|exception|fatal|panic|^E\//i.test(line) || cues.fault.test(spoken(line));
    return line === "" ? [] : [{ kind: fails ? "symptom" : "note", hedged: false, text: line }];
  }
  const answers = form ? answersIn(content) : [{ kind: undefined, text: content }];
  return answers.flatMap((answer) => statementsOfProse(answer, context));
}

function statementsOfProse({ kind: asked, text: content }: Answer, context: SentenceContext): Statement[] {
  const lines = new Map<number, Labelled[]>();
  let headingKind: ClaimKind | undefined;
  let justAfterHeading = false;
  for (const sentence of sentencesIn(content)) {
    const heading = headingOf(sentence.text);
    // A heading covers the list under it, or else the one line under it.
    if (heading?.alone) headingKind = heading.kind;
    else if (!justAfterHeading && !sentence.listed) headingKind = undefined;
    justAfterHeading = heading?.alone ?? false;
    if (justAfterHeading) continue;
    const statements = lines.get(sentence.line) ?? [];
    statements.push(...labelled(sentence.text, heading?.kind ?? headingKind ?? asked, context));
    lines.set(sentence.line, statements);
  }
  const whole = oneLine(content);
  return [...lines.values()].flatMap((statements) => withoutFragments(statements, whole)).flatMap(withComplaint);
}

function labelled(sentence: string, given: ClaimKind | undefined, { side, leaning }: SentenceContext): Labelled[] {
  const { label, hedged } = classify(sentence, leaning);
  // A heading normally sets the kind, but a question that ends in a question mark stays a question.
  const kind =
    given === undefined || (label === "question" && sentence.endsWith("?")) ? overrule(label, sentence, side) : given;
  if (kind === "smalltalk") return [];
  const text = shorten(sentence, maxClaimLength);
  return [{ kind, hedged, text, complaint: kind === "question" ? complaintIn(text) : undefined }];
}

const withComplaint = ({ complaint, ...statement }: Labelled): Statement[] =>
  complaint === undefined ? [statement] : [statement, { ...statement, kind: "symptom", text: complaint }];
