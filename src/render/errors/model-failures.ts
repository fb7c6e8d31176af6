import type { DraftFailure } from "../../ticket/model/failure.ts";
import type { Language } from "../../ticket/types/ticket.ts";

type Kind = Exclude<DraftFailure, `exit_${number}` | `http_${number}`> | "exit" | "http";

const reasons: Record<Kind, Record<Language, string>> = {
  not_found: { en: "its command was not found", id: "perintahnya tidak ditemukan" },
  unreachable: { en: "its endpoint could not be reached", id: "endpoint-nya tidak dapat dihubungi" },
  timeout: { en: "it did not answer in time", id: "jawabannya tidak datang tepat waktu" },
  cancelled: { en: "it was interrupted", id: "prosesnya dihentikan" },
  invalid_answer: { en: "its answer was not the JSON that was asked for", id: "jawabannya bukan JSON yang diminta" },
  exit: { en: "its command ended with status", id: "perintahnya berakhir dengan status" },
  http: { en: "its endpoint answered with HTTP", id: "endpoint-nya menjawab dengan HTTP" },
  outdated: { en: "the ticket or its draft changed meanwhile", id: "tiket atau drafnya sudah berubah" },
  unfit_text: {
    en: "its reply was empty or too long, or held a placeholder, a secret or a ledger id",
    id: "balasannya kosong atau terlalu panjang, atau memuat isian kosong, rahasia, atau id catatan",
  },
  unsourced_link: {
    en: "its reply held a link that is in none of its sources",
    id: "balasannya memuat tautan tanpa sumber",
  },
  unsourced_number: {
    en: "its reply held a number that is in none of its sources",
    id: "balasannya memuat angka tanpa sumber",
  },
  unsourced_date: {
    en: "its reply held a date that is in none of its sources",
    id: "balasannya memuat tanggal tanpa sumber",
  },
  unproven_fix: {
    en: "its reply said that the problem is fixed, and the ticket holds no proof",
    id: "balasannya menyatakan kendala sudah diperbaiki, padahal tiket belum memuat buktinya",
  },
  unrecorded_release: {
    en: "its reply said that a change is released, and the ticket records no release",
    id: "balasannya menyatakan perubahan sudah dirilis, padahal tiket belum mencatat rilisnya",
  },
  unconfirmed_by_client: {
    en: "its reply said that the client has seen it work, and the ticket holds no such word",
    id: "balasannya menyatakan klien sudah mengonfirmasi, padahal tiket belum memuatnya",
  },
  undecided_promise: {
    en: "its reply promised something that the owner has not decided",
    id: "balasannya menjanjikan sesuatu yang belum diputuskan penanggung jawab",
  },
};

/** A clause that says what failed. A code that only an earlier release wrote is given as it is. */
export function modelFailureText(failure: string, language: Language = "en"): string {
  const [, kind = "", status = ""] = /^(.*?)(?:_(\d+))?$/.exec(failure) ?? [];
  return Object.hasOwn(reasons, kind) ? `${reasons[kind as Kind][language]} ${status}`.trim() : failure;
}
