import { expect, test } from "vitest";
import { connected } from "../support/mcp.ts";

test("lists, objects, booleans and numbers are read in the forms that clients send", async () => {
  const { call, onTicket, json } = await connected();
  await onTicket("run", { command: '["node", "-p", "process.argv.length", ""]', timeout: "30", oldCode: "false" });
  expect((await onTicket("run", { command: "true" })).evidence.exit_code).toBe(0);
  await onTicket("record", {
    claims: [{ text: '["text that looks like a list"]', hedged: "true", message: 1 }, '{"text": "null"}'],
    confirm: { claim: "C+1", evidence: "E1" },
    diagnosis: '{"leading": "A retry adds the fee", "rival": "[iOS] It is the app", "check": "Retry"}',
  });

  const { claims, evidence } = json("show", "T-1");
  expect(evidence[0].argv).toEqual(["node", "-p", "process.argv.length", ""]);
  expect(claims.slice(2)).toMatchObject([
    { text: '["text that looks like a list"]', hedged: true, state: "confirmed", source: { via: "thread" } },
    { text: "null" },
    { text: "A retry adds the fee" },
    { text: "[iOS] It is the app" },
  ]);
  expect((await call("search", { closed: "true" })).tickets).toEqual([]);
  expect((await call("search", { closed: "false" })).tickets).toHaveLength(1);
});

test("a blank optional field is left out, at any depth", async () => {
  const { call, onTicket } = await connected();
  expect((await call("search", { words: "", status: null, open: "", limit: null })).tickets).toHaveLength(1);
  const recorded = await onTicket("record", {
    claims: [{ text: "There are two fee rows", kind: null, from: "", hedged: "" }],
    evidence: '[{"file": "app.log", "commit": "", "confirms": null}]',
    labels: null,
    refute: "",
    diagnosis: null,
    move: "null",
  });
  expect(recorded).toMatchObject({ claims: [{ id: "C3", kind: "note", state: "open" }], evidence: [{ id: "E1" }] });
  expect((await onTicket("record", { next: "Retry", move: { status: "", reason: null } })).error).toBeUndefined();
});

test("what fits no rule is still refused, by its name", async () => {
  const { onTicket } = await connected();
  const { error } = await onTicket("record", {
    claims: [{ text: null, hedged: "maybe" }],
    move: "{oops",
    constructor: 1,
  });
  expect(error.message).toMatch(/claims\.0\.text.*claims\.0\.hedged.*move.*constructor/);
});
