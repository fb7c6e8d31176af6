import { namesVersionTheyHave } from "../../ticket/answer/versions.ts";
import type { Wording } from "../../ticket/reply/drafts.ts";
import { withoutNames } from "../../ticket/search/names.ts";
import type { Answer } from "../../ticket/search/reuse.ts";
import type { Language, Ticket } from "../../ticket/types/ticket.ts";
import { listed } from "../words.ts";
import { clause } from "./client-words.ts";
import { phrasebooks } from "./compose.ts";
import { addresseeOf } from "./greeting.ts";

// What was proven on the other ticket is not proven on this one, so no sentence says that the cause is the same.
const sentences = {
  en: {
    seenBefore: "this looks like something that we've seen before.",
    because: (cause: string) => `That time, the cause was: ${cause}.`,
    mayHaveBeen: (cause: string) => `That time, it was put down to this: ${cause}.`,
    released: (version: string) => `A change for it came out in version ${version}, so please check that you have it.`,
    helped: (remedy: string) => `What helped then: ${remedy}.`,
    advised: (remedy: string) => `What we suggested then: ${remedy}.`,
    checking: "We'll check whether it's the same here.",
  },
  id: {
    seenBefore: "hal ini mirip dengan yang pernah kami tangani.",
    because: (cause: string) => `Waktu itu penyebabnya: ${cause}.`,
    mayHaveBeen: (cause: string) => `Waktu itu penyebab yang dilaporkan: ${cause}.`,
    released: (version: string) => `Perubahannya ada di versi ${version}, jadi mohon pastikan sudah memakai versi itu.`,
    helped: (remedy: string) => `Yang membantu waktu itu: ${remedy}.`,
    advised: (remedy: string) => `Saran kami waktu itu: ${remedy}.`,
    checking: "Kami cek dulu apakah kali ini sama.",
  },
} satisfies Record<Language, object>;

/** A reply that offers another ticket's answer. It counts as written, so that no template takes its place. */
export function reusedDraft(ticket: Ticket, from: Ticket, answer: Answer, product: string): Wording {
  const { cause } = answer;
  // A client who has that change already is not told to get it, nor what to do while waiting for it.
  const isOutdated = namesVersionTheyHave(ticket, answer.version ?? "");
  const version = isOutdated ? null : answer.version;
  const remedy = isOutdated || namesVersionTheyHave(ticket, answer.remedy?.text ?? "") ? undefined : answer.remedy;
  const { language } = ticket;
  const [say, usual] = [sentences[language], phrasebooks[language]];
  const words = (text: string): string => clause(withoutNames(text, from, ticket, product));
  const explained = cause?.proven ? say.because : say.mayHaveBeen;
  const paragraphs = [
    listed([usual.hello(addresseeOf(ticket)), say.seenBefore, cause && explained(words(cause.text))], " "),
    listed(
      [version && say.released(version), remedy && (remedy.proven ? say.helped : say.advised)(words(remedy.text))],
      " ",
    ),
    remedy || version ? usual.pleaseTry : say.checking,
  ];
  const text = listed(paragraphs, "\n\n");
  return {
    kind: "update",
    language,
    text,
    origin: "written",
    gist: "reused",
    backing: [],
    reusedFrom: from.id,
    outdated: isOutdated || remedy !== answer.remedy,
  };
}

/** For an earlier answer that points to a version which this client has already. */
export const outdatedAnswer = (ticket: Ticket, from: Ticket): Wording => ({
  ...reusedDraft(ticket, from, { cause: undefined, remedy: undefined, version: null }, ""),
  outdated: true,
});
