import { expect, test } from "vitest";
import { operationsIn, operationsNamed } from "../../../src/operations/core/catalogue.ts";
import { authorised, performOn } from "../../../src/operations/core/operation.ts";
import { work } from "../../../src/runner/work.ts";
import { actionOfCommand } from "../../../src/ticket/access/forbidden-commands.ts";
import { grants } from "../../../src/ticket/access/permissions.ts";
import { doors, roles } from "../../../src/ticket/types/actor.ts";
import { cli, thread } from "../../support/cli.ts";
import { actors, implementing, oneTicket, openDoor, report } from "../../support/operations.ts";

// The table once more, written out by hand. `*` is any door.
const expected = {
  "ticket.read": "operator* agent* verifier* reader*",
  "reply.write": "operator* agent* reader*",
  "ticket.write": "operator* agent*",
  "ticket.review": "operator* agent* verifier*",
  "thread.import": "operator* agent*",
  "thread.read": "operator* system*",
  "repo.work": "operator* agent*",
  "repo.run": "operator* agent* verifier*",
  "code.reproduce": "operator* agent*",
  "code.edit": "operator* agent*",
  "agent.start": "operator@cli agent@cli",
  "agent.queue": "operator*",
  "tracker.prepare": "operator* agent*",
  "repo.push": "",
  "tracker.read": "operator* system*",
  "tracker.submit": "operator*",
  "tracker.write": "",
  "approval.request": "operator* agent*",
  "production.change": "",
  "decision.answer": "owner@slack",
  "evidence.vouch": "operator*",
  "ticket.close": "operator*",
  "text.redact": "operator* agent*",
  "ticket.erase": "operator*",
  "data.keep": "operator* agent* system*",
  "data.replace": "operator@cli",
  "policy.change": "operator@cli",
  "worker.admit": "operator@cli",
  "slack.post": "operator@slack",
};
const everyone = roles.flatMap((role) => doors.map((door) => ({ role, door, id: "X" })));
const may = ({ role, door }, action: string) =>
  expected[action].split(" ").some((who) => [`${role}*`, `${role}@${door}`].includes(who));
const codeOf = (attempt: Promise<unknown>) =>
  attempt.then(
    () => "allowed",
    (error) => error.problem.code,
  );

test("every action, for every actor at every door, goes as the table says, and each refusal is an event", async () => {
  const d = await implementing();
  expect(Object.keys(grants).sort()).toEqual(Object.keys(expected).sort());
  for (const action of Object.keys(expected)) {
    for (const actor of everyone) {
      const logged = d.events().length;
      const code = await codeOf(authorised(d.app.context(actor, "test", openDoor), action, "T-1", () => undefined));
      const allowed = may(actor, action);
      expect(code, `${action} by ${actor.role} at ${actor.door}`).toBe(allowed ? "allowed" : "not_permitted");
      expect(d.events().slice(logged)).toMatchObject(allowed ? [] : [{ type: "action.refused", subject: action }]);
    }
  }
});

test("every operation refuses everyone whom the table leaves out, before it does anything", async () => {
  const d = await implementing();
  for (const operation of [...(await operationsIn()), work]) {
    const spy = { ...operation, input: { safeParse: () => ({ data: { ticket: "T-1" } }) }, handle: () => "ran" };
    for (const actor of everyone) {
      const code = await codeOf(performOn(spy, d.app.context(actor, "test", openDoor), {}));
      expect(code, `${operation.name} by ${actor.role} at ${actor.door}`).toBe(
        may(actor, operation.action) ? "allowed" : "not_permitted",
      );
    }
  }
});

test("only a person's operations ask for a person", async () => {
  const forPeople = (await operationsIn()).filter(({ action }) => !expected[action].includes("agent"));
  expect(
    forPeople
      .map(({ name }) => name)
      .sort()
      .join(" "),
  ).toBe("attest client-said close dismiss erase follow owner-said released reopen replied stop submit undo");
});

test("the status counts: code is edited from implementing, and nothing runs on a closed ticket", async () => {
  const d = await oneTicket();
  const allowedNow = async (status: string) =>
    (await d.agent("policy", { status })).actions.map(({ action }) => action);
  expect(await allowedNow("investigating")).not.toContain("code.edit");
  expect(await allowedNow("implementing")).toContain("code.edit");
  await d.person("close", { as: "answered" });
  for (const [name, input] of [
    ["run", { command: ["true"] }],
    ["start", {}],
    ["request", { what: "deploy" }],
  ])
    expect(await d.person(name, input)).toEqual({ refused: ["reopen_first"] });
});

test.each([
  ["git push origin main", "repo.push"],
  ["git -C api push", "repo.push"],
  ["sh -c npm test && gh pr create --fill", "tracker.write"],
  ["npm run deploy", "production.change"],
  ["kubectl -n shop apply -f x.yml", "production.change"],
  ["bash scripts/deploy.sh", "production.change"],
  ["./deploy.sh prod", "production.change"],
  ["curl -d text=hi http://127.0.0.1:1/api/chat.postMessage", "slack.post"],
  ["git log --grep push", "repo.run"],
  ["git --no-pager stash push", "repo.run"],
  ["grep -E (git push|x) a.js", "repo.run"],
  ["sh -c grep 'x; git push' a.js", "repo.run"],
  ["npm test -- deploy", "repo.run"],
  ["npm run deploy-check", "repo.run"],
  ["cat deploy.sh", "repo.run"],
  ["grep -r chat.postMessage src", "repo.run"],
])("%s is %s", (line, action) => {
  expect(actionOfCommand(line.startsWith("sh -c") ? ["sh", "-c", line.slice(6)] : line.split(" "))).toBe(action);
});

test("a deploy is refused, and becomes an owner's decision only with its rollback plan", async () => {
  const d = await implementing(undefined, { env: { THREADCASE_OWNERS: "U0OWNER" } });
  expect(await d.person("run", { command: ["npm", "run", "deploy"] })).toEqual({ refused: "not_permitted" });
  const plan = { what: "deploy", change: "Deploy 4.2.1", check: "One fee" };
  expect(await d.agent("request", plan)).toEqual({ refused: ["rollback_plan"] });

  await d.agent("request", { ...plan, rollback: "Deploy 4.2.0 again" });
  expect(d.ticket().hold).toMatchObject({
    owner: "U0OWNER",
    question: expect.stringContaining("Rollback: Deploy 4.2.0 again"),
  });
  expect(await d.agent("move", { status: "implementing" })).toEqual({ refused: ["owner_answer"] });
  expect(d.ticket().evidence).toEqual([]);
});

test("the command line prints the table, and answers a guessed send with a refusal on record", () => {
  const { run, capture, refused, events } = cli();
  capture(thread(report));
  expect(run(["policy"]).stdout).toMatch(/^code\.edit .* operator, agent +implementing, verifying, draft_ready$/m);
  expect(refused("send", "T-1", "--yes")).toMatchObject({
    status: 3,
    message: expect.stringContaining("/ticket send"),
  });
  expect(events("T-1").at(-1)).toMatchObject({ type: "action.refused", subject: "slack.post" });
});

test("a door that says nothing confirms nothing, shows no ticket in Slack, and names no file", async () => {
  const d = await oneTicket();
  const through = async (actor, name, input) =>
    codeOf(performOn((await operationsNamed(name))[0], d.app.context(actor, "test"), input));
  expect(await through(actors.person, "close", { ticket: "T-1", as: "answered" })).toBe("not_confirmed");
  expect(await through(actors.colleague, "show", { ticket: "T-1" })).toBe("ticket_not_found");
  expect(await through(actors.agent, "capture", { source: "package.json" })).toBe("bad_usage");
});
