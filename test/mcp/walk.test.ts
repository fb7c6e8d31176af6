import { expect, test } from "vitest";
import { writeFiles } from "../support/cli.ts";
import { connected } from "../support/mcp.ts";
import { fixed } from "../support/operations.ts";

test("an agent goes from capture to draft_ready, and every answer names the next step", async () => {
  const { onTicket, captured, json, events, refused } = await connected();
  const answers = [captured, await onTicket("show")];
  const step = async (name, input) => answers[answers.push(await onTicket(name, input)) - 1];

  const failing = await step("run", { command: ["node", "check.js"] });
  expect(failing.evidence).toMatchObject({ id: "E1", exit_code: 1 });
  expect(failing.text).toMatch(/^> Error: expected 9, got 18$/m);
  await step("record", {
    claims: [{ text: "A retry adds the fee again", kind: "hypothesis" }],
    confirm: [{ claim: "C+1", evidence: ["E1"] }],
    refute: [{ claim: "C2", evidence: ["E1"] }],
    diagnosis: { leading: "C+1", rival: ["C2"], check: "Retry without a voucher" },
  });
  writeFiles((await step("start")).worktree, fixed);
  await step("run", { command: ["node", "check.js"] });
  expect((await step("verify", { outcome: "fixed", untested: ["iOS"] })).status).toBe("draft_ready");
  expect((await step("draft")).draft.kind).toBe("report");

  for (const [at, { next, text }] of answers.entries())
    if (next !== answers[at - 1]?.next) expect(text).toContain(next);
  expect(json("show", "T-1").claims.map(({ state }) => state)).toEqual(["open", "refuted", "confirmed"]);
  expect(new Set(events("T-1").map(({ actor }) => actor))).toEqual(new Set(["agent:mcp"]));
  // The same agent, through its other door, is no second actor.
  expect(refused("review", "T-1", "V1", "--accept").missing[0].code).toBe("second_actor");
});
