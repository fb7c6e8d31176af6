import type { Language } from "../types/ticket.ts";

/** Stands in a draft where a person must write the answer. */
export const answerPlace: Readonly<Record<Language, string>> = {
  en: "[YOUR ANSWER HERE]",
  id: "[TULIS JAWABAN DI SINI]",
};

/** Stands where a name from another ticket was taken out of a reused answer. */
export const leftOutPlace: Readonly<Record<Language, string>> = { en: "[NAME LEFT OUT]", id: "[NAMA DIHILANGKAN]" };

export const hasOpenPlace = (text: string): boolean =>
  [answerPlace, leftOutPlace].flatMap(Object.values).some((place) => text.toUpperCase().includes(place.slice(1, -1)));
