// What the operator is told of an answer's sources, at the terminal and in Slack.
import { count } from "../words.ts";

export const sourcesInEnglish = {
  noSource: "⚠ no source",
  reply: "The reply, with marks that the client does not get:",
  unsourced: "It cites no source. Its links, numbers and settings were checked against the thread.",
  checked: (number: number) =>
    `Threadcase checked ${number === 1 ? "the quotation against its source. Whether it fits" : "each quotation against its source. Whether they fit"} is your call.`,
  edited: "A person has edited it since, and their words were not checked.",
  withdrawn: "withdrawn",
  unlinked: "no public page",
  at: (commit: string) => `at ${commit}`,
  commit: (commit: string) => `commit ${commit}`,
  firstIn: (tag: string) => `first in ${tag}`,
  untagged: "in no tag yet",
  sentOn: (ticket: string) => `our reply on ${ticket}`,
  versions: (ours: string, theirs: string) => `The change is in ${ours}. The client named ${theirs || "no version"}.`,
  needs: "It asks the client for",
  decide: "A person must decide",
  searched: "The agent searched",
  cited: (number: number) => `${count(number, "quotation")} checked`,
};

export type SourceWords = typeof sourcesInEnglish;

export const sourcesInIndonesian: SourceWords = {
  noSource: "⚠ tanpa sumber",
  reply: "Balasannya, dengan tanda yang tidak diterima klien:",
  unsourced: "Tidak ada sumber yang dikutip. Tautan, angka, dan pengaturannya sudah dicocokkan dengan utas.",
  checked: () => "Threadcase sudah mencocokkan tiap kutipan dengan sumbernya. Tepat atau tidaknya, Anda yang menilai.",
  edited: "Setelah itu diedit orang, dan editannya tidak diperiksa.",
  withdrawn: "ditarik",
  unlinked: "tanpa halaman publik",
  at: (commit) => `pada ${commit}`,
  commit: (commit) => `commit ${commit}`,
  firstIn: (tag) => `pertama kali ada di ${tag}`,
  untagged: "belum masuk tag mana pun",
  sentOn: (ticket) => `balasan kita di ${ticket}`,
  versions: (ours, theirs) =>
    `Perubahannya ada di ${ours}. Klien ${theirs ? `menyebut ${theirs}` : "tidak menyebut versi"}.`,
  needs: "Yang diminta dari klien",
  decide: "Yang harus diputuskan orang",
  searched: "Yang sudah dicari agen",
  cited: (number) => `${number} kutipan sudah dicocokkan`,
};
