import { capture } from "./capture.ts";
import { claimAdd, claimLabel, claimList, claimSupersede, confirm, refute, review, why } from "./claims.ts";
import { discard, draft, replied } from "./draft.ts";
import { attest, evidenceAdd, evidenceShow, ownerSaid, withdraw } from "./evidence.ts";
import { erase, redact } from "./forget.ts";
import type { Operation } from "./operation.ts";
import { link, set, split } from "./organise.ts";
import { events, list, message, report, search, show } from "./read.ts";
import { close, diagnose, move, next, reopen } from "./status.ts";
import { clientSaid, released, verify } from "./verify.ts";
import { run, start } from "./work.ts";

/** Every operation that a command line offers, by task. Sending is not among them: only Slack can ask for it. */
export const catalogue: Readonly<Record<string, readonly Operation[]>> = {
  "Find and read tickets": [capture, list, search, show, message, why, events],
  "Tell facts from claims": [
    claimAdd,
    claimLabel,
    claimList,
    claimSupersede,
    evidenceAdd,
    evidenceShow,
    confirm,
    refute,
    withdraw,
    review,
    ownerSaid,
  ],
  "Investigate and prove": [next, diagnose, start, run, attest, verify, move],
  "Reply and finish": [draft, discard, replied, report, released, clientSaid, close, reopen],
  Organise: [set, link, split],
  "Remove content": [redact, erase],
};
