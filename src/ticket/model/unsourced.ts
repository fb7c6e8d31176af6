// Finds what a model made up among the things that a reader acts on: links, numbers and dates. Each finder gives them in
// a standard form, so that "Kamis" in a thread backs "Thursday" in a reply, and "15.000" backs "15,000".

export type Unsourced = "link" | "number" | "date";

/** Each row is one meaning, in its English and Indonesian spellings. */
const rows = (table: string): RegExp[] => table.split(/\s*;\s*/).map((row) => new RegExp(`\\b(?:${row})\\b`, "g"));

const months =
  rows(`january|januari|jan; february|februari|feb; march|maret|mar; april|apr; mei|may(?= \\d)|(?<=\\d(?:st|nd|rd|th)? |in )may(?! [a-z]);
  june|juni|jun; july|juli|jul; august|agustus|aug|agu; september|sept?; october|oktober|o[ck]t; november|nov; december|desember|de[cs]`);

const days =
  rows(`mondays?|senin; tuesdays?|selasa; wednesdays?|rabu; thursdays?|kamis; fridays?|jum'?at; saturdays?|sabtu; sundays?|hari minggu;
  today|tonight|this (?:morning|afternoon|evening)|end of (?:the )?day|(?:hari|pagi|siang|sore|malam) ini|nanti (?:siang|sore|malam);
  tomorrow|besok|bsk; lusa; this week|(?:minggu|pekan) ini; next week|(?:minggu|pekan) depan; next month|bulan depan;
  weekend|akhir pekan; end of (?:the |this )?month|akhir bulan`);

const units =
  "(?= (?:business |working )?(?:minute|hour|day|week|month|year|percent|menit|jam|hari|minggu|bulan|tahun|persen|ribu|juta))";
const counts =
  rows(`one|satu; two|dua; three|tiga; four|empat; five|lima; six|enam; seven|tujuh; eight|delapan; nine|sembilan;
  ten|sepuluh; eleven|sebelas; twelve|dua belas`).map(({ source }) => new RegExp(source + units, "g"));

const monthSign = (at: number): string => `§${"abcdefghijkl".charAt(at)}`;

/** The text with its months and its spelled-out amounts in one spelling. Month names become letters, as in "8 §j". */
function standard(text: string): string {
  const plain = text.normalize("NFKC").toLowerCase();
  const dated = months.reduce((each, month, at) => each.replace(month, monthSign(at)), plain);
  return counts.reduceRight((each, count, at) => each.replace(count, String(at + 1)), dated);
}

const link =
  /(?:\b[a-z][a-z\d+.-]{0,20}:\/\/|\bmailto:|\bwww\.)[^\s<>|`"]+|(?<![\w.-])(?:[\w.+-]{1,64}@)?(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b(?:\/[^\s<>|`"]*)?/gi;

const linksIn = (text: string): string[] =>
  (text.normalize("NFKC").match(link) ?? []).map((each) =>
    each.replace(/^https?:\/\/|[.,;:!?)\]'*_/]+$/gi, "").toLowerCase(),
  );

const asNumber = (digits: string): string =>
  digits
    .replace(/[.,_](?=\d{3}(?!\d))/g, "")
    .replace(/[,:]/g, ".")
    .replace(/^0+(?=\d)/, "");

/** The numbers of a list's items say nothing. */
const numbersIn = (text: string): string[] =>
  standard(text)
    .replace(/^\s*\d{1,2}[.)] /gm, "")
    .match(/\p{Nd}+(?:[.,:_]\p{Nd}+)*/gu) ?? [];

/** "Version 1.6.2" also backs "1.6". */
const withShorter = (number: string): string[] => [number, number.split(".").slice(0, 2).join(".")];

function datesIn(text: string): string[] {
  // "2026-08-04" is also "4 August".
  const said = standard(text).replace(
    /\b\d{4}-(\d\d)-(\d\d)\b/g,
    (date, month: string, day: string) => `${date}, ${day} ${monthSign(Number(month) - 1)},`,
  );
  const named = [...said.matchAll(/(?:\b(\d{1,2})(?:st|nd|rd|th)? (?:of )?)?(§[a-l])(?: (\d{1,2})(?!\d))?/g)];
  return [
    ...named.flatMap(([, before, month, after]) => [`${month}`, `${month}${Number(before ?? after ?? 0) || ""}`]),
    ...(said.match(/\b\d{4}-\d\d-\d\d\b|\b\d{1,2}\/\d{1,2}(?:\/\d{2,4})?\b/g) ?? []),
    ...days.flatMap((day, at) => (said.search(day) < 0 ? [] : `day ${at}`)),
  ];
}

/** The numbers and versions of `text` that `sources` do not hold, as `text` spells them. */
export function unsourcedNumbers(text: string, sources: string): string[] {
  const found = numbersIn(text);
  const known = new Set(found.length === 0 ? [] : numbersIn(sources).map(asNumber).flatMap(withShorter));
  return found.filter((each) => !known.has(asNumber(each)));
}

export function hasUnsourcedDate(text: string, sources: string): boolean {
  const found = datesIn(text);
  const known = new Set(found.length === 0 ? [] : datesIn(sources));
  return found.some((each) => !known.has(each));
}

/** The first kind of thing that `text` holds and `sources` do not. */
export function unsourcedIn(text: string, sources: string): Unsourced | undefined {
  // A site may be named without its page, but no page may be added to a site.
  const links = linksIn(sources).flatMap((each) => [each, each.split("/")[0] ?? ""]);
  if (linksIn(text).some((each) => !links.includes(each))) return "link";
  if (hasUnsourcedDate(text, sources)) return "date";
  return unsourcedNumbers(text, sources).length > 0 ? "number" : undefined;
}
