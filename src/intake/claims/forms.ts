// A bug report's template and a workflow's form both say what kind of statement comes next.
import type { ClaimKind } from "../../ticket/types/ticket.ts";

type Labels = readonly (readonly [ClaimKind, RegExp])[];

/** The headings of a bug report's template, alone on a line or before their text. */
const headings: Labels = [
  [
    "repro",
    /^(?:steps(?: to repro\w*)?|(?:how )?to repro\w*|repro\w*(?: steps)?|langkah(?:-langkah)?(?:nya| \w+)?|cara (?:repro\w*|mengulang\w*))$/i,
  ],
  ["expected", /^(?:expect\w+(?: \w+)?|ekspektasi\w*|(?:hasil )?yang diharapkan|(?:se)?harusnya)$/i],
  [
    "symptom",
    /^(?:actual(?: \w+)?|observed(?: \w+)?|problem|issue|aktual|kenyataan\w*|kendala\w*|masalah\w*|yang terjadi)$/i,
  ],
  ["environment", /^(?:env\w*|device|browser|os|platform|(?:app )?versi(?:on)?(?: aplikasi)?|perangkat|lingkungan)$/i],
];

/** What a form's question asks for. The first match wins: "When did the problem start?" does not ask for the problem. */
const questions: Labels = [
  [
    "note",
    /\b(?:tried|(?:di)?coba|urgen\w+|priorit\w+|severity|impact|dampak\w*)\b|^(?:when|who|since|kapan|siapa|sejak)\b/i,
  ],
  ["repro", /\b(?:steps|reproduc\w+|langkah\w*|\w*reproduksi\w*)\b/i],
  ["expected", /\b(?:expect\w*|should|\w*harap\w*|seharusnya)\b/i],
  ["environment", /\b(?:versi\w*|device|browser|os|platform|environment|perangkat\w*|lingkungan)\b/i],
  ["symptom", /\b(?:problem|issue|bug|error\w*|wrong|happen\w*|broken|kendala\w*|masalah\w*|keluhan\w*|terjadi)\b/i],
];

const kindIn = (labels: Labels, text: string): ClaimKind | undefined =>
  labels.find(([, pattern]) => pattern.test(text.trim()))?.[0];

export function headingOf(sentence: string): { kind: ClaimKind; alone: boolean } | undefined {
  const [, label = "", rest] = /^[#*_ ]*([^:*_]{2,30})[*_]*(?::[*_]*(.*))?$/.exec(sentence) ?? [];
  const kind = kindIn(headings, label);
  return kind && { kind, alone: !rest?.trim() };
}

const boldOpening = /^\*{1,2}([^*]{2,120})\*{1,2}:?(.*)$/;
const prompt = /\?|^(?:please )?(?:describe|jelaskan|ceritakan)\b/i;

/** A line that opens with a field's label in bold. Other bold text, such as an alert's headline, is a statement. */
function fieldIn(line: string): Answer | undefined {
  const [, label = "", text = ""] = boldOpening.exec(line) ?? [];
  if (prompt.test(label)) return { kind: kindIn(questions, label), text };
  const kind = text.trim() === "" ? headingOf(label)?.kind : undefined;
  return kind && { kind, text };
}

/** People put a real question in bold too, so a person's message is a form only if it has several fields. */
export function isForm(message: string, byApp: boolean): boolean {
  const fields = message.split("\n").flatMap((line) => fieldIn(line) ?? []);
  return byApp ? fields.length > 0 : fields.filter(({ kind }) => kind !== undefined).length > 1;
}

/** The text under one label, with the kind that the label asks for, if it is known. */
export type Answer = Readonly<{ kind: ClaimKind | undefined; text: string }>;

/** Splits a form into its answers. The labels are dropped, because the form wrote them and the reporter did not. */
export function answersIn(form: string): Answer[] {
  const answers: { kind: ClaimKind | undefined; lines: string[] }[] = [{ kind: undefined, lines: [] }];
  for (const line of form.split("\n")) {
    const field = fieldIn(line);
    if (field !== undefined) answers.push({ kind: field.kind, lines: [field.text] });
    // Any other bold opening, such as "*Reported by*", ends the answer above it.
    else if (boldOpening.test(line)) answers.push({ kind: undefined, lines: [line] });
    else answers.at(-1)?.lines.push(line);
  }
  return answers.map(({ kind, lines }) => ({ kind, text: lines.join("\n") }));
}
