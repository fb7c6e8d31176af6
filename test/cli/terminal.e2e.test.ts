import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { binary, cli, thread } from "../support/cli.ts";
import { hasScript } from "../support/optional.ts";

test.skipIf(!hasScript).each([
  ["a person who confirms closes a simple question in one command", {}, "y", 0, "closed"],
  ["a person who declines changes nothing", {}, "n", 3, "captured"],
  ["a person in the terminal of an IDE with Claude Code is a person", { CLAUDECODE: "1" }, "y", 0, "closed"],
  ["an agent with a terminal is still an agent", { CLAUDE_CODE_CHILD_SESSION: "1" }, "y", 3, "captured"],
  ["so is an older Claude Code", { CLAUDECODE: "1", CLAUDE_CODE_ENTRYPOINT: "cli" }, "y", 3, "captured"],
])("%s", (_, extra, answer, exit, status) => {
  const threadcase = cli(extra);
  threadcase.capture(thread(["Can we add a second admin?"]));
  const command = `"${process.execPath}" "${binary}" close T-1 answered`;
  expect(
    spawnSync("script", ["-qec", command, "/dev/null"], { env: threadcase.env, input: `${answer}\n` }).status,
  ).toBe(exit);
  expect(threadcase.json("show", "T-1").status).toBe(status);
});
