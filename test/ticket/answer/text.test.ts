import fc from "fast-check";
import { expect, test } from "vitest";
import { headingsAbove } from "../../../src/ticket/answer/headings.ts";
import { findPassage } from "../../../src/ticket/answer/passages.ts";
import { publicAddress } from "../../../src/ticket/answer/public-docs.ts";
import { withMarks, withoutMarks } from "../../../src/ticket/answer/sentences.ts";
import { unbackedIn } from "../../../src/ticket/answer/specifics.ts";

const known = `Set \`keep_jobs\` or SYNC\\_TRACE=1 in /etc/sync/agent.yml. Run syncd jobs clean --older-than 7d --force-all.
See [the guide](https://example.com/docs/setup). Version v2.4.1 allows 15,000 rows and 30_000 ms. Open Settings > Team and
press "Tidy Up". http://<YOUR_HOST>:19120/iceberg/ syncd -r /srv/repo --quiet prune on Fridays flags.Bool("dry-run") maxRetries support@example.com S3
pool: { max: 7, min: 0 } X-Request-Id syncd pin NAME 2026-08-04`;

test.each([
  "Set `keep_jobs` in `/etc/sync/agent.yml`, or SYNC_TRACE=1.",
  "Run `syncd jobs clean --older-than 7d` with `--dry-run`.",
  "```sh\n$ syncd jobs clean --force-all\n```",
  "Isi keep_jobs-nya di versi 2.4.1 atau v2.4, sampai 15.000 baris dan 30000 ms.",
  "Use `http://<host>:19120/iceberg/`, or `http://<proxy host>:<port>`.",
  "Run `syncd prune` each Friday, and `syncd pin iceberg`.",
  "Run `unset SYNC_TRACE` and `sudo syncd prune`, with `maxRetries: false` and `pool: <your pg.Pool>`.",
  "It came out on 4 August 2026.",
  "In Node.js, set `pool.min` and send `x-request-id`.",
  "See https://example.com/docs/setup, or [our site](https://example.com).",
  "Open **Settings > Team** and press “Tidy Up”. Write to support@example.com about S3.",
  "1. First this, e.g. on macOS and/or GitHub.\n2. It's a follow-up: we won't, *not yet*.\n**Note:** `syncd jobs clean <your folder>`",
])("is backed: %s", (reply) => {
  expect(unbackedIn(reply, known)).toEqual([]);
});

test.each([
  ["Set `keep_job` or KEEP_JOBS, or maxRetry.", ["keep_job", "KEEP_JOBS", "maxRetry"]],
  ["Pass --force or -x, or `--dry`.", ["--dry", "--force", "-x"]],
  ["Set `min.pool` or `jobs.clean` in app.js.", ["min.pool", "jobs.clean", "app.js"]],
  ["Run `sudo syncd wipe` with `export SYNC_ALL=true`.", ["syncd wipe", "SYNC_ALL"]],
  ["Run `syncd clean jobs` or `syncd pin everything`.", ["syncd clean jobs", "syncd pin everything"]],
  ["```\nsyncd jobs clean --purge\nretention: forever\n```", ["--purge", "retention", "forever"]],
  ["Edit /etc/sync/main.yml or sync.toml, and set cleanup=on.", ["cleanup", "/etc/sync/main.yml", "sync.toml"]],
  [
    "See https://example.com/docs/setup#sso and https://example.com/docs.",
    ["https://example.com/docs/setup#sso", "https://example.com/docs"],
  ],
  [
    "See https://example.co or [this](../setup.md) or evil.example.org/x.",
    ["https://example.co", "../setup.md", "evil.example.org/x"],
  ],
  ["Upgrade to v2.4.10 or 2.5, and allow 150 rows for two days.", ["2.4.10", "2.5", "150", "2"]],
  ['Open Settings > Billing, press "Auto Clean", then the **Danger Zone**.', ["Billing", "Auto Clean", "Danger Zone"]],
  ["It works with S4. Mail help@example.com.", ["S4", "help@example.com"]],
  ["Open `http://<host>/admin`.", ["http://<…>/admin"]],
  ["It was on August 7.", ["It was on August 7."]],
  ["Thanks. It ships next week.", ["It ships next week."]],
])("is not backed: %s", (reply, named) => {
  expect(unbackedIn(reply, known).map(({ about }) => about)).toEqual(named);
});

test.each([
  ["Yes [1]. No.", "Yes. No.", "Yes [1]. No [?]."],
  ["Yes.[2][1] Also this. [1, 3]", "Yes. Also this.", "Yes [2][1]. Also this [1][3]."],
  [
    "Hi Maya,\n\nUse `argv[1]` [2], e.g. Here.",
    "Hi Maya,\n\nUse `argv[1]`, e.g. Here.",
    "Hi Maya,\n\nUse `argv[1]`, e.g. Here [2].",
  ],
  ["Hi Eve! Two ways:\n- This [1]", "Hi Eve! Two ways:\n- This", "Hi Eve! Two ways:\n- This [1]"],
  ["1. Open it [1]\n2. Save it", "1. Open it\n2. Save it", "1. Open it [1]\n2. Save it [?]"],
  ["Run [1]:\n```\na. B[2]\n```\nDone.", "Run:\n```\na. B[2]\n```\nDone.", "Run:\n```\na. B[2]\n```\n[1]\nDone [?]."],
  ["Run:\n```\na\n```\n[1] [2][3]\nDone [4].", "Run:\n```\na\n```\nDone.", "Run:\n```\na\n```\n[1][2][3]\nDone [4]."],
  ["Run:\n```\na\n```\n[1]", "Run:\n```\na\n```", "Run:\n```\na\n```\n[1]"],
  [
    "See [1](https://a.example).\nhttps://a.example",
    "See [1](https://a.example).\nhttps://a.example",
    "See [1](https://a.example) [?].\nhttps://a.example",
  ],
])("marks leave the reply, and come back for the operator: %j", (written, sent, shown) => {
  const { text, sentences } = withoutMarks(written);
  expect([text, withMarks(text, sentences, "?")]).toEqual([sent, shown]);
});

test("any run of a file's words is found on its own lines, however it is wrapped", () => {
  const file = fc.uniqueArray(fc.stringMatching(/^[a-z]{4}[($*.\\]?$/), {
    minLength: 2,
    maxLength: 30,
    selector: (word) => word.slice(0, 4),
  });
  const property = fc.property(file, fc.nat(), fc.nat(), fc.constantFrom("\n", "\r\n"), (words, a, b, newline) => {
    const [first, last] = [a % words.length, b % words.length].sort((x, y) => x - y);
    const text = words.map((word, at) => word + (at % 3 === 2 ? newline : " ")).join("");
    const found = findPassage(text, words.slice(first, last + 1).join(" "));
    expect(found.lines).toEqual([first, last].map((at) => Math.floor(at / 3) + 1));
  });
  fc.assert(property, { seed: 23 });
});

test("a quotation is whole words, and is shown with the rest of its sentence", () => {
  const text = "First. Sharding is not\nsupported on MySQL, yet. Up to 300 rows, as of 2.4.10.";
  expect(findPassage(text, "supported on MySQL")).toEqual({
    lines: [2, 2],
    quote: "supported on MySQL",
    passage: "Sharding is not supported on MySQL, yet.",
  });
  expect(["Up to 30", "as of 2.4"].map((quote) => findPassage(text, quote).quote)).toEqual([
    "Up to 300",
    "as of 2.4.10",
  ]);
  expect(["Sharding is supported", "sharding is not", " ", "."].map((quote) => findPassage(text, quote))).toEqual(
    Array(4).fill(undefined),
  );
});

test("only a stored quotation may have a redacted part", () => {
  const [text, quote] = ["Use token=abc123 here.", "Use token=[redacted] here."];
  expect([findPassage(text, quote), findPassage(text, quote, { isStored: true }).quote]).toEqual([undefined, text]);
});

test("the headings above a line leave out earlier sections and comments in code", () => {
  const text = "# Log\n## [0.7.0](x)\n### Added\n## 0.6.0\n```\n# comment\n```\n### Fixed\nHere";
  expect(headingsAbove(text, 9)).toEqual(["Log", "0.6.0", "Fixed"]);
});

test("a heading may stand above a rule, and the front matter holds none", () => {
  const text = "---\na: 1\n---\n=====\n Log\n=====\n\n2.1\n===\nNew\n---\n- a\n\n2.0\n===\n- b\n".replaceAll(
    "\n",
    "\r\n",
  );
  expect([2, 12, 14, 16].map((line) => headingsAbove(text, line))).toEqual([
    [],
    ["Log", "2.1", "New"],
    ["Log", "2.0"],
    ["Log", "2.0"],
  ]);
});

test.each([
  ["docs/setup/sso.md", "", "https://a.example/docs/setup/sso"],
  ["docs/setup/index.mdx", "---\ntitle: Set-up\n---\n", "https://a.example/docs/setup/"],
  ["docs/my page (old).md", "", "https://a.example/docs/my%20page%20%28old%29"],
  ["docs/api/use.rst", "", "https://b.example/use.html"],
  ["docs/api/index.rst", "", "https://b.example/index.html"],
  ["site/run.md", "", "https://c.example/run/"],
  ["site/deploy/index.md", "", "https://c.example/deploy/"],
  ["site/_index.md", "", "https://c.example/"],
  ["docs/_parts/note.mdx", "", null],
  ["docs/intro.md", "---\nslug: /\n---\n", null],
  ["docs/next.md", "---\r\ndraft: true\r\n---\r\n", null],
  ["docs-internal/a.md", "", null],
  ["docs/shared/Table.jsx", "", null],
])("the public address of %s", (path, text, address) => {
  const docs = {
    "docs/": "https://a.example/docs/*",
    "docs/api/": "https://b.example/*.html",
    "site/": "https://c.example/*/",
  };
  expect(publicAddress(docs, path, text)).toBe(address);
});
