import type { Candidate, Tie } from "./candidate.ts";
import { type Kind, kindOf } from "./names.ts";

// Finds the values that may be credentials by where they stand, with no name straight before them.

type Place = (text: string) => Candidate[];

/** The group named `value` in each match of any source. They are compiled only once some text holds `cue`. */
function places(cue: RegExp, kind: Kind, tie: Tie, sources: readonly string[], flags = "i"): Place {
  let patterns: RegExp[] | undefined;
  return (text) => {
    if (!cue.test(text)) return [];
    patterns ??= sources.map((source) => new RegExp(source, `dg${flags}`));
    return patterns
      .flatMap((pattern) => [...text.matchAll(pattern)])
      .map(({ indices }) => {
        const [start = 0, end = 0] = indices?.groups?.value ?? [];
        return { start, end, value: text.slice(start, end), quoted: /["']/.test(text.charAt(start - 1)), kind, tie };
      });
  };
}

const word = String.raw`["'\x60]?(?<value>[^\s"'\x60]{0,200}[^\s"'\x60,;.)])`;
const user = String.raw`\x60?[\w.@-]{1,60}\x60?`;
/** An e-mail address, or a phone number that serves as a login. */
const login = String.raw`(?:\w@[\w.-]{1,80}\.(?![jt]s:|jl:|rb:|\w*bundle:)[a-z]{2,12}|\b(?:08|628)\d{8,11})`;
const account = String.raw`\b(?:log(?:ged|ging)? ?in|sign(?:ed|ing)? in|masuk|credentials?|creds|kredensial|akun|account|user(?:name)?)(?:-?nya)?\b`;
const passwordWord = "(?:password|(?:kata )?sandi)(?:nya)?";

const addresses = places(/@/, "password", "literal", [
  // The last `@` ends the password, which may hold one itself.
  String.raw`:\\?/\\?/[^\s:/@"']{0,200}:(?<value>[^\s/"']{1,200})@(?=[\w[])`,
  String.raw`:\\?/\\?/[^\s:/@"']{1,200}:(?!\d{1,5}/)(?<value>[^\s@"']{1,100})@(?=[\w[])`,
  // Oracle's `app/x@db`, and Go's `app:x@tcp(db)`.
  String.raw`(?:oracle:\w{3,4}:|sqlplus (?:-\w )?)\w{1,60}/(?<value>[^\s@]{1,100})@`,
  String.raw`\w:(?<value>[^\s:]{1,100})@tcp\(`,
]);

/** Links that let their holder in. */
const links = places(/[/=][\w%.~+-]{12}/, "opaque", "stated", [
  String.raw`://(?<value>[\w-]{20,200})@`,
  String.raw`/[a-z_-]{0,20}(?:reset|verif|invit|activat|confirm|magic|token)[a-z_-]{0,20}/(?:\w{1,12}/)?(?<value>[\w-]{20,500})`,
  String.raw`[?&]code=(?<value>[\w%.~+/=-]{12,2000})`,
]);

/** What comes before a password, by program. Elsewhere `-p` is a port, and after `mysql -p ` comes a database. */
const passwordFlags = [
  ["mysql[a-z]{0,8}|mariadb|7z|unrar", "-p"],
  ["sshpass|(?:docker|podman|az|oc|cf) login|mongo[a-z]{0,8}", "-p ?"],
  ["sqlcmd|bcp|mosquitto_[ps]ub|unzip|zip", "-P ?"],
  ["redis-cli", "-a "],
  ["openssl", "-k "],
  ["ldap[a-z]{3,8}", "-w "],
  ["curl|smbclient|https?(?= )", String.raw`(?:-[uUa]|--(?:proxy-)?user)[ =]?["']?[^\s:%"']{0,100}[:%]`],
];
const commands = places(
  / -[a-z-]/i,
  "password",
  "literal",
  [
    ...passwordFlags.map(
      ([programs, flag]) => String.raw`\b(?:${programs})\b(?:[^\n|]|(?<=\\)\n){0,300}? ${flag}${word}`,
    ),
    String.raw`\becho (?:-n )?${word}["']? ?\| ?(?:sudo -S|docker login)`,
  ],
  "",
);

/** A password after its account: "rina@shop.example / x", "login with rina / x", `BASIC_AUTH=admin:x`. */
const pairs = places(
  /@|08|628|log(?:ged|ging)? ?in|sign(?:ed|ing)? in|masuk|[ck]red|akun|account|user|email|admin|root|auth|\b[pu][/:]/i,
  "password",
  "beside",
  [
    String.raw`${login}\)?(?: ?[/|] ?|:(?!\d{1,5}(?!\w)))${word}(?=["'\x60]?(?:[.,)]| *(?:$|\n)| [a-z]))(?! ?[/|:])`,
    String.raw`${account}[^\n]{0,60}?${login}(?:,| -| and| dan)? (?!\d+\b)${word}(?=[.,]? {0,9}(?:$|\n))`,
    String.raw`${account}(?:[^\n/|]{0,60}?(?::| with| as| pakai| pake| is| are)|(?: [\w-]{1,20}){0,3},?) (?!page|screen|form)${user} [/|] ${word}(?!\S| [/|])`,
    String.raw`${account} (?:with|as|using|pakai|pake|dengan) (?:${user}|\S{1,80}${login}|\ue000+),? (?:and|dan|&|\+) (?!\d+\b)${word}(?=["'\x60]?(?:[.,)]| *(?:$|\n)| (?:but|and|tapi|dan|it|kok|ya)\b))`,
    String.raw`(?<![\w/])(?:admin|root)\w{0,9} / ${word}(?!\S| /)`,
    String.raw`(?:credentials?|creds|kredensial|login|auth|u(?:ser(?:name)?)?[:/]p(?:ass(?:word)?)?)(?:-?nya)?(?:(?: are| is| with| pakai| ?:)? |=)["']?${user}[:/](?![/\d])${word}`,
    String.raw`(?:user(?:name)?|email) ?[&/] ?(?:pass\w{0,8}|sandi\w{0,3}) ?: \S{1,60} (?:and|dan|&|/) ${word}`,
    String.raw`\b(?:re)?(?:set|changed) (?:it|mine) to ${word}`,
    String.raw`(?:\bp/w|\bu: ?\S{1,60}\s{1,3}p) ?: ?${word}`,
  ],
);

const inCode = places(/[({]|auth|net use|chpasswd/i, "password", "beside", [
  // A password is the argument after the user's name.
  String.raw`(?:connect\w{0,4}|pdo|mysqli|login|sign_?in\w{0,24}|auth\w{0,12}|credentials?|sequelize) ?=? ?\(` +
    String.raw`(?:(?:"[^\n"]{0,100}"|'[^\n']{0,100}'|[$\w.]{1,40}), ?){1,2}["'](?=[^\n"']{0,200}[\d!#])(?<value>[^\n"':]{1,200})["']`,
  String.raw`(?:pwd|password)=\{(?<value>[^\n}]{1,200})\};`,
  String.raw`(?:^|\n|> )(?:auth(?: \w{1,40})?|net user \S{1,40}) ${word}(?=$|\n| /)`,
  String.raw`:${word}["']? ?\| ?(?:sudo )?chpasswd`,
  String.raw`net use [^\n]{0,120}? /user:\S{1,80} ${word}`,
]);

/** The value before its name: "use x as the password", or one that could be nothing else, like `Summer24!`. */
const beforePassword = places(/pass|sandi/i, "password", "beside", [
  String.raw`(?<!\S)${word}["'\x60]? (?:as|is|sebagai|buat|untuk|itu|adalah) (?:the |my |your |a |new ){0,2}${passwordWord}(?! (?:reset|field|page))`,
  String.raw`(?<![^\s"'\x60])(?<value>[a-z]{4,20}(?:\d{2,4}[!#*]|[!#@*]\d{2,4}))["'\x60]? [^\n.]{0,40}${passwordWord}`,
]);

/** What opens something that is said to be locked: "the zip is protected, use x". */
const locked = "(?:protected|encrypted|locked|dikunci|terkunci|diproteksi|dienkripsi|dipassword)";
const opens = "(?:use|using|with|enter|type|pakai|pake|dengan|ketik)";
const unlocking = places(/protect|crypt|lock|kunci|proteksi|enkripsi|dipass/i, "password", "beside", [
  String.raw`\b${locked}\b[^\n]{0,60}? ${opens} ${word}["'\x60]?(?= (?:to (?:open|unlock|extract|unzip|decrypt)|(?:untuk|buat) \w*(?:buka|ekstrak)))`,
  String.raw`\b(?:${locked}\b[^\n]{0,60}?\b(?:open|buka|extract)|unlock|decrypt)\w{0,4}(?: \w{1,12}){0,3} ${opens} ${word}`,
]);

/** "482913 is your code", and a "code" of six digits in a line that speaks of logging in. */
const loggingIn = "(?:otp|verif|sms|log ?in|2fa|authenticator)";
const sixDigitCode = String.raw`(?<!(?:error|status|zip|postal|promo|order|exit) )\b(?:code|kode)(?: ?nya)?(?:(?: [a-z]{1,12}){0,4} (?:is|was|adalah)|:)? (?<value>\d{6})\b`;
const oneTimeCodes = places(/[ck]ode|otp|pin/i, "pin", "stated", [
  String.raw`(?<![\w.])(?<value>\d{4,8}) (?:is|as|adalah|itu|sebagai) (?:(?!error|status|order|exit)\w{1,20} ){0,3}(?:otp|pin|code|kode (?:verifikasi|akses))\b`,
  String.raw`${sixDigitCode}(?:(?=[^\n]{0,80}${loggingIn})|(?<=${loggingIn}[^\n]{0,80}))`,
]);

/** An environment variable of any name that holds a long generated string, unless it is called an id or a hash. */
const variables = places(
  /[A-Z]=/,
  "opaque",
  "stated",
  [
    String.raw`\b(?![A-Z_]{0,60}PUB)[A-Z]{2,30}_[A-Z_]{2,60}(?<!ID|HASH|SUM|SHA|TAG|DIGEST|NAME|SITE_KEY|VERSION)=["']?` +
      String.raw`(?=[\w+/]{0,40}[a-z])(?=[\w+/]{0,40}[A-Z])(?<value>[A-Za-z\d][A-Za-z\d+/]{23,199}={0,2})(?![^\s"'])`,
  ],
  "",
);

const cookieHeader = /(?:\bcookies?\\{0,7}["']?[:= ]| -b )[ \\"']{0,8}(?=[\w.-]{1,100}=)([^\n"']{1,8000})/gi;

/** Each cookie of a header is judged alone. Its name, and attributes such as `SameSite=Lax`, stay. */
const cookies: Place = (text) =>
  [...text.matchAll(cookieHeader)].flatMap(({ 0: header, 1: list = "", index: headerStart }) =>
    [...list.matchAll(/(?:^|; ?)([\w.-]{1,100})=([^\s;\\]+)/g)].flatMap(
      ({ 0: pair, 1: name = "", 2: value = "", index }): Candidate[] => {
        if (/^(?:path|domain|expires|max-age|samesite|priority)$/i.test(name)) return [];
        const end = headerStart + header.length - list.length + index + pair.length;
        const kind = kindOf(name) === undefined ? "opaque" : "token";
        return [{ start: end - value.length, end, value, quoted: true, kind, tie: "literal", label: "cookie" }];
      },
    ),
  );

const all = [cookies, addresses, links, commands, pairs, inCode, beforePassword, unlocking, oneTimeCodes, variables];

export const inPositions: Place = (text) => all.flatMap((find) => find(text));
