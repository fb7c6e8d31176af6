// Times the reading of one hostile message at two sizes. Work that is linear takes about four times as long on the larger.

import { ban } from "../../src/intake/secrets/banned.ts";
import { createRedactor } from "../../src/intake/secrets/redact.ts";
import { toTranscript } from "../../src/intake/transcript.ts";

const redact = createRedactor([], [ban("aaaaaaab")]);
const pieces = [
  ...[
    "The export fails on order 1841. ",
    "a",
    "a ",
    " ",
    "\n",
    "1",
    "1 ",
    "1.",
    "+1",
    "a.",
    "a@",
    "a-",
    "_",
    '"',
    "\\",
    "`",
    "```",
    "<",
    "<a:",
    "?",
    ", ",
    "> ",
  ],
  ...[
    "password",
    "password ",
    "password:",
    'password="',
    "password is ",
    "token=",
    "token ",
    "--password",
    "login ",
    "curl ",
    "mysql ",
    "cookie:a=",
    "Basic ",
    "key ",
    "key.",
    "pin 1 ",
    "password=a1b2c3&",
    "user a / ",
    "a|password\n",
    "(pwd) values (",
    "login('a',",
  ],
  ...[
    "eyJ",
    "eyJaaaaaaaaa-",
    "xoxb-",
    "xoxb-a_",
    "sk-",
    "ghp_",
    "key-",
    "://",
    "://a:",
    "-----BEGIN PRIVATE KEY-----",
    `${"A".repeat(64)}\n`,
    "a@b.co ",
    "Error: x\n",
    "    at a(b:1)\n",
  ],
];

function milliseconds(piece: string, length: number) {
  const messages = [{ ts: "1.1", user: "U1", text: piece.repeat(length / piece.length) }];
  const started = performance.now();
  toTranscript(
    { rootTs: "1.1", channelInfo: { name: null }, names: new Map(), files: new Map(), readBy: null, messages },
    redact,
    () => "",
  );
  return performance.now() - started;
}

const size = Number(process.argv[2] ?? 250_000);
const rows = pieces.map((piece) => ({ piece, small: milliseconds(piece, size), large: milliseconds(piece, 4 * size) }));
const line = ({ piece, small, large }) =>
  `${JSON.stringify(piece.slice(0, 32)).padEnd(36)} ${small.toFixed(0).padStart(6)} ms ${large.toFixed(0).padStart(6)} ms`;
console.log(
  `One message of ${size} and of ${4 * size} characters. Prose, then the slowest of ${pieces.length - 1} repeated patterns:`,
);
console.log(
  [
    rows[0],
    ...rows
      .slice(1)
      .sort((a, b) => b.large - a.large)
      .slice(0, 12),
  ]
    .map(line)
    .join("\n"),
);
