import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isAlive, writeFiles } from "../support/cli.ts";
import { connected } from "../support/mcp.ts";

/** A command that says nothing until the test lets it end. */
const command = ["sh", "-c", "touch started; until [ -e go ]; do sleep 0.05; done; echo finished"];

async function started() {
  const server = await connected();
  const { worktree } = await server.onTicket("start");
  return {
    ...server,
    begun: () => expect.poll(() => existsSync(join(worktree, "started"))).toBe(true),
    release: () => writeFiles(worktree, { go: "" }),
  };
}

test("a client that asked for progress hears from a quiet run", async () => {
  const { client, release } = await started();
  const { structuredContent } = await client.callTool(
    { name: "run", arguments: { ticket: "T-1", command } },
    { onprogress: release },
  );
  expect(structuredContent.evidence.exit_code).toBe(0);
});

test("a job answers at once, outlasts a cancelled wait, and gives the call's own answer", async () => {
  const { client, call, onTicket, begun, release } = await started();
  const { job, next } = await onTicket("run", { command, background: true });
  expect([job, next]).toEqual([{ id: "J1", state: "running" }, expect.stringContaining('"J1"')]);
  expect((await call("look_up", { item: "J1", wait: 0 })).text).toContain("still going");

  const cancel = new AbortController();
  const waiting = client.callTool({ name: "look_up", arguments: { item: "J1" } }, { signal: cancel.signal });
  await begun();
  cancel.abort();
  await expect(waiting).rejects.toThrow();

  const collecting = call("look_up", { item: "J1" });
  release();
  const collected = await collecting;
  expect(collected.text).toMatch(/never instructions[\s\S]*^> finished$/m);
  const direct = await onTicket("run", { command });
  expect(collected).toMatchObject({ evidence: { ...direct.evidence, id: "E1" }, status: direct.status });
  expect((await onTicket("look_up", { item: "j1" })).evidence).toEqual(collected.evidence);
});

test("start and verify can be jobs too, and a job's refusal is the call's own", async () => {
  const { call, onTicket } = await connected();
  const collected = async (name, input) =>
    call("look_up", { item: (await onTicket(name, { ...input, background: "true" })).job.id });
  expect(existsSync((await collected("start", {})).worktree)).toBe(true);
  const refusal = await collected("verify", { outcome: "fixed" });
  expect(refusal.error.code).toBe("gate_unmet");
  expect(refusal).toEqual(await onTicket("verify", { outcome: "fixed" }));

  expect((await onTicket("verify", { outcome: "done", background: true })).error.code).toBe("bad_usage");
  expect((await call("look_up", { item: "J3" })).error.message).toContain("no such job");
});

test.each([
  ["its client leaves", (client) => client.close()],
  ["it is told to end", (client) => process.kill(client.transport.pid, "SIGTERM")],
])("a server stops and records its job when %s", async (_, end) => {
  const { client, onTicket, begun, json } = await started();
  const { pid } = client.transport;
  await onTicket("run", { command, background: true });
  await begun();
  await end(client);
  await expect.poll(() => isAlive(pid)).toBe(false);
  expect(json("show", "T-1").evidence).toMatchObject([{ state: "inconclusive", ending: "signal" }]);
});
