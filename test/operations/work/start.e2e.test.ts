import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, scratch, writeFiles } from "../../support/cli.ts";
import { buggy, check, fixed, git, implementing, oneTicket, repository } from "../../support/operations.ts";

function commit(folder: string, files: Record<string, string>) {
  git(writeFiles(folder, files), "add", ".");
  git(folder, "commit", "--quiet", "-m", "More");
}

test("a hook that fails is a warning, and a second start makes no second worktree", async () => {
  const repo = writeFiles(repository(), {
    ".git/hooks/post-checkout": "#!/bin/sh\necho 'pnpm: not found' >&2; exit 1",
  });
  chmodSync(join(repo, ".git/hooks/post-checkout"), 0o755);
  const d = await oneTicket({ repos: [repo] });
  expect((await d.agent("start")).text).toMatch(/hook failed.*pnpm: not found/);
  await d.agent("start");
  expect(git(repo, "worktree", "list").trim().split("\n")).toHaveLength(2);
});

test("a checkout that fails names the cause, and leaves no branch or folder", () => {
  const repo = repository({ ".gitattributes": "*.md filter=big" });
  git(repo, "config", "filter.big.process", "no-such-filter");
  git(repo, "config", "filter.big.required", "true");
  const { capture, refused, home } = cli({ THREADCASE_REPOS: repo });
  capture([{ ts: "1.1", user: "U0RINA", text: "It fails" }]);
  expect(refused("start", "T-1").message).toContain("no-such-filter");
  expect([git(repo, "branch", "--list", "ticket/*"), readdirSync(`${home}-worktrees`)]).toEqual(["", []]);
});

test("start fetches the default branch, whatever is checked out, and says when it cannot", async () => {
  const [origin, clone] = [repository(), join(scratch(), "shop")];
  git(origin, "clone", "--quiet", ".", clone);
  git(clone, "switch", "--quiet", "--create", "other-work");
  commit(clone, { "own.js": "" });
  commit(origin, { "new.js": "" });
  const d = await oneTicket({ repos: [clone] });
  const { worktree } = await d.agent("start");
  const has = (...names) => names.map((name) => existsSync(join(worktree, name)));
  expect(has("new.js", "own.js")).toEqual([true, false]);

  // Only a worktree with nothing of its own is moved on.
  commit(origin, { "newer.js": "" });
  await d.agent("start");
  writeFiles(worktree, fixed);
  commit(origin, { "newest.js": "" });
  await d.agent("start");
  expect(has("newer.js", "newest.js")).toEqual([true, false]);

  rmSync(origin, { recursive: true });
  expect((await d.agent("start")).text).toContain("shop could not be fetched");
});

test("a submodule is filled from the main checkout, and a fix inside it is proven", async () => {
  const library = repository(buggy, "library");
  const repo = repository({ "check.js": check.replace("./fee.js", "./vendor/fee.js") });
  git(repo, "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library, "vendor");
  commit(repo, {});
  rmSync(library, { recursive: true });
  const d = await oneTicket({ repos: [repo] });
  await d.agent("diagnose", { leading: "C2", unrivalled: "The code shows it", check: "Retry" });
  writeFiles(join((await d.agent("start")).worktree, "vendor"), fixed);
  await d.agent("run", { command: ["node", "check.js"] });
  expect((await d.agent("verify", { outcome: "fixed", untested: ["iOS"] })).text).toContain(
    "put back: `vendor/fee.js`",
  );

  git(repo, "submodule", "--quiet", "deinit", "--force", "vendor");
  expect((await (await oneTicket({ repos: [repo] })).agent("start")).text).toContain("The submodule vendor is empty");
});

test("a ticket with a broken worktree can be read, and start repairs it with the edits kept", async () => {
  const d = await implementing();
  d.edit(fixed);
  rmSync(join(d.worktree, ".git"));
  expect((await d.agent("show")).text).toContain("GONE OR BROKEN");
  expect(await d.agent("run", { command: ["true"] })).toEqual({ refused: "bad_repository" });
  await d.agent("start");
  expect([(await d.run()).result, readFileSync(join(d.worktree, "fee.js"), "utf8")]).toEqual([
    "passed",
    fixed["fee.js"],
  ]);
});

test("a ticket whose branch was deleted gets a new one", async () => {
  const d = await implementing();
  git(d.repo, "worktree", "remove", d.worktree);
  git(d.repo, "branch", "-D", "ticket/T-1");
  commit(d.repo, fixed);
  expect((await d.agent("start")).text).toContain("was gone, so this is a new one");
  expect(d.ticket().worktrees).toMatchObject([{ base: git(d.repo, "rev-parse", "HEAD").trim() }]);
  expect((await d.run()).result).toBe("passed");
});

test("a repository is the same through a link, and by its name", async () => {
  const [repo, link] = [repository(), join(scratch(), "link")];
  symlinkSync(dirname(repo), link);
  const d = await oneTicket({ repos: [join(link, "shop")] });
  for (const name of [repo, "shop", join(link, "shop")]) await d.agent("start", { repo: name });
  expect(d.ticket().worktrees).toMatchObject([{ repo }]);
});

describe("prune", () => {
  const committed = (d) => commit(d.worktree, fixed);
  const merged = (d) => [committed(d), git(d.repo, "merge", "--quiet", "ticket/T-1")];
  test.each([
    ["was never changed", () => {}, undefined],
    ["holds what a run generated", (d) => d.run(["touch", "migration.sql"]), "uncommitted"],
    ["is merged", merged, undefined],
    ["holds a commit of its own", committed, "unmerged"],
    ["holds an edit", (d) => [merged(d), d.edit({ "notes.txt": "" })], "uncommitted"],
    ["git cannot read", (d) => rmSync(join(d.worktree, ".git")), "uncommitted"],
  ])("and a closed ticket's worktree that %s", async (_, work, reason) => {
    const d = await implementing();
    await work(d);
    expect((await d.agent("prune")).worktrees).toEqual([]);
    await d.person("close", { as: "wont_fix" });
    await d.agent("prune", { dryRun: true });
    expect(existsSync(d.worktree)).toBe(true);
    expect((await d.agent("prune")).kept).toEqual(reason ? [{ path: d.worktree, reason }] : []);
    expect(existsSync(d.worktree)).toBe(reason !== undefined);
    expect(git(d.repo, "branch", "--list", "ticket/*")).toContain("ticket/T-1");
  });

  test("removes the copy of a process that died, and not that of one which runs", async () => {
    const d = await oneTicket();
    const [dead, alive] = [spawnSync("true").pid, process.pid].map((pid) => `${d.home}-worktrees/.scratch-${pid}-a`);
    for (const each of [dead, alive]) mkdirSync(each, { recursive: true });
    expect((await d.agent("prune")).copies).toBe(1);
    expect([existsSync(dead), existsSync(alive)]).toEqual([false, true]);
  });
});

test("doctor shows the disk used, and checks each recipe", () => {
  const { stdout } = cli({ THREADCASE_REPOS: repository({ "threadcase.yml": "tset: x" }) }).run(["doctor"]);
  expect(stdout).toMatch(/disk: \d+ MB in .*-worktrees[\s\S]*PROBLEM recipe of shop: .*only the keys/);
});
