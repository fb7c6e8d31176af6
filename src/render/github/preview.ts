import type { Proposal, Submission } from "../../ticket/types/permits.ts";
import { listed } from "../words.ts";
import type { GitHubWords } from "./en.ts";

/** A proposal, with what the person needs in order to judge it. */
export type Preview = Readonly<{
  proposal: Proposal;
  title: string;
  files: readonly Readonly<{ path: string; patch: string; isBinary: boolean }>[];
  warnings: readonly Readonly<{ code: keyof GitHubWords["warnings"]; about: string }>[];
}>;

/** Spells out what a terminal would act on or hide, so that no line of code can look like another. */
const visible = (text: string): string =>
  text
    .replaceAll("\r\n", "\n")
    .replace(
      /[^\P{Cc}\n\t]|[\u200b\u2028-\u202e\u2066-\u2069\ufeff]/gu,
      (found) => `<U+${found.charCodeAt(0).toString(16).padStart(4, "0")}>`,
    );

export const diffText = ({ files }: Preview): string =>
  visible(
    files.map(({ patch, isBinary }) => (isBinary ? patch.slice(0, patch.indexOf("\n") + 1) : patch)).join(""),
  ).trimEnd();

export const warningLines = (say: GitHubWords, { warnings }: Preview): string[] =>
  warnings.map(({ code, about }) => say.warnings[code](visible(about)));

/** Where it goes, as labels with their values. */
export function destinationRows({ labels }: GitHubWords, { target, push }: Proposal): (readonly [string, string])[] {
  const repository = [labels.repository, target] as const;
  if (push === null) return [repository];
  const signOffs = (push.signOffs ?? []).map((who) => [labels.signOff, visible(who)] as const);
  return [
    repository,
    [labels.base, push.base],
    [labels.branch, push.branch],
    [labels.remote, visible(push.remote)],
    ...signOffs,
  ];
}

/** The diff comes first, so that the destination and the warnings are on the screen when the question is asked. */
export function previewText(say: GitHubWords, submission: Submission, preview: Preview): string {
  const { labels } = say;
  const { addsTo, title, body } = submission;
  const rows = [...destinationRows(say, submission), [addsTo ? labels.subject : labels.title, title]];
  return listed(
    [
      preview.files.length > 0 && `${labels.diff}:\n${diffText(preview)}`,
      `${addsTo ? labels.proof : labels.body}:\n${body}`,
      rows.map(([label, value]) => `${label}: ${value}`).join("\n"),
      ...warningLines(say, preview).map((line) => `Warning: ${line}`),
    ],
    "\n\n",
  );
}
