import type { Overclaim } from "../types/permits.ts";
import type { TicketHead } from "../types/ticket.ts";
import type { Unsourced } from "./unsourced.ts";

/** Why a model gave no usable answer. Each is a code that events and JSON may hold. */
export type ModelFailure =
  "not_found" | "unreachable" | "timeout" | "cancelled" | "invalid_answer" | `exit_${number}` | `http_${number}`;

/** Why a model's reply did not become the draft. */
export type DraftFailure = ModelFailure | Overclaim | `unsourced_${Unsourced}` | "unfit_text" | "outdated";

/** Why the model's last reading of the thread failed, if it did. Release 0.1.0 had further codes. */
export const readingFailure = ({ extractor }: Pick<TicketHead, "extractor">): string | undefined =>
  /^model_failed:(.*)/.exec(extractor)?.[1];
