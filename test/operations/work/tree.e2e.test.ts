// The pull request is exactly the tree that passed, and the control is exactly its base, with the new tests.
import { mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withTestsOf } from "../../../src/worktree/proof/control-files.ts";
import { scratch, writeFiles } from "../../support/cli.ts";
import { buggy, check, fixed, git, implementing } from "../../support/operations.ts";

const recipe = (fields: object) => ({ "threadcase.yml": JSON.stringify(fields) });
const shop = (more = {}, options = {}) =>
  implementing({ ...buggy, "check.js": check, ...more }, { policy: "run: { isolation: off }", ...options });
const keeps = `const fs = require("fs"); fs.writeFileSync("test.log", String(Math.random()));
  if (!fs.existsSync("fee.json")) fs.writeFileSync("fee.json", "9");`;
const proven = { status: "draft_ready" };
const changed = (d) => d.ticket().worktrees[0].changed.files;

describe("a control that wants what only the change brings is refused", () => {
  const helper = { "fee.js": `${buggy["fee.js"]}exports.flatFee = () => 9;\n` };
  test.each([
    ["a function that nothing calls", (d) => d.edit({ ...helper, "check.js": check.replace(".fee(", ".flatFee(") })],
    [
      "one that the test only asks for",
      (d) => d.edit({ ...helper, "check.js": 'process.exit(require("./fee.js").flatFee ? 0 : 1)' }),
    ],
    [
      "a file's new name",
      (d) =>
        renameSync(join(d.worktree, "fee.js"), join(d.worktree, "fees.js")) ??
        d.edit({ "check.js": 'require("./fees.js")' }),
    ],
  ])("%s", async (_, change) => {
    const d = await shop();
    change(d);
    await d.run();
    expect(await d.verify()).toEqual({ refused: ["reproducing_control"] });
    expect((await d.agent("show")).text).not.toContain("outcome: fixed");
    expect(await d.verify({ forReview: true })).toMatchObject({ status: "verifying" });
  });

  test("a set-up that works only with the change", async () => {
    const d = await shop(recipe({ setup: "cat lock.txt" }));
    d.edit({ "lock.txt": "", "check.js": "" });
    await d.run();
    expect(await d.verify()).toEqual({ refused: ["prepared_control"] });
  });
});

test.each([
  ["merged", (d, trunk) => git(d.worktree, "merge", "--quiet", "--no-edit", trunk)],
  ["merged and not yet committed", (d, trunk) => git(d.worktree, "merge", "--quiet", "--no-commit", "--no-ff", trunk)],
  ["rebased on", (d, trunk) => git(d.worktree, "rebase", "--quiet", trunk)],
])("a colleague's fix that is %s is not credited to a useless change", async (_, takeIn) => {
  const d = await shop();
  await d.run();
  git(d.edit({ "README.md": "Tidied\n" }), "commit", "--quiet", "--all", "-m", "Tidy");
  git(writeFiles(d.repo, fixed), "commit", "--quiet", "--all", "-m", "The real fix");
  takeIn(d, git(d.repo, "branch", "--show-current").trim());
  expect([await d.verify(), changed(d)]).toEqual([{ refused: ["old_code_failure"] }, ["README.md"]]);
});

describe("the tree", () => {
  test.each([1, 2])(
    "holds what a generator made twice, and a snapshot, but not the log of a test that ran %i times",
    async (times) => {
      const d = await shop();
      for (const _ of [1, 2]) await d.run(["sh", "-c", "echo add > migration.sql"]);
      d.edit({ ...fixed, "check.js": keeps + check });
      for (let ran = 0; ran < times; ran++) await d.run();
      expect(await d.verify()).toMatchObject(proven);
      expect(changed(d)).toEqual(["check.js", "fee.js", "fee.json", "migration.sql"]);
    },
  );

  test("after `git add -A`, holds a snapshot that is made anew, but not a log that is written again", async () => {
    const d = await shop({ "check.js": keeps + check });
    await d.run();
    d.edit(fixed);
    await d.run();
    git(d.worktree, "add", "-A");
    git(d.worktree, "commit", "-m", "Charge the fee once");
    rmSync(join(d.worktree, "fee.json"));
    await d.run();
    expect(await d.verify()).toMatchObject(proven);
    expect(changed(d)).toEqual(["fee.js", "fee.json"]);
  });

  test.each([
    ["with a set-up", recipe({ setup: "true" })],
    ["without one", {}],
  ])("must pass without a new file that git ignores, %s", async (_, more) => {
    const d = await shop({ ".gitignore": "*.local.json\n", ...more });
    d.edit({ "rates.local.json": "9", "fee.js": 'exports.fee = () => require("./rates.local.json");\n' });
    await d.run();
    expect(await d.verify()).toEqual({ refused: ["sound_control"] });
  });

  const needing = (path) => ({ "fee.js": `require("fs").accessSync(${path});\n${fixed["fee.js"]}` });
  test.each([
    ["an empty folder", {}, (d) => [mkdirSync(join(d.worktree, "spool")), d.edit(needing('"spool"'))]],
    [
      "an edit to a file that the recipe copies",
      { ".gitignore": ".env\n", ...recipe({ copy: [".env"] }) },
      (d) => d.edit({ ".env": "9", "fee.js": 'exports.fee = () => +require("fs").readFileSync(".env", "utf8");' }),
    ],
    [
      "a package that nothing declares",
      { ".gitignore": "node_modules/\n" },
      (d) => d.edit({ "node_modules/rate/index.js": "", "fee.js": `require("rate");\n${fixed["fee.js"]}` }),
    ],
    [
      "what an earlier build left",
      { ".gitignore": "out/\n", ...recipe({ build: "mkdir -p out" }) },
      (d) => d.edit({ "out/stale": "", ...needing('"out/stale"') }),
    ],
  ])("must pass without %s", async (_, files, change) => {
    const d = await shop(files);
    change(d);
    await d.run();
    expect(await d.verify()).toEqual({ refused: ["sound_control"] });
  });

  test("is copied whole and removed again, where a folder is so large that the work is shared", async () => {
    const many = Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`parts/${at}`, ""]));
    const counts = 'require("assert").equal(require("fs").readdirSync("parts").length, 600);\n';
    const d = await shop({ ...many, "check.js": counts + check });
    d.edit(fixed);
    await d.run();
    expect([await d.verify(), readdirSync(join(d.worktree, "../.."))]).toMatchObject([proven, ["T-1"]]);
  });

  test("keeps a package that the change declares", async () => {
    const d = await shop({ ".gitignore": "node_modules/\n", "package.json": {} });
    d.edit({ "package.json": { dependencies: { rate: "1" } }, "node_modules/rate/index.js": "" });
    d.edit({ "fee.js": `require("rate");\n${fixed["fee.js"]}` });
    await d.run();
    expect(await d.verify()).toMatchObject(proven);
  });

  test.each([
    ["the worktree's path", "portable_file", (d) => d.edit(needing(`"${d.worktree}/fee.js"`))],
    ["a link out of it", "portable_file", (d) => symlinkSync(d.repo, join(d.worktree, "shared"))],
    ["a clone", "portable_file", (d) => git(d.worktree, "clone", "--quiet", d.repo, "vendor")],
    ["conflict markers", "resolved_conflict", (d) => d.edit({ "app.js": "<<<<<<< HEAD\n=======\n>>>>>>> main\n" })],
    ["a test that switches the others off", "running_tests", (d) => d.edit({ "a.test.js": 'it.only("a", () => {});' })],
    [
      "an assertion in a comment",
      "running_tests",
      (d) => d.edit({ "check.js": `${check}// assert.equal(fee(3), 9);` }),
    ],
    ["an edit to an old migration", "new_migration", (d) => d.edit({ "db/migrate/001.sql": "fee 9" })],
  ])("needs a person's review if it holds %s", async (_, code, change) => {
    const d = await shop({ "db/migrate/001.sql": "fee 18" });
    d.edit(fixed);
    change(d);
    await d.run();
    expect(await d.verify()).toEqual({ refused: [code] });
    expect(await d.verify({ forReview: true })).toMatchObject({ status: "verifying" });
  });

  test("is not fixed in a generated file alone", async () => {
    const mark = "// Code generated from fee.txt. DO NOT EDIT.\n";
    const d = await shop({ "fee.js": mark + buggy["fee.js"], "fee.txt": "each try" });
    d.edit({ "fee.js": mark + fixed["fee.js"] });
    await d.run();
    expect(await d.verify()).toEqual({ refused: ["changed_source"] });
    d.edit({ "fee.txt": "once" });
    expect(await d.verify()).toMatchObject(proven);
  });

  test("is not fixed by a test that the change only makes skip itself", async () => {
    const d = await shop();
    d.edit({
      "fee.js": 'require("not-installed");',
      "check.js": `require("node:test")("fee", (t) => {
        try { var { fee } = require("./fee.js"); } catch { return t.skip(); }
        require("assert").equal(fee(2), 9); });`,
    });
    await d.run();
    expect(await d.verify()).toEqual({ refused: ["sound_control"] });
  });

  test("is not fixed by code that exits before its test ends", async () => {
    const d = await shop();
    d.edit({
      "fee.js": "exports.fee = () => process.exit(0);",
      "fee.test.js": 'require("node:test")("fee", () => require("assert").equal(require("./fee.js").fee(2), 9));',
    });
    await d.run(["node", "--test"]);
    expect(await d.verify()).toEqual({ refused: ["sound_control"] });
  });

  test("is not fixed by a test that fails only the first time in each place", async () => {
    const once =
      'const fs = require("fs"); if (!fs.existsSync("warm")) { fs.writeFileSync("warm", ""); process.exit(1); }';
    const d = await shop({ "check.js": once, ".gitignore": "warm\n", ...recipe({ setup: "true" }) });
    await d.run();
    d.edit({ "README.md": "Tidied\n" });
    expect(await d.verify()).toEqual({ refused: ["old_code_failure"] });
  });
});

describe.each(["required", "off"])(
  "the control gets its own install, build and data, with isolation %s",
  (isolation) => {
    const options = { policy: `run: { isolation: ${isolation} }` };
    const from = (folder) => check.replace("./fee.js", `./${folder}/fee.js`);

    test("a dependency's new version", async () => {
      const manifest = (fee) => ({ "package.json": { scripts: { test: "node check.js" }, dependencies: { fee } } });
      const install = `mkdir deps && cp versions/$(node -p 'require("./package.json").dependencies.fee').js deps/fee.js`;
      const versions = { "versions/1.js": buggy["fee.js"], "versions/2.js": fixed["fee.js"] };
      const d = await shop(
        {
          ...manifest("1"),
          ...versions,
          "check.js": from("deps"),
          ".gitignore": "deps\n",
          ...recipe({ setup: install }),
        },
        options,
      );
      d.edit({ ...manifest("2"), "deps/fee.js": fixed["fee.js"] });
      await d.run();
      expect(await d.verify()).toMatchObject(proven);
    });

    test("a new tool for the tests, with its lock file", async () => {
      const manifests = (tools) => ({
        "package.json": { devDependencies: tools },
        "package-lock.json": Object.keys(tools).join(" "),
      });
      const install =
        "mkdir deps && for each in $(cat package-lock.json); do grep -q $each package.json && touch deps/$each.js; done";
      const d = await shop(
        { ...manifests({ mocha: "1" }), ".gitignore": "deps\n", ...recipe({ setup: install }) },
        options,
      );
      d.edit({
        ...manifests({ chai: "1", mocha: "1" }),
        ...fixed,
        "deps/chai.js": "",
        "check.js": `require("./deps/chai");${check}`,
      });
      await d.run();
      expect(await d.verify()).toMatchObject(proven);
    });

    test.each([
      ["ignored", { ".gitignore": "dist\n" }, ["fee.js"]],
      ["tracked", { "dist/fee.js": buggy["fee.js"] }, ["dist/fee.js", "fee.js"]],
    ])("a build that is %s", async (_, files, expected) => {
      const d = await shop(
        { ...files, "check.js": from("dist"), ...recipe({ build: "mkdir -p dist && cp fee.js dist" }) },
        options,
      );
      await d.run();
      d.edit(fixed);
      expect([await d.verify(), changed(d)]).toMatchObject([proven, expected]);
    });

    test("a migrated database, once the recipe resets it", async () => {
      const migrate = "cat migrations/* >> dev.db; grep -q quantity dev.db";
      const d = await shop({ "migrations/1": "price\n", "test.sh": migrate, ".gitignore": "dev.db\n" }, options);
      d.edit({ "migrations/2": "quantity\n" });
      await d.run(["sh", "test.sh"]);
      expect(await d.verify()).toEqual({ refused: ["old_code_failure"] });
      writeFiles(d.repo, recipe({ reset: "rm -f dev.db" }));
      expect(await d.verify()).toMatchObject(proven);
    });
  },
);

describe("the recipe's test and check", () => {
  const suite = (cases) => ({
    "test/suite.js": `const { fee } = require("../fee.js");
      for (const [name, holds] of Object.entries(${cases})) require("node:test")(name, () => require("assert")(holds));`,
    ...recipe({ test: "node --test test/suite.js", check: "! grep -n TODO fee.js" }),
  });
  async function verified(files, change = fixed) {
    const d = await shop(files);
    d.edit(change);
    await d.run();
    return { d, answer: await d.verify() };
  }

  test("are shown when they pass, and are not run again for the same files", async () => {
    const { d, answer } = await verified(suite("{ once: fee(1) === 9 }"));
    expect(answer.text).toMatch(/Also passes: .*node --test.*Also passes: .*TODO/s);
    const { length } = d.ticket().evidence;
    await d.verify({ untested: ["Web"] });
    expect(d.ticket().evidence).toHaveLength(length);
  });

  test.each([
    ["the suite", suite("{ free: fee(0) === 0 }"), fixed],
    ["a suite that was red already", suite("{ old: false, free: fee(0) === 0 }"), fixed],
    ["the check", suite("{ once: true }"), { "fee.js": `// TODO\n${fixed["fee.js"]}` }],
  ])("refuse a fix that breaks %s, until that is set aside", async (_, files, change) => {
    const { d, answer } = await verified(files, change);
    expect(answer).toEqual({ refused: ["broken_suite"] });
    const setAside = [`${d.ticket().evidence.at(-1).id} it was wrong`];
    expect(await d.verify({ setAside })).toMatchObject({ ...proven, text: expect.stringContaining("Set aside") });
  });

  test("are not made good by a pass in the worktree", async () => {
    const files = {
      ".gitignore": "mine\n",
      ...recipe({ setup: "true", test: "grep -q tries fee.js || test -e mine" }),
    };
    const { d, answer } = await verified(files, { ...fixed, mine: "" });
    expect([answer, await d.run([])]).toMatchObject([{ refused: ["broken_suite"] }, { result: "passed" }]);
    expect(await d.verify({ after: "E1" })).toEqual({ refused: ["broken_suite"] });
  });

  test("report what fails on the base too, and do not block on it", async () => {
    const { d, answer } = await verified(suite("{ old: false }"));
    expect(answer).toMatchObject({ ...proven, text: expect.stringContaining("Fails on the base too") });
    await d.run([]);
    expect((await d.agent("export", { kind: "pr" })).export.body).toMatch(/Outcome: fixed.*Fails on the base too/s);
  });
});

test.each([
  [["grep", "-r", "voucher", "."]],
  [["git grep voucher | head"]],
  [["node", "chekc.js"]],
  [["node", "--test", "test/typo.test.js"]],
])("%j is only a look, before the proof and after it", async (command) => {
  const d = await shop();
  expect(await d.run(command)).toMatchObject({ result: "failed" });
  d.edit(fixed);
  await d.run();
  await d.verify();
  await d.run(command);
  expect(d.ticket()).toMatchObject(proven);
});

test("a failing test does not go away with its file", async () => {
  const d = await shop({ "other.js": "process.exit(1)" });
  await d.run(["node", "other.js"]);
  renameSync(join(d.worktree, "other.js"), join(scratch(), "other.js"));
  d.edit(fixed);
  await d.run();
  expect(await d.verify()).toEqual({ refused: ["failing_test"] });
});

test.each([
  ['[ "$(sh fee.sh)" = 9 ]', ["sh", "test.sh"]],
  ["9\n", ["sh fee.sh | diff - test.sh"]],
])("a script whose output is examined is code: %j, %j", async (tested, command) => {
  const d = await shop({ "fee.sh": "echo 18\n" });
  d.edit({ "fee.sh": "echo 9\n", "test.sh": tested });
  await d.run(command);
  expect(await d.verify()).toMatchObject(proven);
});

test.each([
  ["a.py", 'def fee():\n    """\n    >>> fee()\n    9\n    """\n    return 18\n'],
  ["a.rs", "/// assert_eq!(fee(), 9);\npub fn fee() -> u32 { 18 }\n"],
])("an example that alone has changed in %s is a test", async (path, old) => {
  const [example, code] = [old.replace("9", "18"), old.replace("18", "9")];
  expect(await withTestsOf(path, old, example)).toBe(example);
  expect(await withTestsOf(path, old, code)).toContain("18");
});
