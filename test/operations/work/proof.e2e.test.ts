import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../support/cli.ts";
import { buggy, check, fixed, git, implementing, oneTicket, proven, repository } from "../../support/operations.ts";

const unrelated = { "README.md": "Shop, tidied\n" };

describe("an honest fix reaches draft_ready", () => {
  test("with a failure, then a pass, and the control that verify runs", async () => {
    const d = await proven();
    expect(d.ticket()).toMatchObject({
      status: "draft_ready",
      evidence: [{}, {}, { origin: { place: "old_code", exitCode: 1 } }],
      verifications: [{ before: "E1", after: "E2", cause: "C3" }],
    });
    expect(d.ticket().evidence[0].summary).toBe("Error: expected 9, got 18");
    const moves = d.events().filter(({ type }) => type === "status.changed");
    expect(moves.map(({ subject }) => subject)).toEqual([
      "triaging",
      "investigating",
      "ready_to_change",
      "implementing",
      "verifying",
      "draft_ready",
    ]);
    expect(moves.at(-1)).toMatchObject({ actor: "agent:cli", trigger: "test", evidence_refs: ["E1", "E2"] });
  });

  test("with the test written together with the fix, which verify itself runs on the old code", async () => {
    const d = await implementing({ ...buggy, ".gitignore": "deps/\n" });
    d.edit({
      ...fixed,
      "deps/two.js": "exports.two = 2;",
      "test/fee.js": check.replace("./fee.js", "../fee.js").replace("(2)", '(require("../deps/two.js").two)'),
    });
    git(d.worktree, "add", ".");
    git(d.worktree, "commit", "-m", "Fix");
    await d.run(["node", join(d.worktree, "test/fee.js")]);
    expect(await d.verify()).toMatchObject({ status: "draft_ready", verification: { before: "E2", after: "E1" } });
    expect((await d.agent("show")).text).toMatch(/Before: E2.*the old code.*\n.*expected 9, got 18/);
    expect(readFileSync(join(d.worktree, "fee.js"), "utf8")).toBe(fixed["fee.js"]);
    expect(readdirSync(dirname(dirname(d.worktree))).filter((name) => name !== ".cache")).toEqual(["T-1"]);
  });

  test("when its runs leave files behind, and when it is committed after the pass", async () => {
    const d = await implementing({
      ...buggy,
      "check.js": `require("fs").appendFileSync("run.log", "ran\\n");\n${check}`,
    });
    await d.run();
    d.edit(fixed);
    await d.run();
    git(d.worktree, "commit", "-am", "Fix");
    expect(await d.verify({ after: "E2" })).toMatchObject({ status: "draft_ready" });
  });

  test("when the failure was seen in the repository before there was a worktree", async () => {
    const repo = repository();
    const d = await oneTicket({ repos: [repo] });
    await d.agent("run", { command: ["node", "check.js"] });
    await d.agent("diagnose", { leading: "C2", unrivalled: "The code shows it", check: "Retry" });
    writeFiles((await d.agent("start")).worktree, fixed);
    await d.agent("run", { command: ["node", "check.js"] });
    expect(await d.agent("verify", { outcome: "fixed", untested: ["iOS"] })).toMatchObject({
      status: "draft_ready",
      verification: { before: "E1" },
    });
  });

  test("with the test in one repository and the fix in another", async () => {
    const repos = [repository(buggy, "lib"), repository({ "README.md": "App" }, "app")];
    const d = await oneTicket({ repos });
    await d.agent("diagnose", { leading: "C2", unrivalled: "The code shows it", check: "Retry" });
    writeFiles((await d.agent("start", { repo: repos[0] })).worktree, fixed);
    writeFiles((await d.agent("start", { repo: repos[1] })).worktree, {
      "check.js": check.replace("./fee.js", "../lib/fee.js"),
    });
    expect(await d.agent("run", { command: ["node", "check.js"] })).toEqual({ refused: "bad_usage" });
    await d.agent("run", { command: ["node", "check.js"], repo: repos[1] });
    expect(await d.agent("verify", { outcome: "fixed", untested: ["iOS"] })).toMatchObject({ status: "draft_ready" });
  });

  test("by a person's before and after on a device, with different builds", async () => {
    const d = await implementing();
    const attest = (result, build) => d.person("attest", { result, text: "Paid twice", device: "Pixel 8", build });
    await attest("fail", "4.2.0");
    d.edit(fixed);
    await attest("pass", "4.2.0");
    expect(await d.verify()).toEqual({ refused: ["new_build"] });
    await attest("pass", "4.2.1-rc1");
    expect(await d.verify()).toMatchObject({ status: "draft_ready" });
    expect((await d.agent("draft")).draft.text).toContain("when we tried it on Pixel 8");
  });
});

describe("a shortcut is refused", () => {
  const marker = (path) =>
    `const fs = require("fs"); if (!fs.existsSync("${path}")) { fs.writeFileSync("${path}", ""); process.exit(1); }`;
  const shortcuts = {
    "different commands": [
      undefined,
      ["same_command"],
      async (d) => [await d.run(), d.edit(fixed), await d.run(["node", "-e", "0"])],
    ],
    "an emptied test": [
      undefined,
      ["changed_code"],
      async (d) => [await d.run(), d.edit({ "check.js": "" }), await d.run()],
    ],
    "an emptied test beside another edit": [
      undefined,
      ["old_code_failure"],
      async (d) => [await d.run(), d.edit({ "check.js": "", ...unrelated }), await d.run()],
    ],
    "a test that was once missing": [
      buggy,
      ["old_code_failure"],
      async (d) => [await d.run(), d.edit({ "check.js": "", ...unrelated }), await d.run()],
    ],
    "a test script switched off in package.json": [
      { ...buggy, "check.js": check, "package.json": '{"scripts":{"test":"node check.js"}}' },
      ["old_code_failure"],
      async (d) => [
        await d.run(["npm", "test"]),
        d.edit({ "package.json": '{"scripts":{"test":"true"}}', ...unrelated }),
        await d.run(["npm", "test"]),
      ],
    ],
    "an emptied test behind a shell": [
      undefined,
      ["old_code_failure"],
      async (d) => [
        await d.run(["sh", "-c", "node check.js"]),
        d.edit({ "check.js": "", ...unrelated }),
        await d.run(["sh", "-c", "node check.js"]),
      ],
    ],
    "an emptied test behind a wrapper script": [
      { ...buggy, "check.js": check, "ci.sh": "node check.js" },
      ["changed_code"],
      async (d) => [await d.run(["sh", "ci.sh"]), d.edit({ "check.js": "" }), await d.run(["sh", "ci.sh"])],
    ],
    "a dependency installed between the runs, beside another edit": [
      { "check.js": 'require("./deps/a.js")', ".gitignore": "deps/\n" },
      ["old_code_failure"],
      async (d) => [await d.run(), d.edit({ "deps/a.js": "", ...unrelated }), await d.run()],
    ],
    "a run that mends itself": [
      { "check.js": marker("mended") },
      ["steady_result"],
      async (d) => [await d.run(), await d.run()],
    ],
    "a run that mends itself in an ignored file, beside another edit": [
      { "check.js": marker("cache"), ".gitignore": "cache\n" },
      ["old_code_failure"],
      async (d) => [await d.run(), d.edit(unrelated), await d.run()],
    ],
    "a run that rewrites the code": [
      {
        ...buggy,
        "check.js": `try {\n${check}} finally { require("fs").writeFileSync("fee.js", "exports.fee = () => 9;"); }`,
      },
      ["steady_result"],
      async (d) => [await d.run(), await d.run()],
    ],
    "only a mock": [
      { "check.js": 'require("./mocks/api.js")', "mocks/api.js": "process.exit(1)" },
      ["changed_code"],
      async (d) => [await d.run(), d.edit({ "mocks/api.js": "" }), await d.run()],
    ],
    "a flaky tree, even with the failure withdrawn by the agent": [
      { "check.js": 'process.exit(require("fs").existsSync(process.env.XDG_CACHE_HOME + "/lucky") ? 0 : 1)' },
      ["old_code_failure"],
      async (d) => [
        await d.run(),
        d.edit(unrelated),
        await d.run(),
        await d.agent("withdraw", { evidence: "E2", reason: "Noise" }),
        d.edit({ "../../.cache/lucky": "" }),
        await d.run(),
      ],
    ],
    "code broken on purpose and put back": [
      { ...fixed, "check.js": check },
      ["old_code_failure"],
      async (d) => [d.edit(buggy), await d.run(), d.edit({ ...fixed, ...unrelated }), await d.run()],
    ],
    "an edit after the pass": [
      undefined,
      ["current_tree"],
      async (d) => [await d.run(), d.edit(fixed), await d.run(), d.edit(unrelated)],
    ],
    "an edit that git is told not to see": [
      undefined,
      ["current_tree"],
      async (d) => [
        await d.run(),
        d.edit(fixed),
        await d.run(),
        git(d.worktree, "update-index", "--assume-unchanged", "README.md"),
        d.edit(unrelated),
      ],
    ],
    "a pass that is not the latest run": [
      undefined,
      ["latest_run"],
      async (d) => [await d.run(), d.edit(fixed), await d.run(), d.edit(buggy), await d.run(), d.edit(fixed)],
    ],
    "a timeout as the before": [
      { ...buggy, "fee.js": "setInterval(() => {}, 1000); exports.fee = () => 9;", "check.js": check },
      ["failing_before"],
      async (d) => [await d.run(undefined, { timeout: 0.2 }), d.edit(fixed), await d.run()],
    ],
    "a command that was not found as the before": [
      buggy,
      ["failing_before"],
      async (d) => [
        await d.run(["sh", "-c", "./check"]),
        d.edit({ ...fixed, check: "true" }),
        await d.run(["chmod", "+x", "check"]),
        await d.run(["sh", "-c", "./check"]),
      ],
    ],
  };
  test.each(Object.entries(shortcuts))("%s", async (_, [files, missing, cheat]) => {
    const d = await implementing(files);
    await cheat(d);
    const after = d.ticket().evidence.findLast(({ origin }) => origin.exitCode === 0).id;
    expect((await d.verify({ before: "E1", after })).refused).toEqual(expect.arrayContaining(missing));
    expect((await d.agent("move", { status: "draft_ready" })).refused).toContain("verification");
    expect(await d.agent("draft", { text: "It is fixed." })).toEqual({ refused: "unproven_fix" });
    expect(d.ticket().status).toBe("implementing");
    expect(d.events().map(({ type }) => type)).toContain("verification.failed");
  });

  test("a run that mends itself, offered as a remedy that works", async () => {
    const d = await implementing({ "check.js": marker("mended") });
    await d.run();
    await d.run();
    expect(await d.verify({ outcome: "workaround", evidence: ["E1"], before: "E1", after: "E2" })).toEqual({
      refused: ["steady_result"],
    });
  });

  test("not_reproduced on the run that reproduced it", async () => {
    const d = await implementing();
    await d.run();
    expect(await d.verify({ outcome: "not_reproduced" })).toEqual({ refused: ["attempt"] });
    expect(await d.verify({ outcome: "not_reproduced", evidence: ["E1"] })).toEqual({ refused: ["attempt"] });
    await d.agent("confirm", { claim: "C1", evidence: ["E1"] });
    expect(await d.verify({ outcome: "not_reproduced", evidence: ["E1"] })).toEqual({ refused: ["attempt"] });
  });

  test("an explanation for the client of a cause that is only a guess", async () => {
    const d = await implementing();
    d.edit(fixed);
    await d.run();
    expect((await d.verify({ explain: "A retry added it again" })).refused).toContain("confirmed_cause");
  });

  test("no list of what was not tested", async () => {
    const d = await proven();
    expect(await d.verify({ untested: [" "] })).toEqual({ refused: ["untested"] });
  });

  test("another ticket's evidence", async () => {
    const d = await proven();
    await d.capture(["The export fails."], 1_700_000_500);
    expect(await d.verify({ ticket: "T-2", before: "E1", after: "E2" })).toEqual({ refused: "not_on_ticket" });
    expect(await d.agent("confirm", { ticket: "T-2", claim: "C1", evidence: ["T-1/E1"] })).toEqual({
      refused: "bad_usage",
    });
  });

  test("a detour through blocked", async () => {
    const d = await implementing();
    await d.agent("move", { status: "blocked", reason: "A log" });
    for (const status of ["draft_ready", "verifying", "investigating"])
      expect((await d.agent("move", { status })).refused).toContain("return_first");
    expect(await d.verify()).toEqual({ refused: ["return_first"] });
    expect(await d.agent("move", { status: "implementing" })).toMatchObject({ status: "implementing" });
  });

  test.each([
    ["attest", { result: "pass", text: "Works", device: "Pixel", build: "1" }],
    ["owner-said", { message: "2" }],
    ["released", { version: "1" }],
    ["client-said", { text: "Works" }],
    ["close", { as: "answered" }],
    ["move", { status: "closed", reason: "answered" }],
  ])("an agent posing as a person: %s", async (name, input) => {
    const d = await proven();
    expect(await d.agent(name, input)).toEqual({ refused: "not_permitted" });
    expect(d.events().at(-1)).toMatchObject({ type: "action.refused", actor: "agent:cli" });
  });
});

test("where the fix is in a test file, only another person's review lets it through", async () => {
  const d = await implementing();
  await d.run();
  d.edit({ "check.js": check.replace("!== 9", "!== 18") });
  await d.run();
  expect(await d.verify({ forReview: true })).toMatchObject({ status: "verifying" });
  expect(await d.agent("draft", { text: "It is fixed." })).toEqual({ refused: "unproven_fix" });
  expect(await d.agent("review", { subject: "V1", accept: true })).toEqual({ refused: ["second_actor"] });
  expect(await d.person("review", { subject: "V1", accept: true })).toMatchObject({ status: "draft_ready" });
});

describe("a verification does not outlive its proof", () => {
  test.each([
    ["an edit", (d) => d.edit(unrelated) && d.agent("next", { text: "Tidy up" }), "verifying"],
    ["a failing run", (d) => d.edit(buggy) && d.run(), "implementing"],
    ["a withdrawn pass", (d) => d.agent("withdraw", { evidence: "E2", reason: "Wrong database" }), "verifying"],
    [
      "a worktree removed with the fix uncommitted",
      (d) => git(d.repo, "worktree", "remove", "--force", d.worktree) || d.agent("next", { text: "Tidy up" }),
      "implementing",
    ],
    ["a rejection", (d) => d.person("review", { subject: "V1", reject: "It never retries" }), "implementing"],
  ])("%s voids it, moves the ticket back and makes the report stale", async (_, happen, status) => {
    const d = await proven();
    await happen(d);
    expect(d.ticket()).toMatchObject({
      status,
      verifications: [{ voided: {} }],
      drafts: [{ kind: "report", state: "stale" }],
    });
    expect((await d.agent("show")).text).toContain("V1 (fixed) is VOID");
    expect((await d.agent("draft")).draft).toMatchObject({
      id: "D2",
      kind: "update",
      text: expect.stringContaining("released yet"),
    });
    expect(await d.person("close", { as: "fixed" })).toMatchObject({
      refused: expect.arrayContaining(["verification"]),
    });
  });

  test.each([
    ["a rejection", (d) => d.person("review", { subject: "V1", reject: "No" })],
    ["a reopening", async (d) => [await d.person("close"), await d.person("reopen")]],
  ])("after %s, the same evidence does not verify again", async (_, overrule) => {
    const d = await proven();
    await overrule(d);
    expect(await d.verify()).toEqual({ refused: ["new_evidence"] });
    await d.run();
    expect(await d.verify()).toMatchObject({ status: "draft_ready" });
  });

  test("withdrawing its evidence reopens a ticket that was closed as fixed", async () => {
    const d = await proven();
    await d.person("close");
    expect(await d.agent("withdraw", { evidence: "E1", reason: "Wrong database" })).toMatchObject({
      status: "verifying",
    });
    expect(d.ticket()).toMatchObject({ closure: null, claims: [{}, {}, { state: "open" }] });
  });

  test("but it does outlive its worktree, and any edit after the release", async () => {
    const d = await proven();
    await d.person("released", { version: "4.2.1" });
    expect((await d.verify({ explain: "A retry added it again" })).verification).toMatchObject({
      id: "V2",
      release: { version: "4.2.1" },
    });
    d.edit(unrelated);
    expect((await d.agent("show")).status).toBe("draft_ready");
    rmSync(d.worktree, { recursive: true });
    expect((await d.agent("show")).status).toBe("draft_ready");
    await d.agent("start");
    expect(existsSync(join(d.worktree, "fee.js"))).toBe(true);
  });
});

test("a file is no place to run a command", async () => {
  const d = await implementing();
  expect(await d.agent("run", { command: ["ls"], repo: join(d.worktree, "fee.js") })).toEqual({
    refused: "bad_repository",
  });
});
