import { isModel, isPerson } from "../../ticket/access/permissions.ts";
import { sourcingOf } from "../../ticket/answer/standing-answer.ts";
import { currentVerification } from "../../ticket/proof/current-verification.ts";
import { reportsFault } from "../../ticket/reply/asks.ts";
import { authorshipOf, standingOf } from "../../ticket/reply/standing.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { Draft, Ticket } from "../../ticket/types/ticket.ts";
import { listed } from "../words.ts";

export const provenanceInEnglish = {
  agent: "an agent",
  model: "a model",
  atTerminal: "the operator at the terminal",
  person: (name: string) => `the operator ${name}`,
  template: "Written by Threadcase's template.",
  templateWith: (authors: string) => `Written by Threadcase's template, with words by ${authors}.`,
  templateFrom: (ticket: string) => `Written by Threadcase's template, with words from ${ticket}.`,
  written: (authors: readonly string[]) => `Written by ${authors.join(", then edited by ")}.`,
  ledger: (facts: string) => `On record: ${facts}.`,
  proven: "fix proven",
  unproven: "fix not proven",
  released: (version: string) => `released in ${version}`,
  unreleased: "not released",
  confirmed: "the client says that it works",
  unconfirmed: "not confirmed by the client",
  undecided: "the owner has not decided",
};

export type ProvenanceWords = typeof provenanceInEnglish;

export const provenanceInIndonesian: ProvenanceWords = {
  agent: "agen",
  model: "model AI",
  atTerminal: "operator di terminal",
  person: (name) => `operator ${name}`,
  template: "Disusun dari templat Threadcase.",
  templateWith: (authors) => `Disusun dari templat Threadcase, dengan kalimat dari ${authors}.`,
  templateFrom: (ticket) => `Disusun dari templat Threadcase, dengan kalimat dari ${ticket}.`,
  written: (authors) => `Ditulis oleh ${authors.join(", lalu diedit oleh ")}.`,
  ledger: (facts) => `Menurut catatan tiket: ${facts}.`,
  proven: "perbaikan terbukti",
  unproven: "perbaikan belum terbukti",
  released: (version) => `sudah dirilis di ${version}`,
  unreleased: "belum dirilis",
  confirmed: "klien menyatakan sudah berfungsi",
  unconfirmed: "belum dikonfirmasi klien",
  undecided: "penanggung jawab belum memutuskan",
};

function nameOf({ messages }: Ticket, actor: string, say: ProvenanceWords): string {
  if (isModel(actor)) return say.model;
  if (!isPerson(actor)) return say.agent;
  const id = actor.slice(actor.indexOf(":") + 1);
  if (id === "local") return say.atTerminal;
  return say.person(shorten(oneLine(messages.find(({ authorId }) => authorId === id)?.author ?? id), 80));
}

/** Who wrote a draft and what the ledger shows. It lets the operator judge wording that the check let through. */
export function provenance(ticket: Ticket, draft: Draft, say = provenanceInEnglish): string {
  const { isTemplate, authors, reusedFrom } = authorshipOf(ticket, draft);
  const names = [...new Set(authors.map((actor) => nameOf(ticket, actor, say)).reverse())].reverse();
  const plain = reusedFrom === undefined ? say.template : say.templateFrom(reusedFrom);
  const built = names.length === 0 ? plain : say.templateWith(listed(names));
  const { isProven, release, clientConfirmed, awaitsOwner } = standingOf(ticket);
  // An answer may tell of a release that a source gives, and the ticket has none of its own to set against that.
  const isAnswer = sourcingOf(draft) !== undefined && currentVerification(ticket) === undefined;
  const facts = listed([
    isProven ? say.proven : (!isAnswer || reportsFault(ticket)) && say.unproven,
    !isAnswer && (release === null ? say.unreleased : say.released(oneLine(release))),
    !isAnswer && (clientConfirmed ? say.confirmed : say.unconfirmed),
    awaitsOwner && say.undecided,
  ]);
  return listed([isTemplate ? built : say.written(names), facts && say.ledger(facts)], " ");
}
