import fc from "fast-check";
import { expect, test } from "vitest";
import { settingOf } from "../../src/operations/proof/control.ts";
import { chain } from "../../src/ticket/change.ts";
import { addEvidence, addWorktree, noteTrees } from "../../src/ticket/claims/evidence.ts";
import { statuses } from "../../src/ticket/types/status.ts";
import { claimKinds } from "../../src/ticket/types/ticket.ts";
import { cases } from "../support/depth.ts";
import { actors, oneTicket, report } from "../support/operations.ts";

const id = (letter: string, most: number) => fc.integer({ min: 1, max: most }).map((number) => `${letter}${number}`);
const [claim, evidence] = [id("C", 4), id("E", 5)];
const call = (weight: number, name: string, fields = {}) => ({
  weight,
  arbitrary: fc.record({
    name: fc.constant(name),
    by: fc.constantFrom("agent", "agent", "person", "colleague"),
    input: fc.record(fields),
  }),
});
const just = fc.constant;
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const steps = fc.array(
  fc.oneof(
    call(8, "pretend run", {
      command: fc.constantFrom("test", "test", "test", "lint"),
      luck: fc.constantFrom(...Array(8).fill(undefined), 0, 1, 127),
    }),
    call(4, "pretend run", { command: just("test"), oldCode: just(true) }),
    call(3, "pretend edit", { code: fc.constantFrom("fix", "fix", "fix", "other", "old") }),
    call(6, "verify", { outcome: just("fixed"), untested: fc.constantFrom(["iOS"], ["iOS"], ["iOS"], []) }),
    call(2, "verify", {
      outcome: fc.constantFrom("fixed", "configuration", "not_reproduced"),
      before: maybe(evidence),
      after: maybe(evidence),
      cause: maybe(claim),
      untested: just(["iOS"]),
    }),
    call(3, "move", { status: fc.constantFrom(...statuses), reason: just("Because") }),
    call(2, "confirm", { claim, evidence: fc.array(evidence, { maxLength: 2 }) }),
    call(1, "refute", { claim, evidence: fc.array(evidence, { maxLength: 1 }) }),
    call(2, "withdraw", { evidence, reason: just("Wrong") }),
    call(1, "claim add", { text: just("It is the cache"), kind: fc.constantFrom(...claimKinds) }),
    call(1, "claim label", { claim, kind: fc.constantFrom(...claimKinds) }),
    call(1, "claim supersede", { claim, by: claim }),
    call(1, "evidence add", { text: just("Seen") }),
    call(1, "attest", {
      result: fc.constantFrom("fail", "pass"),
      text: just("Seen"),
      device: just("Pixel"),
      build: fc.constantFrom("1", "2"),
    }),
    call(1, "review", { subject: fc.oneof(claim, id("V", 2)), reject: just("No") }),
    call(2, "draft", { text: maybe(just("It is fixed.")) }),
    call(1, "close", { as: maybe(fc.constantFrom("fixed", "answered")) }),
    call(1, "reopen"),
    call(2, "undo", { claim: maybe(claim) }),
  ),
  { minLength: 25, maxLength: 50 },
);

/** The promises, written out again here without the product's own helpers. */
function expectPromises(ticket, code: string) {
  const byId = (name) => ticket.evidence.find((each) => each.id === name);
  const exit = ({ origin }) => (origin.type === "run" ? origin.exitCode : Number(!origin.passed));

  for (const fact of ticket.claims.filter(({ state }) => state === "confirmed")) {
    const links = fact.links.filter(
      (link) => link.stance === "confirms" && !link.rejected && byId(link.evidence).state === "valid",
    );
    expect(links.length, "P3: a fact has evidence and a date").toBeGreaterThan(0);
    expect(Date.parse(links[0].time)).not.toBeNaN();
    expect(fact.kind, "P3: no owner spoke, so no decision is a fact").not.toBe("decision");
  }

  const standing = ticket.verifications.filter(({ voided }) => voided === null);
  expect(standing.length).toBeLessThan(2);
  if (ticket.status === "draft_ready" || ticket.closure?.as === "fixed") expect(standing).toHaveLength(1);
  if (ticket.closure !== null) expect(ticket.closure.actor).toMatch(/^operator:/);
  if (ticket.closure?.as === "fixed") expect(standing[0].outcome).toBe("fixed");
  for (const { before, after, untested } of standing.filter(({ outcome }) => outcome === "fixed")) {
    expect([byId(before).state, exit(byId(before)), byId(after).state, exit(byId(after))], "P5").toEqual([
      "valid",
      1,
      "valid",
      0,
    ]);
    expect(byId(before).origin.argv).toEqual(byId(after).origin.argv);
    expect(untested).not.toEqual([]);
    if (ticket.status !== "closed") expect(byId(after).origin.left.repo, "P5: the pass is of today's tree").toBe(code);
    if (byId(after).origin.type === "device") expect(byId(after).actor).toMatch(/^operator:/);
  }
  for (const { state, revisions } of ticket.drafts) {
    const { text, author } = revisions.at(-1);
    const saysFixed = text.includes("made a fix") || (text === "It is fixed." && author.startsWith("agent"));
    if (state === "open" && saysFixed)
      expect(standing[0]?.after, "P5: no open draft says fixed without proof").toBeTruthy();
  }
}

/** P4: nothing disappears or is reworded, and each thing that differs has an event that names it. */
function expectEvents(before, after, events, actor) {
  const subjects = events.map(({ subject }) => subject);
  for (const list of ["claims", "evidence", "verifications", "drafts"]) {
    expect(after[list].length).toBeGreaterThanOrEqual(before[list].length);
    for (const [at, item] of after[list].entries()) {
      if (JSON.stringify(item) !== JSON.stringify(before[list][at])) expect(subjects).toContain(item.id);
      if (before[list][at]?.text) expect(item.text).toBe(before[list][at].text);
    }
  }
  const moves = events.filter(({ type }) => type === "status.changed");
  expect(moves.at(-1)?.subject ?? before.status).toBe(after.status);
  if (JSON.stringify(before) !== JSON.stringify(after))
    expect(events.filter(({ type }) => type !== "action.refused")).not.toEqual([]);
  for (const event of events) expect(event).toMatchObject({ actor: `${actor.role}:${actor.id}`, trigger: "test" });
}

test("random operations by random actors hold P3, P4 and P5 after every step", async () => {
  const d = await oneTicket();
  const reached = { fixed: 0, facts: 0, voided: 0 };
  let tickets = 1;

  const holds = fc.asyncProperty(steps, async (sequence) => {
    const name = `T-${++tickets}`;
    await d.capture(report, 1_700_000_000 + tickets * 100);
    const apply = (by, rule) => d.app.store.change(name, d.app.context(actors[by], "test").call, rule);
    // Runs and edits are made up, because git would take minutes here. Tests on real repositories cover those.
    let code = "old";
    const pretend = {
      "pretend edit"(by, input) {
        code = input.code;
        return apply(by, (ticket) => noteTrees(ticket, { repo: { tree: code } }));
      },
      async "pretend run"(by, { command, luck, oldCode }) {
        const setting = await settingOf(d.app, d.ticket(name));
        const trees = { repo: { code, tests: "same", base: { code: "old", tests: "same" } } };
        const ending = {
          ending: "exit",
          exitCode: luck ?? Number(oldCode || code !== "fix"),
          durationMs: 1,
          wrote: false,
        };
        const origin = {
          type: "run",
          argv: [command],
          repo: "repo",
          folder: "",
          ...(oldCode
            ? { place: "old_code", control: { passesWithChange: code === "fix", setting } }
            : { place: "worktree" }),
          commit: "0",
          trees,
          left: { repo: code },
          ...ending,
        };
        return apply(by, (ticket, stamp) =>
          addEvidence(ticket, { kind: "test", summary: "", origin, environment: "here" }, stamp),
        );
      },
    };
    await apply("agent", (ticket) =>
      chain(ticket, (next) =>
        addWorktree(next, {
          repo: "repo",
          path: "/nonexistent",
          branch: "b",
          trunk: null,
          base: "0",
          baseTree: "old",
          tree: "old",
          written: {},
          setUp: true,
        }),
      ),
    );
    await d.agent("diagnose", { ticket: name, leading: "A retry", rival: ["C2"], check: "Retry" });

    for (const { name: operation, by, input } of sequence) {
      const [before, logged] = [d.ticket(name), d.events(name).length];
      await (pretend[operation]?.(by, input) ?? d[by](operation, { ticket: name, ...input }));
      const after = d.ticket(name);
      expectPromises(after, code);
      expectEvents(before, after, d.events(name).slice(logged), actors[by]);
    }
    const { verifications, claims } = d.ticket(name);
    reached.fixed += verifications.filter(({ outcome }) => outcome === "fixed").length;
    reached.voided += verifications.filter(({ voided }) => voided !== null && voided.reason !== "replaced").length;
    reached.facts += claims.filter(({ state }) => state === "confirmed").length;
  });
  await fc.assert(holds, { seed: 20_260_312, numRuns: cases(150) });
  // The sequences must get far enough for the promises to be at stake.
  expect(Math.min(...Object.values(reached)), JSON.stringify(reached)).toBeGreaterThanOrEqual(cases(11));
});
