// The command and the link with which a person submits an issue or a pull request themselves.

import type { SubmissionKind } from "../../ticket/types/permits.ts";
import { shellWords } from "../words.ts";

export type Prepared = Readonly<{
  kind: SubmissionKind;
  /** As `host/owner/name`, where it is known. */
  target: string | undefined;
  branch: string | undefined;
  title: string;
  body: string;
}>;

export function ghCommand({ kind, target, branch, title, body }: Prepared): string {
  const where = [
    ...(target ? ["--repo", target.replace(/^github\.com\//, "")] : []),
    ...(branch ? ["--head", branch] : []),
  ];
  return shellWords(["gh", kind, "create", ...where, "--title", title, "--body", body]);
}

// GitHub refuses much longer addresses.
const longestLink = 8000;

export function prefilledLink({ kind, target, branch, title, body }: Prepared): string | undefined {
  if (target === undefined || !/github/.test(target.split("/")[0] ?? "")) return undefined;
  const page = kind === "issue" ? "issues/new?" : `compare/${branch}?quick_pull=1&`;
  const link = `https://${target}/${page}${new URLSearchParams({ title, body })}`;
  return link.length <= longestLink ? link : undefined;
}
