import fc from "fast-check";
import { expect, test } from "vitest";
import { ban } from "../../../src/intake/secrets/banned.ts";
import { createRedactor } from "../../../src/intake/secrets/redact.ts";
import { cases } from "../../support/depth.ts";

const redact = createRedactor();

// Made up, and put together here so that no scanner takes this file for a leak.
const noise = (length: number) => "a1B2c3D4e5F6g7H8i9J0".repeat(20).slice(0, length);
const jwt = `eyJ${noise(20)}.eyJ${noise(30)}.${noise(25)}`;
const slack = ["xoxb", "1234567890", noise(24)].join("-");
const keyLine = `MII${noise(61)}`;
const key = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

/** Each text with the part that must go between « and ». */
const secrets = [
  ...[
    jwt,
    slack,
    `ghp_${noise(36)}`,
    `AKIA${"A1B2".repeat(4)}`,
    `AIza${noise(35)}`,
    `sk_live_${noise(24)}`,
    `SB-Mid-server-${noise(20)}`,
    `xnd_production_${noise(40)}`,
  ].flatMap((token) => [`got «${token}» back`, `_«${token}»_`]),
  `secretlint-disable «lin_api_${noise(40)}» and «figd_${noise(44)}»`,
  `${key("BEGIN")}\n«${keyLine}»\n${key("END")} is the key`,
  `"private_key": "${key("BEGIN")}\\n«${keyLine}»\\n`,
  `«${keyLine}»\n${key("END")}`,
  `https://hooks.slack.com/services/T0000/B0000/«${noise(24)}»`,
  "Authorization: Bearer «abc123def456»",
  '-H "authorization: Basic «cmluYTpyYWhhc2lh»"',
  "it sends Basic «cmluYTpyYWhhc2lh» every time",
  "Cookie: theme=dark; sid=«9f8e7d6c»",
  `X-Api-Key: «${noise(12)}»`,
  "redis://:«pw12»@cache:6379",
  "postgres://shop:«p@ss#w0rd»@db.internal/shop",
  "amqp://guest:«a/b+c»@queue",
  "Server=db;User Id=sa;Password=«hunter»;",
  `https://a.example/cb?access_token=«${noise(16)}»`,
  `https://a.example/f?X-Amz-Signature=«${noise(40)}»&x=1`,
  "curl -s -u rina:«hunter2» https://a.example",
  "mysql -u root -p«hunter2» shop",
  "deploy --db-password «swordfish»",
  "DB_PASSWORD=«hunter»",
  "export JWT_SECRET='«correct horse battery»'",
  "MAIL_PASS=«letmein»",
  `APP_KEY=base64:«${noise(30)}»=`,
  `aws_secret_access_key = «${noise(40)}»`,
  "db:\n  password: «swordfish»\n  host: db",
  `- name: API_TOKEN\n  value: «${noise(14)}»`,
  '{"user":"rina","password":"«two words»"}',
  '{"password":"ab\\"«cdefgh»"}',
  '"{\\"clientSecret\\":\\"«s3cr3t-value»\\"}"',
  "'password' => '«hunter»',",
  "<password>«hunter»</password>",
  "the password is «Hunter2!»",
  "my password is «swordfish».",
  "The password for the staging account is «Tr0ub4dor»",
  "I changed the password to `«open sesame»`",
  "use password «Welcome123» to log in",
  "*Password:* «Welcome123»",
  "Password:\n«Welcome123»",
  "password is: «Qwerty!234»",
  "my password's «Mango#771»",
  "use «Welcome@123» as the password",
  "creds are admin:«S3cretPw99»",
  "username and password are john and «Jhn!2024x»",
  "old password «Old#1234», new one is «New#5678»",
  "the passphrase is «correct horse battery staple»",
  "password akun saya yg baru «Melati_77»",
  "PIN ATM saya «192837», kode verifikasi: «552 019»",
  "the api key we use is «Zx81Kq0PmN4vB7tY»",
  "password: |\n  «blockPass992»",
  '{"key":"password","value":"«kvPass8812»"}',
  "ring «07700 900123»",
  "login with rina / «Rahasia123»",
  "passwordnya «Rahasia123» ya kak",
  "password nya: «kucinggarong»",
  "kata sandi saya adalah «bandung2024»",
  "sandinya «jakartaraya» ya",
  "pw akun tes «qwerty99»",
  "user: rina pass: «abc12345»",
  "PIN-nya «482913»",
  "kode OTP saya «5521»",
  `tokennya «${noise(24)}»`,
  "App ID: «1234567890123»",
  "app id klien «a8f3-22bc-91de»",
  '"client_id": "«77ab31ff09»"',
  "mail «rina.w+shop@toko.example.co.id», thanks",
  "«0812-3456-7890»",
  "WA saya «081234567890».",
  "call «+62 812 3456 7890» or «(021) 555-1234» or «+1 (415) 555-0132» or «415-555-0132»",
  "«4111 1111 1111 1111» was declined, and so was «378282246310005»",
  "NIK: «3174 0123 4567 8901»",
  "datanya «3273014509900002» tidak ketemu",
];

test.each(secrets)("removes %j", (marked) => {
  const result = redact(marked.replace(/[«»]/g, ""));
  for (const [, secret] of marked.matchAll(/«(.*?)»/g)) {
    for (const part of [secret.slice(0, 6), secret.slice(-6)]) expect(result).not.toContain(part);
  }
  expect(redact(result)).toBe(result);
});

test.each([
  "Fixed in 3fa9c12, see 7be41d0c5a1e4f0b9d3c2a6e8f7b1d4c9e0a2b35",
  "App 4.2.0 (build 20260309), API v2.18.0-rc.1, lodash@4.17.21, 10.0.12.7:8080",
  "Order 4111111111111111, pesanan 081234567890, INV/20260309/MPL/3273014509, #1700000000123",
  "Request 550e8400-e29b-41d4-a716-446655440000 at 2026-03-09 14:05:33 +0700, ts 1700000000.000100",
  "Total Rp 1.250.000.000, 0.0812345678 seconds",
  "I forgot my password. The password reset fails on 4.2.0, and the password is incorrect.",
  "My password is expired, the new password is too short, and the password field is empty",
  "Password: required. Error: invalid password: try again",
  'It says password "is invalid" for order 88231',
  "Lupa password kak, passwordnya salah terus, kata sandi tidak bisa diganti. Sandinya direset.",
  "Salah password 3x, PIN 6 digit, OTP tidak masuk",
  "The token expired. token: invalid, max_tokens=4096, token = doc[0]",
  "password=$DB_PASSWORD, password: string, const password = req.body.password, token=<your-token>",
  "git@github.com:acme/shop.git, logo@2x.png, postgres://db.internal:5432/shop",
  "The Authorization: header is missing, with Basic authentication and a bearer token",
  "The App ID is wrong, applicationId com.acme.shop",
  "The password is SHA256 hashed, and orders 100234567890 and 081234567891 failed",
  "tests pass: 12, all 3 pass 100%",
])("keeps %j", (text) => expect(redact(text)).toBe(text));

test("keeps what an engineer needs around a secret", () => {
  expect(redact("postgres://shop:hun@ter2@db.internal/shop")).toBe(
    "postgres://shop:[redacted password]@db.internal/shop",
  );
});

test("removes a secret wherever the text repeats it, and tells several apart", () => {
  expect(redact("password: Melati77, PIN 482913. Melati77 is refused on order 482913.")).toBe(
    "password: [redacted password], PIN [redacted password 2]. [redacted password] is refused on order 482913.",
  );
});

test("leaves contact details when asked to, and still removes the password beside them", () => {
  const inReply = createRedactor([], [], { keepContacts: true });
  expect(inReply("Call 0812-3456-7890, or log in as qa@shop.example / Melati77")).toBe(
    "Call 0812-3456-7890, or log in as qa@shop.example / [redacted password]",
  );
});

test("applies the policy's patterns and values banned later, and leaves its own markers alone", () => {
  const own = createRedactor([/ACME-\d+|redacted/g], ban("plum 🍑 jam"));
  expect(own("ACME-77 likes plum 🍑 jam, a@b.example")).toBe("[redacted] likes [redacted], [redacted email]");
});

test("redaction is idempotent on any mixture of secrets, their parts and noise", () => {
  const parts = secrets.flatMap((each) => [each.replace(/[«»]/g, ""), ...each.split(/[«» ]/)]);
  const piece = fc.oneof(
    fc.constantFrom(...parts),
    fc.constantFrom(" ", "\n", ":", "=", '"', "\\", "[redacted", "[redacted token]", "\ue000"),
    fc.string({ maxLength: 6 }),
  );
  const holds = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
    const once = redact(pieces.join(""));
    expect(redact(once)).toBe(once);
  });
  fc.assert(holds, { seed: 20_260_313, numRuns: cases(3000) });
});
