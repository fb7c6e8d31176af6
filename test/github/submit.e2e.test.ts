import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bytesIn, scratch, writeFiles } from "../support/cli.ts";
import { readyToSubmit } from "../support/github.ts";
import { fixed, git, repository } from "../support/operations.ts";

const onlyMain = ["refs/heads/main"];
const hostile = [
  "The fee is wrong, fixes #12 and closes GH-13 @everyone &commat;boss https://github.com/acme/shop/issues/14",
  "I think it is the voucher.",
];

test("one commit of the verified files is pushed alone, and a draft pull request says what it proves", async () => {
  const d = await readyToSubmit({ messages: hostile });
  const covers = 'require("fs").writeFileSync("coverage.txt", String(Math.random()))';
  await d.run(["node", "-e", `${covers}; require("./check.js")`]);
  await d.verify();
  const hooks = writeFiles(join(d.repo, ".git/hooks"), { "pre-push": `#!/bin/sh\ntouch ${d.repo}/hooked\n` });
  chmodSync(join(hooks, "pre-push"), 0o755);
  git(d.repo, "config", "push.followTags", "true");
  git(d.worktree, "commit", "--quiet", "--all", "-m", "Fix T-1");
  git(d.repo, "tag", "--annotate", "-m", "Private", "v1");

  expect(await d.submit()).toMatchObject({ state: "sent", opened: { number: 1 } });
  expect(d.shown.join()).toMatch(
    /\+exports.fee = \(\) => 9;.*Before: .*Repository: acme\/shop\nBase: main\nBranch: ticket\/T-1.*become one.*coverage.txt/s,
  );
  const [pull] = await d.github.pulls();
  const title = "Fix fee.js: a retry adds the fee again";
  expect(pull).toMatchObject({ title, draft: true, head: { ref: "ticket/T-1" }, base: { ref: "main" } });
  expect(pull.body).toMatch(
    /Cause:\*\* A retry.*## Change\n- Files: `fee.js`.*Before: .*got 18.*After: .*Not tested: iOS/s,
  );
  expect(pull.body).toContain("The fee is wrong");
  expect(pull.body).not.toMatch(/#12|GH-13|issues\/14|@everyone|&commat;/);

  expect(d.refs()).toEqual([...onlyMain, "refs/heads/ticket/T-1"]);
  expect(git(d.bare, "log", "--format=%B", "main..ticket/T-1").trim()).toBe(`${title}\n\nTicket: T-1`);
  expect(git(d.bare, "diff", "--name-only", "main", "ticket/T-1")).toBe("fee.js\n");
  expect(git(d.bare, "show", "ticket/T-1:fee.js")).toBe(fixed["fee.js"]);
  expect(git(d.worktree, "status", "--porcelain")).toBe("?? coverage.txt\n");
  expect(existsSync(join(d.repo, "hooked"))).toBe(false);
  expect(await d.agent("show")).toMatchObject({
    status: "draft_ready",
    trackers: ["acme/shop#1"],
    submissions: [{ state: "sent", number: 1 }],
  });
  expect(await d.submit()).toMatchObject({ code: "already_submitted" });
  expect(d.github.writes()).toEqual(["POST /repos/acme/shop/pulls"]);
  expect(bytesIn(d.home)).not.toContain(d.github.env.GITHUB_TOKEN);
});

test("nothing goes for an agent, without a yes, after an edit, or without proof", async () => {
  const d = await readyToSubmit();
  const objects = git(d.repo, "count-objects");
  expect(await d.agent("submit", { kind: "pr" })).toEqual({ refused: "not_permitted" });
  expect(await d.person("submit", { kind: "pr" })).toEqual({ refused: "no_github_repository" });
  expect(await d.submit({ base: "nowhere" })).toMatchObject({ reason: "acme/shop has no branch nowhere" });
  expect(await d.submit({}, () => false)).toEqual({ code: "not_confirmed" });
  expect(await d.submit({}, () => d.edit({ "late.js": "Not verified" }))).toMatchObject({ code: "preview_outdated" });
  expect(await d.submit()).toMatchObject({ gaps: [{ code: "verification" }] });
  expect([d.refs(), d.github.writes(), git(d.repo, "count-objects")]).toEqual([onlyMain, [], objects]);
});

test("a repository that turned public behind the preview gets nothing, and then gets no quotation", async () => {
  const messages = ["Order 7731 of Toko Melati was charged twice.", "I think it is the voucher."];
  const d = await readyToSubmit({ messages });
  await d.verify({ untested: ["iOS", "that order 7731 of Toko Melati again"] });
  expect(await d.submit({}, () => d.github.api("", "PATCH", { private: false }))).toMatchObject({
    code: "preview_outdated",
  });
  expect(await d.submit()).toMatchObject({ state: "sent" });
  expect(await d.submit({ kind: "issue" })).toMatchObject({ state: "sent" });
  expect(d.shown.at(-1)).toContain("acme/shop is PUBLIC");
  const written = [...(await d.github.pulls()), ...(await d.github.api("/issues"))].map(
    ({ title, body }) => title + body,
  );
  expect(written).toEqual(Array(2).fill(expect.stringMatching(/Cause:\*\* A retry.*Not tested: iOS/s)));
  expect(written.join()).not.toMatch(/Melati|voucher/);
  expect(d.ticket().trackers).toEqual(["acme/shop#1", "acme/shop#2"]);
  expect(await d.submit({ kind: "issue" })).toMatchObject({ code: "already_submitted" });
});

test("a secret in the diff stops it, and one that only an earlier commit held is never pushed", async () => {
  const d = await readyToSubmit();
  const secret = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
  const ordinary =
    'const token = await readToken(request);\nconst owner = "dev@example.com";\nlogin({ password: form.password });\n';
  d.edit({ "a b/é.js": `${ordinary}const key = "${secret}";\n`, ".gitattributes": "*.js -diff\n" });
  git(d.worktree, "add", "--all");
  git(d.worktree, "commit", "--quiet", "-m", "T-1: Charge the fee once, closes #9");
  await d.verify();
  expect(await d.submit()).toEqual({ code: "secret_in_diff", places: ["a b/é.js:4"] });
  expect([d.refs(), d.shown]).toEqual([onlyMain, []]);

  d.edit({ "a b/é.js": ordinary, "seed.db": `SQLite format 3\0\0\x01${secret}\0` });
  await d.verify();
  expect(await d.submit()).toEqual({ code: "secret_in_diff", places: ["seed.db:1"] });

  d.edit({ "seed.db": "SQLite format 3\0\0\x01" });
  await d.verify();
  expect(await d.submit()).toMatchObject({ state: "sent", title: "Charge the fee once, closes #\u20609" });
  expect(git(d.bare, "log", "--all", "--patch", "--text")).not.toContain(secret);
});

test("a branch that someone takes behind the preview is never forced, and the next name is used", async () => {
  const d = await readyToSubmit();
  const theirs = git(d.bare, "commit-tree", "main^{tree}", "-p", "main", "-m", "Theirs").trim();
  const outcome = await d.submit({}, () => git(d.bare, "branch", "ticket/T-1", theirs) === "");
  expect([outcome.code, d.github.writes()]).toEqual(["preview_outdated", []]);
  await d.submit();
  expect(await d.github.pulls()).toMatchObject([{ head: { ref: "ticket/T-1-2" } }]);
  expect(git(d.bare, "rev-parse", "ticket/T-1").trim()).toBe(theirs);
});

test("a push that is refused says why", async () => {
  const d = await readyToSubmit();
  writeFiles(d.bare, { "hooks/pre-receive": "#!/bin/sh\necho 'GH013: commits must be signed' >&2; exit 1\n" });
  chmodSync(join(d.bare, "hooks/pre-receive"), 0o755);
  expect([JSON.stringify(await d.submit()), d.github.writes()]).toEqual([
    expect.stringContaining("commits must be signed"),
    [],
  ]);
});

/** Makes `origin` the given address, which git then rewrites to the repository on disk. */
function originAt(d, address: string) {
  git(d.repo, "remote", "set-url", "origin", address);
  git(d.repo, "config", `url.${d.bare}.insteadOf`, address);
}

test("an SSH alias for GitHub names the repository", async () => {
  const bin = writeFiles(scratch(), { ssh: '#!/bin/sh\n[ "$*" = "-G work" ] && echo hostname github.com\n' });
  chmodSync(join(bin, "ssh"), 0o755);
  const d = await readyToSubmit({ env: { PATH: `${bin}:${process.env.PATH}` } });
  originAt(d, "git@work:acme/shop.git");
  expect(await d.submit({ to: undefined })).toMatchObject({ state: "sent", target: "acme/shop" });
});

test("from a fork, the preview shows what the fork's own base brings to the target", async () => {
  const d = await readyToSubmit();
  const upstream = scratch();
  git(upstream, "clone", "--quiet", "--bare", d.bare, ".");
  git(d.repo, "config", `url.${upstream}.insteadOf`, "git@github.com:acme/shop.git");
  originAt(d, "git@github.com:dewi/shop.git");
  git(writeFiles(d.repo, { "notes.md": "Only in the fork\n" }), "add", ".");
  git(d.repo, "commit", "--quiet", "-m", "Notes");
  git(d.repo, "push", "--quiet", "origin", "HEAD:main");
  git(d.worktree, "pull", "--quiet", "origin", "main");
  await d.verify();
  await d.submit({}, () => false);
  expect(d.shown.join()).toMatch(/\+Only in the fork.*began on commits \(1\)/s);
});

test("commits that the branch began on are shown and warned of, and their messages are not pushed", async () => {
  const d = await readyToSubmit();
  const older = git(d.repo, "rev-parse", "HEAD").trim();
  git(writeFiles(d.repo, { "notes.md": "Unfinished\n" }), "add", ".");
  git(d.repo, "commit", "--quiet", "-m", "Start on something else");
  await d.capture(["The total is wrong on a retry."], 1_700_010_000);
  const ticket = "T-2";
  await d.agent("diagnose", { ticket, leading: "A retry adds the fee again", rival: ["The voucher"], check: "Retry" });
  const { worktree } = await d.agent("start", { ticket, repo: d.repo, from: "HEAD" });
  await d.agent("run", { ticket, command: ["node", "check.js"] });
  await d.agent("confirm", { ticket, claim: d.ticket(ticket).diagnosis.leading, evidence: ["E1"] });
  writeFiles(worktree, fixed);
  await d.verify({ ticket });

  expect(await d.submit({ ticket })).toMatchObject({ state: "sent", title: expect.stringContaining("a retry adds") });
  expect(d.shown.join()).toMatch(/\+Unfinished.*began on commits \(1\)/s);
  expect(git(d.bare, "rev-parse", "ticket/T-2^").trim()).toBe(older);
});

test("case.md quotes a failing check, and its mend goes to the repository that was named the first time", async () => {
  const d = await readyToSubmit();
  await d.submit();
  await d.github.check("lint", "failure", "Missing a comment");
  await d.person("follow");
  expect((await d.agent("show")).text).toMatch(/^> lint: .*Missing a comment/m);
  d.edit({ "fee.js": `// Once.\n${fixed["fee.js"]}` });
  await d.verify();
  expect(await d.submit({ to: undefined })).toMatchObject({ state: "sent", addsTo: { number: 1 } });
});

test("a submodule's commit must be on its own remote first", async () => {
  const d = await readyToSubmit();
  const [library, vendor] = [repository({}, "library"), join(d.worktree, "vendor")];
  git(d.worktree, "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library, "vendor");
  git(vendor, "commit", "--quiet", "--allow-empty", "-m", "Only here");
  git(d.worktree, "add", "vendor");
  await d.verify();
  expect(await d.submit()).toMatchObject({ reason: expect.stringContaining("its own remote lacks") });
  git(vendor, "push", "--quiet", "origin", "HEAD:refs/heads/fix");
  expect(await d.submit()).toMatchObject({ state: "sent" });
});

test("a release warns of a second repository whose change has no pull request", async () => {
  const other = repository({}, "api");
  const d = await readyToSubmit({ repos: [other] });
  writeFiles((await d.agent("start", { repo: other })).worktree, { "README.md": "Changed\n" });
  await d.verify();
  await d.submit({ repo: d.repo });
  expect((await d.agent("show")).next).toContain("`threadcase submit T-1 pr --repo api`");
  expect((await d.person("released", { version: "5.0" })).text).toContain("The change to api has no pull request");
});

test("the policy must list the kind, and `gh` supplies a token for the API's own host", async () => {
  const bin = writeFiles(scratch(), {
    gh: '#!/bin/sh\n[ "$*" = "auth token --hostname 127.0.0.1" ] && echo stand-in-token\n',
  });
  chmodSync(join(bin, "gh"), 0o755);
  const d = await readyToSubmit({ submit: "issue", env: { GITHUB_TOKEN: "", PATH: `${bin}:${process.env.PATH}` } });
  expect(await d.submit()).toEqual({ code: "submit_not_allowed", kind: "pr" });
  expect(await d.submit({ kind: "issue", title: "Fee doubles" })).toMatchObject({ state: "sent" });
  expect(await d.github.api("/issues")).toMatchObject([{ title: "Fee doubles" }]);
});

test("a late redaction reaches the stored title, and an erasure the whole submission", async () => {
  const d = await readyToSubmit();
  await d.submit({ kind: "issue", title: "Fee doubles for kenanga-lima" });
  await d.person("redact", { stdin: "kenanga-lima" });
  expect(d.ticket().submissions).toMatchObject([{ title: "Fee doubles for [redacted]" }]);
  await d.person("erase");
  expect(d.ticket().submissions).toEqual([]);
});
