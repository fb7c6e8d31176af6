import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, scratch, thread, writeFiles } from "../support/cli.ts";
import { noWall } from "../support/home.ts";
import { report, repository } from "../support/operations.ts";

/** A PATH with git, a shell and these scripts, and nothing else. */
function pathWith(scripts: Record<string, string>) {
  const bin = join(scratch(), "bin");
  mkdirSync(bin);
  for (const name of ["git", "sh", "bash", "touch", "rm", "chmod", "sleep"])
    symlinkSync(execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim(), join(bin, name));
  for (const [name, script] of Object.entries(scripts))
    chmodSync(join(writeFiles(bin, { [name]: `#!/bin/sh\n${script}\n` }), name), 0o755);
  return bin;
}

const cannotStart = "echo 'bwrap: No permissions to create new namespace' >&2; exit 1";

const listens = 'echo "$1" | { IFS=:, read -r _ socket _; touch "$socket"; }; exec sleep 60';

describe.runIf(process.platform === "linux")("where no wall can be made", () => {
  test.each([
    ["is missing", { which: "" }, /sudo apt install bubblewrap socat/],
    [
      "cannot start",
      { bwrap: cannotStart, socat: listens, which: 'command -v "$1"' },
      /No permissions to create new namespace.*(?:sysctl|apparmor_parser|--security-opt)/,
    ],
  ])("if bubblewrap %s, nothing runs, and the refusal says what to do", (_, scripts, remedy) => {
    const { capture, refused, folder, json } = cli({ PATH: pathWith(scripts), THREADCASE_REPOS: repository() });
    capture(thread(report));
    const touch = `touch ${folder}/ran`;
    const refusal = { status: 3, code: "no_isolation", message: expect.stringMatching(remedy) };
    expect(refused("work", "T-1", "--agent", touch)).toMatchObject(refusal);
    expect(refused("run", "T-1", "--", touch)).toMatchObject({ status: 3, code: "no_isolation" });
    expect([existsSync(join(folder, "ran")), json("show", "T-1").evidence]).toEqual([false, []]);
  });

  test("`run.isolation: off` goes ahead, and every result says so", () => {
    const { capture, run, json, home } = cli({ PATH: pathWith({}), THREADCASE_REPOS: repository() });
    capture(thread(report));
    writeFiles(home, { "policy.yml": noWall });
    for (const args of [
      ["run", "T-1", "--", "touch", "ran"],
      ["work", "T-1", "--agent", ":"],
      ["show", "T-1"],
    ])
      expect(run(args).stdout, args[0]).toContain("not isolated");
    expect(json("show", "T-1")).toMatchObject({ evidence: [{ isolated: false }], shifts: [{ isolated: false }] });
  });
});
