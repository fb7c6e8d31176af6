import { after, before, type Finder, given, rule } from "./span.ts";

const digitsOf = (value: string): string => value.replace(/\D/g, "");

const referenceWords = [
  "orders?|pesanan|invoices?|inv|faktur|resi|awb|tracking|trx|transaksi|transaction|ref|reference",
  "referensi|ticket|tiket|sku|build|imei|booking|trace|request",
].join("|");
// A parcel's number often follows its courier's name.
const parcel = String.raw`(?:resi|awb|waybill|tracking)(?:-?nya)?(?: (?!hp|wa\b|tel|phone)[a-z&]{2,12}){1,2}`;
const reference = new RegExp(
  String.raw`\b(?:${referenceWords}|${parcel})(?:[ _-]?(?:nya|id|no|number|nomor|is))*[\s.:=#"']{0,4}(?:\d{4,20}(?:,| and| dan) ){0,3}$`,
  "i",
);

/** Whether the number is labelled as an order, an invoice or the like. An engineer needs those, so they are kept. */
const isReference = (match: RegExpExecArray): boolean => reference.test(before(match, 80));

function passesLuhn(digits: string): boolean {
  const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
  return (
    [...digits]
      .reverse()
      .reduce((sum, digit, at) => sum + (at % 2 === 1 ? (doubled[Number(digit)] ?? 0) : Number(digit)), 0) %
      10 ===
    0
  );
}

const cardNumber = /^(?:4\d{15}|4\d{12}|(?:5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13})$/;
// A NIK is an Indonesian identity number: province, regency and district, then the day of birth (plus 40 for women),
// month, year and a serial number.
const nik =
  /^(?:1[1-9]|21|3[1-6]|5[1-3]|6[1-5]|7[1-6]|8[12]|9[1-6])\d{4}(?:0[1-9]|[1256]\d|[37][01]|4[1-9])(?:0[1-9]|1[0-2])\d{6}$/;

const alone = (pattern: string): string =>
  String.raw`(?<![A-Za-z0-9#/+-])(?<!\d\.)(?:${pattern})(?![A-Za-z0-9]|[.-]\d)`;
const between = (value: string, fewest: number, most: number): boolean =>
  digitsOf(value).length >= fewest && digitsOf(value).length <= most;
const filler = "saya|aku|kami|dia|is|no|number|nomor|di|ke|at|me|on|adalah|pelanggan|customer";
const labelledAs = (names: string, number: string): string =>
  String.raw`(?<![a-z])(?:${names})(?:-?nya)?(?:[ _](?:${filler})){0,3}[\s.:="'\\]{1,6}(?<secret>${number})(?!\d)`;

/** Endings of files and of systemd's units, as in `logo@2x.png` and `getty@tty1.service`. */
const fileEnding =
  /\.(?:[cm]?[jt]sx?|(?:js)?bundle|html?|css|json|ya?ml|java|kt|swift|dart|go|rb|php|jl|png|jpe?g|webp|gif|svg|log|txt|tgz|patch|service|socket|timer|target|slice|mount)$/i;

/** Much else is written `name@place`: stack frames, objects, git remotes, logins to a host, and connection strings. */
function isMailbox(value: string, match: RegExpExecArray): boolean {
  const [lead, rest] = [before(match, 200), after(match, 3)];
  const isUsualDomain = /\.(?:com|net|org|id|io|co)$/i.test(value);
  const isCode =
    fileEnding.test(value) || /\.[a-z]+[A-Z]\w*$/.test(value) || (!isUsualDomain && /^(?:\(|:\d+\b)/.test(rest));
  const isLogin =
    value.startsWith("git@") || /^:[~/]/.test(rest) || /\b(?:ssh|scp|sftp|rsync)(?: -\w+(?: [^\s-]\S*)?)* $/.test(lead);
  return !isCode && !isLogin && !/:\/\/(?:[^\s/]*[:@])?$|\ue000$/.test(lead);
}

const email = rule(
  "email",
  String.raw`(?<![\p{L}\p{N}._%+-])_?(?<secret>[\p{L}\p{N}._%+-]{1,100}(?:@|%40)(?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,24})(?![a-z0-9])`,
  "iu",
  isMailbox,
);

const numbers = [
  rule("NIK", labelledAs("nik|e?-?ktp|kk|npwp|national id", String.raw`\d(?:[ .-]?\d){14,15}`), "i"),
  rule(
    "NIK",
    alone(String.raw`\d{16}|\d{4}(?: \d{4}){3}|\d{6}[ .-]\d{6}[ .-]\d{4}`),
    "",
    (value, match) => nik.test(digitsOf(value)) && !isReference(match),
  ),

  rule("card", labelledAs("card|kartu(?: kredit| debit)?|cc|visa|mastercard", String.raw`\d(?:[ -]?\d){14,15}`), "i"),
  rule(
    "card",
    alone(String.raw`\d{13,16}|\d{4}([ -])\d{4}\1\d{4}\1\d{4}|\d{4}[ -]\d{6}[ -]\d{5}`),
    "",
    (value, match) => {
      const digits = digitsOf(value);
      return cardNumber.test(digits) && passesLuhn(digits) && !isReference(match);
    },
  ),

  rule(
    "phone",
    labelledAs(
      "phone|mobile|tel|telp|telepon|tlp|hp|nohp|wa|whatsapp|msisdn|call|ring|text|hubungi",
      String.raw`[+(]{0,2}\d(?:[ ().-]{0,2}\d){7,14}`,
    ),
    "i",
    // Not a date, a timestamp or an IP address.
    (value) => !/^20\d\d-?[01]\d-?[0-3]\d|^1[5-9]\d{8}(?:\d{3})?$|^\d{1,3}(?:\.\d{1,3}){3}$/.test(value),
  ),
  rule("phone", String.raw`(?<=wa\.me/)\d{8,15}`),
  rule(
    "phone",
    alone(String.raw`\(?\+[1-9]\d{0,2}\)?(?:[ .-]?\(?\d{1,5}\)?){2,5}`),
    "",
    (value) =>
      between(value, value.startsWith("+1") ? 11 : 10, 15) && !/^\+\d+\.\d+$|^\+\d{1,3}(?:\.\d{3})+$|0{6}$/.test(value),
  ),
  rule(
    "phone",
    alone(
      String.raw`(?:0|62[ -]?)8[1-9]\d(?:[ .-]?\d){6,9}|\(0\d{2,3}\) ?\d{3,4}[ -]?\d{3,4}|0[2-7]\d{1,2}-\d{3,4}-?\d{3,4}`,
    ),
    "",
    (_, match) => !isReference(match),
  ),
  rule(
    "phone",
    alone(String.raw`\([2-9]\d\d\) ?\d{3}[ .-]\d{4}|[2-9]\d\d([.-])\d{3}\1\d{4}`),
    "",
    (_, match) => !isReference(match),
  ),
];

const eightDigits = String.raw`\d(?:\D{0,3}\d){7}`;

export const personal: readonly Finder[] = [given("@|%40", [email]), given(eightDigits, numbers)];
