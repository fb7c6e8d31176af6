import type { Form } from "./form.ts";
import { cite, citeElsewhere } from "./ticket/cite.ts";
import { claim, note } from "./ticket/claims.ts";
import { reply, say, solved } from "./ticket/conversation.ts";
import { evidence } from "./ticket/evidence.ts";
import { handOver } from "./ticket/hand-over.ts";
import { details, duplicate, split } from "./ticket/organise.ts";
import { causeFound, notReproduced, phoneFix } from "./ticket/outcomes.ts";
import { clientSaid, released, reviewVerification } from "./ticket/verification.ts";
import { wait } from "./ticket/wait.ts";

/** Every form on a ticket. Cards that are already posted hold these names. */
export const forms = {
  note,
  evidence,
  claim,
  cite,
  citeElsewhere,
  reply,
  say,
  handOver,
  wait,
  details,
  split,
  causeFound,
  phoneFix,
  notReproduced,
  reviewVerification,
  released,
  clientSaid,
  solved,
  duplicate,
} satisfies Record<string, Form>;

export type FormName = keyof typeof forms;

export const formNames = Object.keys(forms) as FormName[];

export const formNamed = (name: string): Form | undefined =>
  Object.hasOwn(forms, name) ? forms[name as FormName] : undefined;
