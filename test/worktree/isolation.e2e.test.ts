import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratch, writeFiles } from "../support/cli.ts";
import { implementing, oneTicket, repository } from "../support/operations.ts";
import { hasBubblewrap } from "../support/optional.ts";

const sh = (script: string) => ["sh", "-c", script];

describe.skipIf(!hasBubblewrap)("with bubblewrap", () => {
  test("a run cannot see the data folder, nor write outside its worktree, scratch and cache", async () => {
    const d = await implementing();
    const exit = async (script: string) => (await d.run(sh(script))).exit_code;

    expect(await d.run(sh(`test -z "$(ls -A ${d.home})"`))).toMatchObject({
      exit_code: 0,
      isolated: true,
      isolation: "files",
    });
    expect(await exit(`umount ${d.home}; cat ${d.home}/threadcase.db /proc/${process.pid}/environ`)).toBe(1);
    for (const path of [`${d.home}/x`, `${d.repo}/x`, `${d.repo}/.git/hooks/x`, "../x"]) {
      expect(await exit(`touch ${path}`), path).toBe(1);
    }
    expect(await exit("echo gitdir: elsewhere > .git")).not.toBe(0);
    expect(await exit('touch made /tmp/threadcase-scratch-probe "$XDG_CACHE_HOME/kept" && git status')).toBe(0);
    expect(existsSync(join(d.worktree, "made"))).toBe(true);
    expect(existsSync("/tmp/threadcase-scratch-probe")).toBe(false);
    expect(await exit('test -e "$XDG_CACHE_HOME/kept" -a ! -e "$TMPDIR/"threadcase-scratch-probe')).toBe(0);
    expect((await d.agent("run", { command: ["touch", `${d.repo}/x`] })).text).toMatch(
      /inconclusive.*, isolated\n.*run\.writable/,
    );
  });

  test("before there is a worktree, a run leaves the repository as it was", async () => {
    const repo = repository();
    const d = await oneTicket({ repos: [repo] });
    await d.agent("run", { command: sh("echo > fee.js") });
    expect(readFileSync(join(repo, "fee.js"), "utf8")).toContain("tries");
  });

  test("the policy can add a writable folder, and cut the network", async () => {
    const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const connect = ["node", "-e", `require("net").connect(${server.address().port}, "127.0.0.1")`];
    expect((await (await implementing()).run(connect)).exit_code).toBe(0);

    const shared = scratch();
    const d = await implementing(undefined, { policy: `run: { network: false, writable: [${shared}] }` });
    expect(await d.run(connect)).toMatchObject({ exit_code: 1, isolation: "files_and_network" });
    expect((await d.run(["touch", `${shared}/x`])).exit_code).toBe(0);
  });

  test("a crash is inconclusive, and not a failure that could stand as the before", async () => {
    const d = await implementing();
    expect(await d.run(sh("kill -SEGV $$"))).toMatchObject({ state: "inconclusive", ending: "signal" });
  });
});

test("where bubblewrap cannot start, a run says so, unless the policy depends on it", async () => {
  const bin = writeFiles(scratch(), { bwrap: "#!/bin/sh\nexit 1\n" });
  chmodSync(join(bin, "bwrap"), 0o755);
  const env = { PATH: `${bin}:${process.env.PATH}` };
  const { evidence, text } = await (await implementing(undefined, { env })).agent("run", { command: ["true"] });
  expect([evidence.isolated, text]).toEqual([false, expect.stringContaining("not isolated")]);

  for (const policy of ["run: { network: false }", "run: { isolation: required }"]) {
    const d = await implementing(undefined, { env, policy });
    expect(await d.agent("run", { command: ["touch", "ran"] })).toEqual({ refused: "no_isolation" });
    expect(existsSync(join(d.worktree, "ran"))).toBe(false);
  }
});
