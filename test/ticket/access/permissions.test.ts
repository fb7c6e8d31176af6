import { expect, test } from "vitest";
import {
  authorise,
  authoriseChannel,
  grants,
  isForPeople,
  isGranted,
  isPerson,
  isSameActor,
  isTimeFor,
} from "../../../src/ticket/access/permissions.ts";
import { doors, roles } from "../../../src/ticket/types/actor.ts";
import { statuses } from "../../../src/ticket/types/status.ts";

const actions = Object.keys(grants);
const words = (text) => text.match(/\S+/g) ?? [];
const sorted = (list) => list.toSorted();

const reviewing = "ticket.read ticket.review repo.run";
const working = `${reviewing} ticket.write reply.write thread.import repo.work code.reproduce code.edit
  tracker.prepare approval.request text.redact data.keep`;
const operating = `${working} thread.read evidence.vouch ticket.close ticket.erase agent.queue tracker.read tracker.submit`;

// For each role: what it may do at any door, and what only at one.
const may = {
  operator: { any: operating, cli: "agent.start data.replace policy.change worker.admit", slack: "slack.post" },
  owner: { slack: "decision.answer" },
  agent: { any: working, cli: "agent.start" },
  verifier: { any: reviewing },
  reader: { any: "ticket.read reply.write" },
  system: { any: "thread.read tracker.read data.keep" },
  stranger: {},
};

test.each(Object.keys(may))("the %s may do this and no more", (role) => {
  expect([roles, doors]).toEqual([Object.keys(may), ["slack", "cli", "mcp"]]);
  for (const door of doors) {
    const granted = actions.filter((action) => isGranted({ role, door }, action));
    expect(sorted(granted), door).toEqual(sorted(words(`${may[role].any ?? ""} ${may[role][door] ?? ""}`)));
  }
});

test.each(statuses)("what must wait while a ticket is %s", (status) => {
  const waiting = words("repo.push tracker.write production.change");
  if (!["implementing", "verifying", "draft_ready"].includes(status)) waiting.push("code.edit");
  if (status === "closed") waiting.push(...words("repo.work repo.run code.reproduce agent.queue approval.request"));
  expect(sorted(actions.filter((action) => !isTimeFor(action, status)))).toEqual(sorted(waiting));
});

function problemOf(attempt) {
  try {
    return attempt();
  } catch (error) {
    return error.problem ?? error;
  }
}

const agent = { role: "agent", door: "cli", id: "A" };
const onShift = { ...agent, id: "S1", ticket: "T-1" };
const heldBy = (holder, change = {}) => ({ id: "T-1", status: "implementing", holder: () => holder, ...change });
const [held, outside] = [{ code: "ticket_held", ticket: "T-1" }, { code: "outside_shift" }];
const reopenFirst = { code: "gate_unmet", ticket: "T-1", gaps: [{ code: "reopen_first", about: "" }] };

test.each([
  ["an agent works on a free ticket", agent, heldBy(undefined), undefined],
  ["and where no ticket is concerned", agent, undefined, undefined],
  ["not on a closed ticket", agent, heldBy(undefined, { status: "closed" }), reopenFirst],
  ["not on one that a shift holds", agent, heldBy("S1"), held],
  ["nor does a verifier", { ...agent, role: "verifier" }, heldBy("S1"), held],
  ["a person is never locked out", { ...agent, role: "operator" }, heldBy("S1"), undefined],
  ["a shift works on its own ticket", onShift, heldBy("S1"), undefined],
  ["not on another ticket", onShift, heldBy("S1", { id: "T-2" }), outside],
  ["not once it has lost its own", onShift, heldBy("S2"), outside],
])("%s", (_, actor, target, problem) => {
  expect(problemOf(() => authorise(actor, "repo.run", target))).toEqual(problem);
});

test("an agent reads a ticket that a shift holds, and a stranger reads none", () => {
  expect(problemOf(() => authorise(agent, "ticket.read", heldBy("S1")))).toBeUndefined();
  expect(problemOf(() => authorise({ ...agent, role: "stranger" }, "ticket.read")).code).toBe("not_permitted");
});

test("a shift may do nothing that can reach any ticket", () => {
  const barred = actions.filter((action) => problemOf(() => authorise(onShift, action))?.code === "outside_shift");
  expect(sorted(barred)).toEqual(["agent.start", "data.keep", "text.redact", "thread.import"]);
  expect(problemOf(() => authorise(agent, "thread.import"))).toBeUndefined();
});

test("an edit that comes too early is told to diagnose first", () => {
  const { gaps } = problemOf(() => authorise(agent, "code.edit", heldBy(undefined, { status: "triaging" })));
  expect(gaps).toEqual([{ code: "leading_hypothesis", about: "" }]);
});

test("an action is for people if no agent may do it", () => {
  expect(["ticket.close", "ticket.write"].map(isForPeople)).toEqual([true, false]);
});

test.each([
  ["operator:U1", true],
  ["owner:U9", true],
  ["verifier:B", false],
  ["agent:operator:U1", false],
])("%s is a person: %s", (name, expected) => expect(isPerson(name)).toBe(expected));

test.each([
  ["agent:A", "agent:B", true],
  ["operator:U1", "operator:U1", true],
  ["operator:U1", "operator:U2", false],
  ["agent:A", "verifier:A", false],
  ["verifier:A", "agent:A", false],
])("%s and %s are one actor: %s", (a, b, expected) => expect(isSameActor(a, b)).toBe(expected));

test.each([
  [[], undefined],
  [["C1", "C2"], undefined],
  [["C2"], { code: "channel_not_allowed", channel: "C1" }],
])("the channel C1, where the policy lists %j", (allowed, problem) => {
  expect(problemOf(() => authoriseChannel(allowed, "C1"))).toEqual(problem);
});
