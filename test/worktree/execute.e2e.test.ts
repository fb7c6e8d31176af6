import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../support/cli.ts";
import { hasBubblewrap } from "../support/optional.ts";

// In a process namespace of its own, where a failure can harm nothing.
test.skipIf(!hasBubblewrap)("a watchdog that was never told its mark kills no bystander", () => {
  const folder = writeFiles(scratch(), {
    "no-mark.ts": `import { execute } from ${JSON.stringify(resolve("src/worktree/runs/execute.ts"))};
      await execute("/", { argv: ["/bin/true"], env: {}, timeoutMs: 9000, echo() {}, mark: "" });`,
  });
  const line = `sleep 60 & "${process.execPath}" scripts/run-ts.mjs ${folder}/no-mark.ts && kill $! && echo spared`;
  const apart = ["--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "--new-session"];
  expect(spawnSync("bwrap", [...apart, "sh", "-c", line], { encoding: "utf8" }).stdout).toBe("spared\n");
});
