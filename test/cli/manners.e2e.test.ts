import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { binary, cli, thread, writeFiles } from "../support/cli.ts";

/** The help of every command that the help lists, and of those under it. */
function helpsUnder(run, path: string[] = []) {
  const { status, stdout } = run(path.length === 0 ? ["help", "--all"] : [...path, "--help"]);
  const listing = stdout.split(/\n\n/).filter((part) => !/^(?:Usage|Arguments|(?:Global )?Options|Example)/.test(part));
  const names = [...listing.join("\n").matchAll(/^ {2}([a-z][a-z-]+)/gm)]
    .map(([, name]) => name)
    .filter((name) => name !== "help");
  return [{ command: path.join(" "), status, stdout }, ...names.flatMap((name) => helpsUnder(run, [...path, name]))];
}

test("every command has help with an example of itself, and a place in the manual", () => {
  const [, ...helps] = helpsUnder(cli().run);
  const manual = readFileSync("docs/reference.md", "utf8");
  expect(helps.length).toBeGreaterThan(50);
  for (const { command, status, stdout } of helps) {
    expect([status, stdout], command).toEqual([0, expect.stringContaining(`Example:\n  threadcase ${command}`)]);
    expect(manual, command).toMatch(new RegExp(`\`${command}[\` ]`));
  }
});

test("the short help names a dozen commands that exist, and the way to the others", () => {
  const { run } = cli();
  const listed = (args) => [...run(args).stdout.matchAll(/^ {2}([a-z][a-z-]+)/gm)].map(([, name]) => name);
  expect(listed(["--help"])).toHaveLength(12);
  expect(listed(["help", "--all"])).toEqual(expect.arrayContaining(listed(["help"])));
  expect(run(["help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("`threadcase help --all`") });
  expect(run(["help", "verify"]).stdout).toBe(run(["verify", "--help"]).stdout);
  expect(run([])).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("An ordinary day:") });
  expect(run(["verfy"]).stderr).toContain("Did you mean verify?");
});

test("a slow reader gets all of a long answer, one that leaves gets no error, and a run's colours reach neither", () => {
  const { capture, env, folder } = cli({ NO_COLOR: "1" });
  capture(thread(Array.from({ length: 400 }, (_, at) => `The \u001b[31mexport\u001b[0m ${at} fails.`)));
  const shell = (line: string) =>
    spawnSync("bash", ["-o", "pipefail", "-c", `t() { "${process.execPath}" "${binary}" "$@"; }; ${line}`], {
      env,
      cwd: folder,
      encoding: "utf8",
    });

  const slow = shell("t dump | (sleep 1; cat)");
  expect(JSON.parse(slow.stdout).tickets[0].messages).toHaveLength(400);
  expect(shell("t show T-1; t list; t timeline T-1; t --help").stdout).not.toContain("\u001b");
  for (const command of ["dump", "events", "show T-1 --json", "--help", "help --all", "show --help", "--version"])
    expect(shell(`t ${command} | true`), command).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["18.20.4", 1],
  ["20.18.0", 1],
  ["22.11.0", 1],
  ["23.5.0", 1],
  ["26.0.0", 0],
])("on Node %s it exits %i, and says why", (version, status) => {
  const { folder } = cli();
  writeFiles(folder, { "old.cjs": `Object.defineProperty(process.versions, "node", { value: "${version}" });` });
  const done = cli({ NODE_OPTIONS: `--require ${join(folder, "old.cjs")}` }).run(["list"]);
  expect([done.status, done.stderr.includes("needs Node 20.19")]).toEqual([status, status === 1]);
});
