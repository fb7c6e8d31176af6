import type { Language } from "./types/ticket.ts";

// Grammar words only. Technical nouns such as "login" and "error" are English in both languages.
const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));
const indonesian = words(`yang yg dan di ke dari ini itu tidak tdk gak ga nggak ngga gk bisa bs sudah udah sdh belum blm
  saya aku kami kita ada untuk utk dengan dgn pada kalau kalo saat pas waktu setelah terus lagi juga masih tapi atau jadi
  karena mohon tolong kak mas mbak pak bu min ya dong sih nih kok kenapa gimana bagaimana apa apakah terima kasih makasih
  halo selamat pagi siang sore malam gagal muncul selalu semua sejak tadi kemarin mau akan buat aja saja banget sama
  setiap tiap sendiri aplikasi versi klik keluar masuk halaman tombol kendala lambat lemot kosong hilang salah baru belom udh
  tp jg lg dr gabisa mba bapak ibu sekarang skrg hari cuma hanya seperti sudh coba boleh minta pakai pake bukan harus`);
const english = words(`the a an is are was were be been it this that and or but to of in on for with when after from not
  i we you they my our your have has had do does did can cannot can't doesn't don't isn't won't will would should please
  thanks hi hello why what how there since still again any some at as if`);

export const isGrammarWord = (word: string): boolean => indonesian.has(word) || english.has(word);

/** The language in which to answer: the reporter's, or the whole thread's when the reporter's words don't tell. */
export function languageOf(reporterTexts: readonly string[], allTexts: readonly string[]): Language {
  const lean = leaning(reporterTexts) || leaning(allTexts);
  return lean > 0 ? "id" : "en";
}

/** Above zero for Indonesian, below for English. */
function leaning(texts: readonly string[]): number {
  let lean = 0;
  for (const text of texts) {
    // Code, quoted error messages and links are English whoever pastes them. "30 min" addresses no admin.
    const prose = text.toLowerCase().replace(/```[\s\S]*?```|`[^`\n]*`|"[^"\n]*"|^>.*|https?:\S+|\d ?min\b/gm, " ");
    for (const word of prose.match(/[a-z']+/g) ?? []) {
      // Indonesian words weigh more, because Indonesians often borrow English phrases and the reverse is rare.
      if (indonesian.has(word) || (word.length > 5 && word.endsWith("nya"))) lean += 1.5;
      else if (english.has(word)) lean -= 1;
    }
  }
  return lean;
}

/** Whether the text can be used in a reply in that language. A name such as "iOS" fits both. */
export function fitsLanguage(text: string, language: Language): boolean {
  const lean = leaning([text]);
  return lean === 0 ? language === "en" || text.split(/\s+/).length <= 3 : lean > 0 === (language === "id");
}

/** Its words show that it is in the other language. One with no grammar word shows nothing. */
export const isInOtherLanguage = (text: string, language: Language): boolean =>
  leaning([text]) * (language === "id" ? 1 : -1) < 0;

/** The stems of a text's non-grammar words, so that "export" matches "exports" and "ongkir" matches "ongkirnya". */
export function keywordsOf(text: string): string[] {
  const telling = (text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).filter((word) => !isGrammarWord(word));
  return [...new Set(telling.map((word) => word.replace(/(?<=...)(?:nya|ing|ed|s)$/, "").slice(0, 6)))];
}
