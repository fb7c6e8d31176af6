import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { git, oneTicket, proven } from "../../support/operations.ts";

const hostile = ["It's `broken` $(touch x), fixes #12 @everyone <img src=x>", "I think it is the voucher."];

test("a pull request is prepared with its proof, and nothing leaves the machine", async () => {
  const d = await proven({ messages: hostile });
  git(d.repo, "remote", "add", "origin", "https://me:hunter2@github.com/acme/shop.git");
  const refs = git(d.repo, "for-each-ref");
  const { export: prepared, text } = await d.agent("export", { kind: "pr" });

  expect(prepared.target).toBe("github.com/acme/shop");
  expect(prepared.body).toMatch(
    /\*\*Cause:\*\* A retry[\s\S]*Before: .*expected 9, got 18[\s\S]*Not tested: iOS[\s\S]*Suspected, not confirmed\n- I think/,
  );
  expect(prepared.body).not.toMatch(/#12|@everyone|[^\\]<img|U0RINA/);
  expect(prepared.body).not.toContain(d.worktree);
  expect(text).not.toContain("hunter2");
  expect(prepared.before.join("\n")).toMatch(/add --all\n.* commit .*\n.* push --set-upstream origin ticket\/T-1$/);
  const words = execFileSync("sh", ["-c", `gh() { printf '%s\\0' "$@"; }; ${prepared.command}`], { encoding: "utf8" });
  expect(words.split("\0")).toEqual([
    "pr",
    "create",
    "--repo",
    "acme/shop",
    "--head",
    "ticket/T-1",
    "--title",
    prepared.title,
    "--body",
    prepared.body,
    "",
  ]);
  expect(new URL(prepared.link).searchParams.get("body")).toBe(prepared.body);
  expect(git(d.repo, "for-each-ref")).toBe(refs);
  expect(d.events().at(-1)).toMatchObject({ type: "export.prepared", subject: "github.com/acme/shop", result: "pr" });
});

test("an issue needs no repository, and a pull request needs a change", async () => {
  const d = await oneTicket();
  expect((await d.agent("export")).export).toMatchObject({
    target: null,
    link: null,
    body: expect.stringContaining("Nothing is verified"),
  });
  expect((await d.agent("export", { to: "acme/shop" })).export.link).toMatch(
    /^https:\/\/github.com\/acme\/shop\/issues\/new\?title=/,
  );
  expect(await d.agent("export", { kind: "pr" })).toEqual({ refused: ["worktree"] });
});

test("a pull request and an issue name no person and no channel, and keep the words around them", async () => {
  const profile = { display_name: "Maya Kusuma" };
  const messages = [
    { text: "The fee is charged twice for Maya, says <@U0BUDI> in <#G0HR|hr-layoffs>.", user_profile: profile },
    { text: "I think it is the voucher that @rina.w set up.", user_profile: { display_name: "Budi Santoso" } },
  ];
  const d = await proven({ messages });
  await d.agent("claim add", { text: "Pak Hendra saw it on the mayan theme too", via: "call", from: "Hendra" });
  for (const kind of ["pr", "issue"]) {
    const { title, body } = (await d.agent("export", { kind })).export;
    expect(`${title}\n${body}`).not.toMatch(/Maya\b|Kusuma|Budi|rina|Hendra|layoffs/i);
    expect(body).toContain("The fee is charged twice for someone, says someone in a channel.");
  }
});

test("a name between underscores or stars stays as it is written", async () => {
  const d = await proven({
    messages: ["The fee fails in __init__ with **kwargs and `__len__`.", "I think it is the voucher."],
  });
  expect((await d.agent("export", { kind: "issue" })).export.body).toContain(
    String.raw`\_\_init\_\_ with \*\*kwargs and ${"`__len__`"}`,
  );
});

test.each([
  ["It fails for José Núñez, JOSE and Jose's son", "It fails for someone, someone and someone's son"],
  ["It fails for mbak jose, for Pak Santoso and for Josenya", "It fails for someone, for someone and for someone"],
  ["It fails, see https://acme.slack.com/archives/G0HR/p17000.", "It fails, see a channel."],
  ["The admin page fails, says admin", "The admin page fails, says someone"],
  ["It fails for Josefina in MS Teams, in src/Jose.ts", "It fails for Josefina in MS Teams, in src/Jose.ts"],
])("with the authors José and admin, %j is exported as %j", async (text, exported) => {
  const authors = ["José", "admin"].map((display_name) => ({ text, user_profile: { display_name } }));
  const d = await oneTicket({ messages: authors });
  expect((await d.agent("export", { kind: "issue", to: "acme/shop" })).export.body).toContain(exported);
});
