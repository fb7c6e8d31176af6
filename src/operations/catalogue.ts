import { capture } from "./capture.ts";
import { draft } from "./draft.ts";
import type { Operation } from "./operation.ts";
import { events, list, search, show } from "./read.ts";

/** Every operation that a command line offers, by task. Sending is not among them: only Slack can ask for it. */
export const catalogue: Readonly<Record<string, readonly Operation[]>> = {
  "Find and read tickets": [capture, list, search, show, events],
  Reply: [draft],
};
