// What goes wrong in real repositories without anybody cheating: none of it may pass as a fix, or hold up an honest one.
import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch, writeFiles } from "../../support/cli.ts";
import { buggy, check, fixed, implementing, oneTicket, proven, repository } from "../../support/operations.ts";
import { hasCargo } from "../../support/optional.ts";

const commented = { "fee.js": `// Reviewed.\n${fixed["fee.js"]}` };
const failing = ["node", "-e", "process.exit(1)"];

/** A file outside the repository stands for a server: the test needs it to be there. */
function server() {
  const folder = scratch();
  return {
    test: ["sh", "-c", `test -e ${folder}/up && node check.js`],
    start: () => writeFiles(folder, { up: "" }),
    stop: () => rmSync(join(folder, "up")),
  };
}

describe("is not fixed", () => {
  test("while the client's reproduction still fails, though another test passes", async () => {
    const d = await implementing({ ...buggy, "check.js": check, "repro.js": check.replace("(2)", "(3)") });
    await d.run(["node", "repro.js"], { kind: "reproduction" });
    d.edit({ "fee.js": "exports.fee = (tries) => (tries === 2 ? 9 : 9 * tries);" });
    await d.run();
    expect(await d.verify()).toEqual({ refused: ["failing_test"] });
    expect(d.ticket().evidence.at(-1)).toMatchObject({ kind: "reproduction", summary: "Error: expected 9, got 27" });
  });

  test("while a test fails in the ticket's second repository, until it is set aside where the operator sees it", async () => {
    const repos = [repository(), repository({ "README.md": "App" }, "app")];
    const d = await oneTicket({ repos });
    await d.agent("diagnose", { leading: "C2", unrivalled: "The code shows it", check: "Retry" });
    writeFiles((await d.agent("start", { repo: "shop" })).worktree, fixed);
    await d.agent("start", { repo: "app" });
    await d.agent("run", { command: ["node", "check.js"], repo: "shop" });
    await d.agent("run", { command: failing, repo: "app" });
    const verify = (more) => d.agent("verify", { outcome: "fixed", untested: ["iOS"], ...more });
    expect(await verify()).toEqual({ refused: ["failing_test"] });
    expect(await verify({ setAside: ["E2: fails on main too"] })).toMatchObject({ status: "draft_ready" });
    expect((await d.agent("show")).text).toMatch(/Set aside: E2 .*"fails on main too"/);
    expect((await d.agent("draft")).text).toContain("E2, another test, failed and was set aside");
    expect((await d.agent("export", { kind: "pr" })).export.body).toContain("Set aside:");
  });

  test("once another test fails on the verified files", async () => {
    const d = await proven();
    await d.run(failing);
    expect(d.ticket()).toMatchObject({
      status: "implementing",
      verifications: [{ voided: { reason: "failing_test" } }],
    });
  });

  test.each([
    ["is up again", () => {}, "old_code_failure"],
    ["is down again", ({ stop }) => stop(), "sound_control"],
  ])("by a comment, where a server was down for the failure and %s for the control", async (_, then, gap) => {
    const [d, backend] = [await implementing({ ...fixed, "check.js": check }), server()];
    await d.run(backend.test);
    backend.start();
    d.edit(commented);
    await d.run(backend.test);
    then(backend);
    expect(await d.verify()).toEqual({ refused: [gap] });
  });

  test("by two commands that differ only in what was redacted", async () => {
    const d = await implementing({ ...buggy, "check.js": 'process.exit(Number(process.argv[2].startsWith("rina")))' });
    await d.run(["node", "check.js", "rina@shop.example"]);
    d.edit(fixed);
    await d.run(["node", "check.js", "budi@shop.example"]);
    expect((await d.verify({ before: "E1", after: "E2" })).refused).toContain("same_command");
  });

  test.each(["already_fixed", "configuration"])("nor %s, by a gutted test", async (outcome) => {
    const d = await implementing();
    await d.run();
    d.edit({ "check.js": "" });
    await d.run();
    expect(await d.verify({ outcome, evidence: ["E1"], before: "E1", after: "E2" })).toEqual({
      refused: ["same_tests"],
    });
  });
});

describe("is fixed", () => {
  test("after a first retry that failed for a stale server", async () => {
    const [d, backend] = [await implementing(), server()];
    d.edit(fixed);
    await d.run(backend.test);
    backend.start();
    await d.run(backend.test);
    expect(await d.verify()).toMatchObject({ status: "draft_ready", verification: { before: "E3", after: "E2" } });
  });

  test("by verify alone, after the failure and the edit", async () => {
    const d = await implementing();
    await d.run();
    d.edit(fixed);
    expect((await d.verify()).verification).toMatchObject({ before: "E1", after: "E2" });
  });

  test("by verify again, after a line is added to the changelog, as the next step says", async () => {
    const d = await proven();
    d.edit({ "CHANGELOG.md": "- One fee\n" });
    await d.agent("draft");
    const { next, text } = await d.agent("show");
    expect(next).toMatch(/Files have changed since E2 ran.*threadcase verify T-1.* runs it again/);
    expect(text).toContain("changed: `CHANGELOG.md`, `fee.js`");
    expect(await d.verify()).toMatchObject({ status: "draft_ready", verification: { id: "V2", after: "E4" } });
  });

  test("by verify again, which keeps the cause and its explanation", async () => {
    const d = await proven();
    await d.verify({ evidence: ["E2"], explain: "a retry added the fee again" });
    d.edit({ "CHANGELOG.md": "- One fee\n" });
    expect((await d.verify()).text).toMatch(/Control: E5.*a retry added the fee again/s);
  });

  test("by a file whose name does not show that it is a stand-in, which the reader is then told of", async () => {
    const d = await implementing({ "check.js": 'require("./dev/api.js")', "dev/api.js": "process.exit(1)" });
    d.edit({ "dev/api.js": "" });
    await d.run();
    const told = [
      (await d.verify()).text,
      (await d.agent("show")).text,
      (await d.agent("export", { kind: "pr" })).text,
    ];
    for (const text of told) expect(text).toContain("The files that the control put back: `dev/api.js`");
  });

  test("by checks on a device, with no worktree", async () => {
    const d = await oneTicket();
    for (const [result, build] of [
      ["fail", "1"],
      ["pass", "2"],
    ])
      await d.person("attest", { result, text: "Paid twice", device: "Pixel", build });
    expect((await d.agent("show")).next).toContain("If E2 shows the fix");
    expect(await d.person("verify", { outcome: "fixed", untested: ["iOS"] })).toMatchObject({ status: "draft_ready" });
  });

  test("without isolation too, in a copy that is then removed", async () => {
    const d = await proven({ policy: "run: { isolation: off }" });
    expect(d.ticket()).toMatchObject({ status: "draft_ready", evidence: { 2: { origin: { isolation: "none" } } } });
    expect(existsSync(join(d.worktree, "fee.js"))).toBe(true);
  });

  test.runIf(hasCargo)("in Rust, with the test in the same file as the fix", async () => {
    const manifest = '[package]\nname = "fee"\nversion = "0.1.0"\nedition = "2021"\n';
    const old = 'pub fn fee(tries: u32) -> u32 { 9 * tries }\n#[test]\nfn once() { assert_eq!(fee(1), 9, "}}"); }\n';
    const d = await implementing(
      { "Cargo.toml": manifest, ".gitignore": "target\nCargo.lock\n", "src/lib.rs": old },
      { env: { HOME: homedir(), CARGO_HOME: process.env.CARGO_HOME, RUSTUP_HOME: process.env.RUSTUP_HOME } },
    );
    const retry = "#[cfg(test)]\nmod tests {\n  #[test]\n  fn retried() { assert_eq!(super::fee(2), 9); }\n}\n";
    d.edit({ "src/lib.rs": old.replace("9 * tries", "9 * tries.min(1)") + retry });
    await d.run(["cargo", "test", "--offline", "--lib"]);
    expect(await d.verify()).toMatchObject({ status: "draft_ready", text: expect.stringMatching(/left: 18/) });
  });
});

test("a planned check leaves case.md once a test has been run, and a later edit is pointed out", async () => {
  const d = await implementing();
  const caseFile = async () => (await d.agent("show")).text;
  await d.run(["ls"], { kind: "log" });
  expect(await caseFile()).toMatch(
    /Next check:\n.*Retry without a voucher[\s\S]*Repositories that `start` may use: shop/,
  );
  await d.run();
  expect(await caseFile()).not.toMatch(/Next check|changed since/);
  d.edit(fixed);
  await d.agent("claim add", { text: "The fee no longer depends on the tries" });
  expect(await caseFile()).toContain("Files have changed since the last run, E2.");
});

test("a colleague's guess that was labelled otherwise can be named as a rival", async () => {
  const d = await oneTicket();
  await d.agent("claim label", { claim: "C2", kind: "proposal" });
  expect(await d.agent("diagnose", { leading: "A retry", rival: ["C2"], check: "Retry" })).toMatchObject({
    status: "ready_to_change",
  });
  expect(d.ticket().claims[1].kind).toBe("hypothesis");
});
