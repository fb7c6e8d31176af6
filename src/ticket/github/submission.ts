import type { Opened, Submission } from "../types/permits.ts";

export type SubmitOutcome =
  | Readonly<{ state: "sent"; opened: Opened; reason: string | null }>
  | Readonly<{ state: "failed" | "unknown"; reason: string; note: string }>;

/** Hidden in the body. GitHub has no idempotency key, so this is how an attempt with no clear answer is found again. */
export const markerOf = ({ id }: Pick<Submission, "id">): string => `<!-- threadcase ${id} -->`;

/** As a tracker id, such as `acme/shop#12`. */
export const trackerIdOf = (target: string, { number }: Opened): string => `${target.toLowerCase()}#${number}`;
