import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { asked, cited, commit, keepJobs, product, question, reply } from "../../support/answers.ts";
import { bytesIn, scratch, writeFiles } from "../../support/cli.ts";
import { git, oneTicket, proven, repository } from "../../support/operations.ts";

test("one call cites a file, finds its lines, and leaves the ticket answered", async () => {
  const d = await asked();
  const answered = await d.agent("answer", {
    text: "Yes: set `keep_jobs` to 20 [1]. Until then none are removed [2][3]. That should be plenty.",
    source: ["docs/sync/settings.md", "sync:docs/sync/settings.md", "src/jobs/clean.ts"],
    quote: [keepJobs, "It is unset by default, so none are removed.", "if (keepJobs === undefined) return;"],
  });
  const at = { repo: d.repo, commit: git(d.repo, "rev-parse", "HEAD").trim() };
  const url = "https://example.com/docs/sync/settings";
  expect(answered).toMatchObject({
    status: "draft_ready",
    outcome: "answered",
    draft: { text: `Yes: set \`keep_jobs\` to 20. Until then none are removed. That should be plenty.\n\n${url}` },
    sources: [
      { ...at, path: "docs/sync/settings.md", lines: [5, 5], quote: keepJobs, url },
      { ...at, lines: [5, 6], url },
      { ...at, path: "src/jobs/clean.ts", lines: [2, 2], url: null },
    ],
  });
  const shown = await d.agent("show");
  expect(shown.evidence).toMatchObject(Array(3).fill({ kind: "source", basis: "observed", state: "valid" }));
  expect(shown).toMatchObject({ reason: "draft", worktrees: [], verifications: [{ outcome: "answered" }] });
  expect(shown.text).toContain("outcome: answered");

  const { text } = await d.agent("draft");
  expect(text).toMatch(
    /Is there a setting.*to 20 \[1\]\. Until then none are removed \[2\]\[3\]\. That should be plenty \[⚠ no source\]\./s,
  );
  expect(text).toMatch(/\[1\] sync · docs\/sync\/settings\.md:5 at \w{7} · Settings › Jobs\n.*how many finished/);
  expect(text).toContain("Whether they fit is your call");
});

test("a refusal names every fault at once, and saves nothing", async () => {
  const d = await asked();
  expect(
    await d.faults({
      text: "Set `auto_clean` to 45 [1], as of 3.1.0 [2]. See https://example.com/docs/clean [4]. At most 300.",
      source: ["docs/sync/settings.md", "docs/sync/settings.md", "docs/clean.md"],
      quote: [keepJobs, "At most 500 can be kept.", "anything"],
    }),
  ).toEqual([
    "quote_not_found [2] docs/sync/settings.md",
    "unknown_source [3] docs/clean.md",
    "mark [4]",
    "link https://example.com/docs/clean",
    "name auto_clean",
    ...["number 45", "number 3.1.0", "number 300"],
  ]);
  expect(await d.faults({ text: "Yes.", source: [], quote: [] })).toEqual(["no_source "]);
  expect(d.ticket()).toMatchObject({ status: "captured", evidence: [], drafts: [] });
  expect(d.events().at(-1)).toMatchObject({ type: "action.refused", result: "unbacked" });
});

test("a length of time that the client gave may be put in seconds", async () => {
  const d = await asked({ messages: ["Bisa simpan folder 30 menit?"] });
  expect(await d.faults({ text: "Isi `keep_jobs` dengan 1800 atau 1800000, bukan 180 [1]." })).toEqual(["number 180"]);
});

test("only the default branch is a source: no file that was written, changed, or committed elsewhere", async () => {
  const d = await asked();
  const outside = writeFiles(scratch(), { "a.md": "It is free." });
  symlinkSync(join(outside, "a.md"), join(d.repo, "link.md"));
  commit(
    d.repo,
    { "logo.png": Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "latin1") },
    "Add a link and a logo",
  );
  const { worktree } = await d.agent("start", { repo: d.repo });
  const own = commit(worktree, { "docs/new.md": "It is free.", "docs/sync/settings.md": "It is free." }, "It is free.");
  git(d.repo, "switch", "--quiet", "--create", "feature");
  commit(d.repo, { "docs/feature.md": "It is free." }, "Work in progress");
  writeFiles(d.repo, { "docs/untracked.md": "It is free." });
  const source = [
    ...["docs/new.md", join(worktree, "docs/new.md"), "docs/feature.md", "docs/untracked.md", "link.md", "docs"],
    ...[join(outside, "a.md"), "../a.md", "T-1", "docs/sync/settings.md", own, "logo.png"],
  ];
  const faults = await d.faults({ text: "It is free [1].", source, quote: source.map(() => "It is free.") });
  expect(faults.map((each) => each.split(" ")[0])).toEqual([
    ...Array(9).fill("unknown_source"),
    ...["quote_not_found", "commit_not_merged", "unreadable_source"],
  ]);
  expect(await d.agent("answer", reply)).toMatchObject({ status: "draft_ready" });
});

test("what origin has counts, and not what is only in the checkout", async () => {
  const origin = repository(product, "sync");
  const repo = join(scratch(), "sync");
  git(origin, "clone", "--quiet", ".", repo);
  const pushed = commit(origin, { "docs/sso.md": "Okta works through SAML." }, "Document SSO");
  commit(repo, { "docs/plan.md": "Okta works through SAML." }, "Not pushed");
  git(repo, "fetch", "--quiet");
  const d = await oneTicket({ repos: [repo] });
  const from = (path) => d.agent("answer", { text: "Through SAML [1].", source: [path], quote: ["through SAML"] });
  expect([(await from("docs/plan.md")).refused, (await from("docs/sso.md")).sources[0].commit]).toEqual([
    "unbacked",
    pushed,
  ]);
});

test("a source is found as agents name it, in whichever repository of the channel has it", async () => {
  const other = repository(
    { "guide.md": "Twice.\nOnce.\nTwice.\n", "docs/sync/settings.md": "Another product.\n" },
    "app",
  );
  const d = await asked({ repos: [other] });
  const names = ["./guide.md", "app:guide.md:3", "app/guide.md#L3", join(other, "guide.md"), `${other}:guide.md`];
  const { sources } = await d.agent("answer", {
    text: "Twice [1].",
    source: [...names, "docs/sync/settings.md"],
    quote: [...names.map(() => "Twice."), "Another product."],
  });
  expect(sources.map(({ repo, lines }) => [repo, lines[0]])).toEqual([1, 3, 3, 1, 1, 1].map((line) => [other, line]));
  expect(await d.faults({ text: "Twice [1].", source: ["sync:guide.md"], quote: ["Twice."] })).toHaveLength(1);
});

test.each([
  ["CRLF and a BOM", Buffer.from("\ufeff# Café\r\n\r\nThe café’s menu is\r\nprinted daily.\r\n")],
  ["UTF-16", Buffer.from("\ufeff# Café\r\n\r\nThe café’s menu is\r\nprinted daily.\r\n", "utf16le")],
  ["Latin-1", Buffer.from("# Café\n\nThe café's menu is\nprinted daily.\n", "latin1")],
  ["decomposed accents", "# Café\n\nThe café's menu is\nprinted daily.\n".normalize("NFD")],
])("a page saved with %s gives the same lines", async (_, content) => {
  const d = await asked({ files: { "docs/café menu.md": content, "docs/z.md": "Last." } });
  const { sources } = await d.agent("answer", {
    text: "Daily [1].",
    source: ["docs/café menu.md", "docs/z.md"],
    quote: ["The café's menu is printed daily.", "Last."],
  });
  expect(sources).toMatchObject([
    { lines: [3, 4], url: "https://example.com/docs/caf%C3%A9%20menu" },
    { quote: "Last." },
  ]);
});

test("the client gets no path and no line of private code, and no link to a page that is not public", async () => {
  const d = await asked();
  const code = { source: ["src/jobs/clean.ts"], quote: ["if (keepJobs === undefined) return;"] };
  expect(await d.faults({ ...code, text: "See src/jobs/clean.ts: `if (keepJobs === undefined) return;` [1]" })).toEqual(
    ["private_path src/jobs/clean.ts", "private_code if (keepJobs === undefined) return;"],
  );
  expect(await d.faults({ ...code, text: "It checks `keepJobs === undefined` [1]." })).toEqual([
    "private_code keepJobs === undefined",
  ]);
  commit(d.repo, { "src/price.ts": "const price = order.total * table.markup;\n" }, "Price it");
  const price = { source: ["src/price.ts"], quote: ["const price = order.total * table.markup;"] };
  expect(await d.faults({ ...price, text: "It is `order.total * table.markup` [1]." })).toEqual([
    "private_code order.total * table.markup",
  ]);
  const { draft } = await d.agent("answer", {
    text: "Set `SYNC_TRACE=1` [1].",
    source: ["notes/internal.md"],
    quote: ["Set SYNC_TRACE=1"],
  });
  expect(draft.text).toBe("Set `SYNC_TRACE=1`.");
});

test("a secret in a source is not stored, and `redact` reaches a quotation", async () => {
  const line = "Connect with postgres://app:s3cr3tPassw0rd@db.example.com/shop as Bartholomew.";
  const d = await asked({ files: { "docs/db.md": `${line}\n` } });
  await d.agent("answer", { text: "Connect as Bartholomew [1].", source: ["docs/db.md"], quote: [line] });
  await d.person("redact", { stdin: "Bartholomew" });
  expect(bytesIn(d.home)).not.toMatch(/s3cr3tPassw0rd|Bartholomew/);
});

test("a commit backs the first final tag that holds it, which the preview sets beside the client's version", async () => {
  const d = await asked();
  commit(d.repo, {}, "Earlier", "v2.4.1");
  const fix = commit(d.repo, {}, "Remove old job folders", "v2.5.0-rc1");
  commit(d.repo, {}, "Release", "v2.5.0", "nightly");
  commit(d.repo, {}, "Later", "v2.10.0");
  const untagged = commit(d.repo, { a: "a" }, "Speed up");
  const reverted = commit(d.repo, { b: "b" }, "Try this");
  git(d.repo, "revert", "--no-edit", reverted);
  const citing = (sha, text) => ({ text, source: [sha.slice(0, 8)], quote: [] });

  expect(await d.faults(citing(fix, "It was fixed in 2.4.1 [1]."))).toEqual(["fix_claim It was fixed in 2.4.1."]);
  expect(await d.faults(citing(fix, "It was fixed in 2.10.0 [1]."))).toContain("number 2.10.0");
  expect(await d.faults(citing(untagged, "We have fixed this [1]."))).toEqual(["fix_claim We have fixed this."]);
  expect(await d.faults(citing(untagged, "A change for this is merged, and in no release yet [1]."))).toEqual([]);
  expect(await d.faults(citing(reverted, "Try this [1]."))).toEqual([`commit_reverted [1] ${reverted.slice(0, 8)}`]);
  expect(await d.faults({ text: "We have fixed this, and it works now [1]." })).toHaveLength(1);

  const { sources } = await d.agent("answer", citing(fix, "This was fixed in v2.5.0 [1], please upgrade."));
  expect(sources).toMatchObject([{ commit: fix, tag: "v2.5.0", quote: "Remove old job folders", path: null }]);
  const { text } = await d.agent("draft");
  expect(text).toContain("The change is in 2.5.0. The client named 2.4.1.");
  expect(text).not.toContain("Warning");
});

test("that a feature works is no claim of a fix, unless the client reported a fault", async () => {
  const text = "Sudah bisa: isi `keep_jobs` [1].";
  expect(await (await asked({ messages: ["Folder lama udah bisa dihapus otomatis belum?"] })).faults({ text })).toEqual(
    [],
  );
  const broken = await asked({ messages: ["Sync gagal terus, muncul Error: disk full"] });
  expect(await broken.faults({ text })).toEqual(["fix_claim Sudah bisa: isi `keep_jobs`."]);
});

test("a release note backs its version, and a client who has that version already is pointed out", async () => {
  const d = await asked({
    files: { "CHANGELOG.md": "## Unreleased\n- Faster start\n## 2.3.0\n- Remove old folders\n" },
  });
  const note = (quote) => ({ text: "That was fixed in 2.3.0 [1].", source: ["CHANGELOG.md"], quote: [quote] });
  expect(await d.faults(note("Faster start"))).toContain("number 2.3.0");
  expect((await d.agent("answer", note("Remove old folders"))).text).toContain(
    "The client named 2.4.1, so they may have",
  );
});

test("a fix is in the version of the sentence's own source, and not in one that the note merely mentions", async () => {
  const log =
    "2.6.0 (2026-03-09)\n==================\n\n- Update tarn to 2.5.1\n\n2.5.0\n=====\n\n- Remove old folders\n";
  const d = await asked({ files: { "CHANGES.rst": log } });
  const faults = (text) =>
    d.faults({ text, source: ["CHANGES.rst", "CHANGES.rst"], quote: ["Update tarn to 2.5.1", "Remove old folders"] });
  expect(await faults("It was fixed in 2.6.0 [2]. We updated tarn [1].")).toEqual(["fix_claim It was fixed in 2.6.0."]);
  expect(await faults("It was fixed in 2.5.1 [1].")).toEqual(["fix_claim It was fixed in 2.5.1."]);
  expect(await faults("It was fixed in 2.6.0 of 2026-03-09, with tarn 2.5.1 [1].")).toEqual([]);
  expect((await d.agent("draft")).text).toContain("The change is in 2.6.0. ");
});

test.each([
  ["## [VERSION]"],
  ["`VERSION <https://example.com/t>`_ - 2026-01-02\n====="],
  ["**vVERSION**"],
  ["Version VERSION (2026-01-02)"],
  ["sync (VERSION) stable; urgency=low"],
])("a change is in the release that it stands under: %j", async (heading) => {
  const [newer, older] = ["2.5.0", "2.4.1"].map((version) => heading.replace("VERSION", version));
  const log = `- Faster start\n\n${newer}\n\n- Fewer folders\n\n${older}\n\n- Older\n`;
  const d = await asked({ files: { "CHANGELOG.md": log } });
  const faults = (text, quote) => d.faults({ text, source: ["CHANGELOG.md"], quote: [quote] });
  expect(await faults("Fixed in 2.5.0 [1].", `Faster start ${newer}`)).toEqual(["fix_claim Fixed in 2.5.0."]);
  expect(await faults("Fixed in 2.4.1 [1].", `Fewer folders ${older}`)).toEqual(["fix_claim Fixed in 2.4.1."]);
  expect(await faults("Upgrade to 2.4.1 [1].", "Fewer folders")).toEqual(["older_version 2.5.0"]);
  expect(await faults("2.4.1 keeps too many [1]. Fixed in 2.5.0 [1].", "Fewer folders")).toEqual([]);
});

test("only a reply that is plainly in the other language gets a warning", async () => {
  const d = await asked({ messages: ["Cara hapus folder lama bagaimana ya?"] });
  const isWarned = async (text) => (await d.agent("answer", { ...cited, text })).text.includes("client's language");
  expect([
    await isWarned("Isi `keep_jobs` lalu simpan ulang [1]."),
    await isWarned(reply.text.replace(" to 20", "")),
  ]).toEqual([false, true]);
});

test("only a page that a mark cites is linked, and the operator sees which source has no public page", async () => {
  const d = await asked();
  const { draft } = await d.agent("answer", {
    text: "Set `SYNC_TRACE=1` [2], and then `keep_jobs`.",
    source: ["docs/sync/settings.md", "notes/internal.md"],
    quote: [keepJobs, "SYNC_TRACE=1"],
  });
  expect(draft.text).not.toContain("https:");
  expect((await d.agent("draft")).text).toMatch(/Jobs\n.*\n.*internal\.md:1 at \w{7} · no public page/);
});

test("an answer proves no cause and no fix, in any view or by any other way", async () => {
  const d = await asked();
  await d.agent("answer", reply);
  await d.person("replied");
  await d.capture([question], 1_800_000_000);
  for (const [name, ticket] of [["show"], ["report"], ["similar", "T-2"], ["show", "T-2"]]) {
    const { text } = await d.agent(name, ticket && { ticket });
    expect(text, name).not.toMatch(/traced|Cause, proven|verified as|(?<!not )proven/);
  }
  expect((await d.agent("similar", { ticket: "T-2" })).text).toContain("Answer sent: Yes: set `keep_jobs`");
  expect(await d.person("released", { version: "2.5" })).toEqual({ refused: ["verification"] });
  expect(await d.person("close", { as: "fixed" })).toMatchObject({ refused: expect.any(Array) });

  await d.agent("evidence add", { file: join(d.repo, "docs/sync/settings.md") });
  for (const evidence of ["E1", "E2"]) {
    const verified = await d.agent("verify", {
      outcome: "configuration",
      cause: "keep_jobs is unset",
      evidence: [evidence],
      untested: ["x"],
    });
    expect(verified).toEqual({ refused: ["more_than_commit"] });
  }
});

test.each([
  ["its draft is discarded", (d) => d.person("discard")],
  ["the template is built over it", (d) => d.person("draft", { rebuild: true })],
  ["its source is withdrawn", (d) => d.agent("withdraw", { evidence: "E1", reason: "It is outdated" })],
  ["an agent rewords it unchecked", (d) => d.agent("draft", { text: "Set `auto_clean`." })],
  ["the client writes again", (d) => d.capture([question, { user: "U0RINA", text: "And for logs?" }])],
  [
    "a fault is diagnosed",
    (d) => d.agent("diagnose", { leading: "It is ignored", unrivalled: "None", check: "Run it" }),
  ],
])("the ticket is no longer answered once %s", async (_, act) => {
  const d = await asked();
  await d.agent("answer", reply);
  await act(d);
  const { status, outcome } = await d.agent("show");
  expect([status === "draft_ready", outcome]).toEqual([false, null]);
});

test("a sent answer needs a correction if its source is withdrawn, but not because another answer follows", async () => {
  const d = await asked();
  await d.agent("answer", reply);
  await d.person("replied");
  await d.capture([question, { user: "U0RINA", text: "How many at most?" }]);
  const second = await d.agent("answer", { ...cited, text: "300 [1].", quote: ["At most 300 can be kept."] });
  expect([second.status, d.ticket().drafts[0].needsCorrection]).toEqual(["draft_ready", false]);
  await d.person("withdraw", { evidence: "E1", reason: "It was renamed" });
  expect((await d.person("show")).drafts[0].needs_correction).toBe(true);
});

test("a person's edit keeps the sources, and what they changed shows as having none", async () => {
  const d = await asked();
  await d.agent("answer", reply);
  const { text } = await d.person("draft", { text: "Yes: set `keep_jobs` to 20. Then restart it on port 81." });
  expect(text).toMatch(/to 20 \[1\]\. Then restart it on port 81 \[⚠ no source\]\..*A person has edited it since/s);
  expect(d.ticket().status).toBe("draft_ready");
  expect((await d.agent("answer", reply)).status).toBe("draft_ready");
  expect((await d.person("draft")).text).toMatch(/set aside:\n> .*port 81/);
});

test("an agent's draft without sources names what nothing has checked", async () => {
  const d = await asked();
  const { text } = await d.agent("draft", { text: "On 2.4.1, set `auto_clean`: https://example.com/clean" });
  expect(text).toContain("the thread does not hold: https://example.com/clean, auto_clean.");
});

test("a question for the client keeps its commands, and waits for them", async () => {
  const d = await asked();
  const text = "Could you set `keep_jobs` [1] and send us the log?";
  const asking = await d.agent("answer", { ...cited, text, needs: "the log" });
  expect(asking).toMatchObject({ status: "blocked", outcome: null, draft: { kind: "question" } });
  expect(await d.person("show")).toMatchObject({ reason: "unsent_question", hold: { waits_on: "client" } });
  expect((await d.person("draft")).draft.text).toBe(text.replace(" [1]", ""));
  await d.person("replied");
  await d.capture([question, { user: "U0RINA", text: "Here: disk full" }]);
  expect((await d.agent("answer", reply)).status).toBe("draft_ready");
});

test("an agent that cannot tell leaves a holding reply, its search, and the decision", async () => {
  const d = await asked({ messages: ["Does it work with Okta?"] });
  const open = { decide: "Is Okta planned?", searched: "docs/ for SSO and SAML", source: [], quote: [] };
  expect(await d.faults({ ...open, text: "It is coming next month, for $49." })).toEqual([
    "number 49",
    "date It is coming next month, for $49.",
  ]);
  expect(await d.faults({ ...open, text: "We will check on Okta and come back to you." })).toEqual([]);
  const shown = await d.person("show");
  expect(shown).toMatchObject({ status: "blocked", tray: "needs_you", reason: "agent_question", outcome: null });
  expect(shown.text).toMatch(/could not tell.*Is Okta planned.*SSO and SAML/s);
  const { text } = await d.person("draft");
  expect([text.match(/We will check/g).length, /no source\]|On record/.test(text)]).toEqual([1, false]);
});

test("an answer leaves a proof, a person's hold and a close as they are", async () => {
  const fixed = await proven();
  const aside = { text: "It is called Shop [1].", source: ["README.md"], quote: ["Shop"] };
  expect(await fixed.agent("answer", aside)).toMatchObject({ status: "draft_ready", outcome: "fixed" });
  expect((await fixed.agent("draft")).draft.text).toBe("It is called Shop.");
  await fixed.person("replied");
  expect((await fixed.agent("draft")).draft.kind).toBe("report");

  const d = await asked();
  await d.person("move", { status: "blocked", reason: "The vendor's word" });
  expect((await d.agent("answer", reply)).status).toBe("blocked");
  await d.person("close", { as: "wont_fix" });
  expect((await d.agent("answer", reply)).status).toBe("closed");
});
