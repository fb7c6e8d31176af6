import { expect, test } from "vitest";
import { cli, thread, writeFiles } from "../support/cli.ts";
import { allowRuns } from "../support/home.ts";
import { fixed, report, repository } from "../support/operations.ts";

test("the contract's commands, each spelled out, with a move to every status", () => {
  const repo = repository();
  const { json, capture, refused, home } = cli({ THREADCASE_REPOS: repo });
  capture(thread(report));
  allowRuns(home);
  const refusal = refused("move", "T-1", "implementing");
  expect([refusal.status, refusal.missing[0]]).toEqual([
    3,
    { code: "next_step", message: "A next step.", command: "threadcase next T-1 TEXT" },
  ]);

  const { claim } = json("claim", "add", "T-1", "A retry adds the fee", "--kind", "hypothesis");
  json("next", "T-1", "Retry a payment");
  json("move", "T-1", "investigating");
  json("diagnose", "T-1", claim.id, "--rival", "C2", "--check", "Retry without a voucher");
  json("move", "T-1", "ready_to_change");
  const { worktree } = json("start", "T-1", "--repo", repo);
  json("move", "T-1", "implementing");
  expect(json("run", "T-1", "--", "node", "check.js", "--json").evidence).toMatchObject({ id: "E1", exit_code: 1 });
  writeFiles(worktree, fixed);
  json("run", "T-1", "--", "node", "check.js", "--json");
  json("confirm", "T-1", claim.id, "--evidence", "E1");
  json("move", "T-1", "verifying");
  json("verify", "T-1", "--outcome", "fixed", "--before", "E1", "--after", "E2", "--untested", "iOS");
  expect(json("move", "T-1", "draft_ready").next).toContain("threadcase draft T-1");
  expect(json("draft", "T-1", "--text", "It is fixed, not released yet.").draft.kind).toBe("report");
  json("withdraw", "T-1", "E1", "--reason", "Wrong database");
  expect(json("show", "T-1")).toMatchObject({
    status: "verifying",
    drafts: [{ state: "stale" }],
    evidence: [{ state: "withdrawn" }, { basis: "observed" }, { place: "old_code", reverted: ["fee.js"] }],
  });
});
