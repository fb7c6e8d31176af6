/** Removes what a terminal or an editor would act on rather than show: escape codes and direction overrides. */
export const printable = (text: string): string =>
  text
    .normalize("NFC")
    .replace(/[\u2028\u2029\u0085]|\r\n?/g, "\n")
    // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed, and `\p{Cc}` is several times slower
    .replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\u200b]/g, "");

export const oneLine = (text: string): string =>
  printable(text)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();

/** The first `length` code units, or one fewer if the cut would split a surrogate pair. */
export const cutAt = (text: string, length: number): string => text.slice(0, length).replace(/[\ud800-\udbff]$/, "");

/** At most `length` characters, ending on a word and an ellipsis where something was cut. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = cutAt(text, length - 1);
  const space = kept.lastIndexOf(" ");
  return `${(space > length * 0.6 ? kept.slice(0, space) : kept).trimEnd()}…`;
}

/** Its words and numbers, in lower case and without punctuation. */
export const plainWords = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The source of a pattern that matches exactly this text. */
export const literally = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
