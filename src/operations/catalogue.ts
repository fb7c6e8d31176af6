import { capture } from "./capture.ts";
import { claimAdd, claimLabel, claimList, claimSupersede, confirm, refute, review, why } from "./claims.ts";
import { discard, draft, replied } from "./draft.ts";
import { attest, evidenceAdd, evidenceShow, ownerSaid, withdraw } from "./evidence.ts";
import { exportTicket } from "./export.ts";
import { erase, redact } from "./forget.ts";
import { events, stats, timeline } from "./history.ts";
import { backup, dump, prune } from "./keep.ts";
import type { Operation } from "./operation.ts";
import { link, set, split } from "./organise.ts";
import { policy } from "./policy.ts";
import { list, message, report, search, show } from "./read.ts";
import { record } from "./record.ts";
import { run, start } from "./runs.ts";
import { close, diagnose, move, next, reopen, request } from "./status.ts";
import { clientSaid, released, verify } from "./verify.ts";

/** Every operation that a command line offers, by task. Sending is not among them: only Slack can ask for it. */
export const catalogue = {
  "Find and read tickets": [capture, list, search, show, message, why],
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
    record,
  ],
  "Investigate and prove": [next, diagnose, start, run, attest, verify, move, request],
  "Reply and finish": [draft, discard, replied, report, released, clientSaid, close, reopen],
  Organise: [set, link, split, exportTicket],
  "Look back": [events, timeline, stats],
  "Hand to an agent": [policy],
  "Look after the data": [backup, dump, prune, redact, erase],
} satisfies Record<string, readonly Operation[]>;
