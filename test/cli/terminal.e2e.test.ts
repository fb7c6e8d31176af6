import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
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

test.skipIf(!hasScript)("redact takes a pasted value, and then asks about the other tickets", async () => {
  const { capture, env, json } = cli();
  for (const start of [1_700_000_000, 1_600_000_000]) capture(thread(["The code word is zebra-crossing."], start));
  const terminal = spawn("script", ["-qec", `"${process.execPath}" "${binary}" redact T-1`, "/dev/null"], { env });
  terminal.stdout.on("data", (text) => {
    if (text.includes("Paste")) terminal.stdin.write("zebra-crossing\n\x04");
    if (text.includes("1 other ticket (T-2)")) terminal.stdin.write("y\n");
  });
  expect(await once(terminal, "close")).toEqual([0, null]);
  expect(json("show", "T-2").messages[0].text).toBe("The code word is [redacted].");
});
