// Builds tickets in memory with the real rules. A step is a rule, and a story is a list of steps, nested or not.

import { addClaim, judge } from "../../src/ticket/claims/claims.ts";
import { addEvidence, addWorktree, noteTrees, treesOf, withdraw } from "../../src/ticket/claims/evidence.ts";
import { review } from "../../src/ticket/claims/reviews.ts";
import { completed, verify } from "../../src/ticket/proof/verification.ts";
import { blankTicket } from "../../src/ticket/thread/capture.ts";
import { close } from "../../src/ticket/workflow/closing.ts";
import { applyConsequences } from "../../src/ticket/workflow/consequences.ts";
import { diagnose, putOnHold } from "../../src/ticket/workflow/status.ts";

const nobody = { staff: [], operators: [] };
const time = "2026-03-12T10:00:00.000Z";
const stamp = (role, id) => ({ actor: { role, door: "slack", id }, trigger: "test", runId: "r", time });
export const [agent, person] = [stamp("agent", "A"), stamp("operator", "U1")];
export const [verifier, colleague] = [stamp("verifier", "B"), stamp("operator", "U2")];

export const step =
  (rule, ...inputs) =>
  (ticket) =>
    rule(ticket, ...inputs);
/** For what a capture would bring: the thread, its channel and its version. */
export const having = (fields) => (ticket) => ({ ticket: { ...ticket, ...fields }, events: [] });
export const message = (ts, change = {}) => ({
  ts,
  authorId: "U0RINA",
  author: "Rina",
  team: null,
  postedBy: "person",
  text: "Export fails",
  files: [],
  own: false,
  deleted: false,
  editedTs: null,
  pastedTime: null,
  firstVersion: 0,
  version: 0,
  ...change,
});
export const claim = (kind, text = kind) =>
  step(addClaim, { kind, hedged: false, text, source: { via: "thread", ts: "1.0" } }, agent);

/** Every story starts with a live thread, the symptom C1, and the hypotheses C2 and C3. */
export function given(...story) {
  const channelInfo = { external: false, archived: false };
  const blank = blankTicket(
    "T-1",
    { team: "T1", channel: "C0", rootTs: "1.0", live: true, channelInfo },
    nobody,
    agent,
  );
  const opening = [claim("symptom"), claim("hypothesis", "The cache"), claim("hypothesis", "The clock")];
  return [having({ messages: [message("1.0")] }), opening, story]
    .flat(Infinity)
    .reduce((ticket, rule) => applyConsequences(ticket, rule(ticket)).ticket, blank);
}

/** What the last step alone returns, before `applyConsequences` could cover for it. */
export function changeOf(...story) {
  const steps = story.flat(Infinity);
  return steps.at(-1)(given(steps.slice(0, -1)));
}

export const inWords = (gaps) => gaps.map(({ code, about }) => `${code} ${about}`.trim()).join(", ");

/** Why the last step is refused, or "" if it is not. A refusal of an earlier step fails the test. */
export function refusalOf(...story) {
  const steps = story.flat(Infinity);
  const ticket = given(steps.slice(0, -1));
  try {
    steps.at(-1)(ticket);
    return "";
  } catch (error) {
    if (error.problem === undefined) throw error;
    return error.problem.gaps ? inWords(error.problem.gaps) : error.problem.code;
  }
}

/** The events of the last step, each as its type, subject, result, evidence and detail. */
export const eventsOf = (...story) =>
  changeOf(story).events.map(({ type, subject, result, evidence = [], detail }) =>
    [type, subject, result, ...evidence, detail].filter((part) => part !== undefined).join(" "),
  );

export const evidence = (kind, origin, by = agent, environment = null) =>
  step(addEvidence, { kind, origin, summary: "Seen", environment }, by);
export const log = evidence("log", { type: "file", name: "app.log" });
export const commit = evidence("commit", { type: "commit" });
export const ownersWord = evidence("owner_confirmation", { type: "word" }, person);
export const withdrawn = (id, by = agent) => step(withdraw, id, "Wrong", by);
export const confirm = (id, ...ids) => step(judge, id, "confirms", ids, agent);
export const refute = (id, ...ids) => step(judge, id, "refutes", ids, agent);
export const accept = (id, by = person) => step(review, id, { accepted: true, note: null }, by);
export const reject = (id) => step(review, id, { accepted: false, note: "No" }, person);

// A tree's hash is made up as "code+tests", so that a run can tell what it ran on.
export const worktree = (repo = "app") => step(addWorktree, { repo, baseTree: "old+old", tree: "old+old" });
export const edit = (code, tests = "old", repo = "app") => step(noteTrees, { [repo]: { tree: `${code}+${tests}` } });

export const run =
  (exitCode, { kind = "test", environment = "Linux", ...change } = {}) =>
  (ticket) => {
    const left = treesOf(ticket);
    const parts = ([code, tests]) => ({ code, tests, base: { code: "old", tests: "old" } });
    const trees = Object.fromEntries(Object.entries(left).map(([repo, tree]) => [repo, parts(tree.split("+"))]));
    const command = { argv: ["test"], repo: "app", folder: "", place: "worktree", ignored: "same", wrote: false };
    const origin = { type: "run", ending: "exit", exitCode, trees, left, ...command, ...change };
    return evidence(kind, origin, agent, environment)(ticket);
  };
export const [fails, passes] = [run(1), run(0)];
export const onOldCode = (exitCode, change = {}) =>
  run(exitCode, { place: "old_code", control: { files: ["fee.js"], fileCount: 1, passesWithChange: true }, ...change });
export const onDevice =
  (passed, build, device = "Pixel") =>
  (ticket) =>
    evidence("reproduction", { type: "device", passed, build, device, left: treesOf(ticket) }, person, device)(ticket);

export function finding(ticket, change = {}) {
  const unsaid = { cause: null, before: null, after: null, attempts: [], explanation: null, remedy: null };
  return completed(ticket, { outcome: "fixed", untested: ["iOS"], forReview: false, ...unsaid, ...change });
}
export const verified =
  (change = {}, by = agent) =>
  (ticket) =>
    verify(ticket, finding(ticket, change), by);
export const diagnosed = (change = {}) =>
  step(diagnose, { leading: "C2", rivals: ["C3"], unrivalled: null, check: "Clear it", ...change });
export const blocked = (missing = "Logs") => step(putOnHold, { status: "blocked", missing }, agent);
export const askOwner = (change = {}, by = agent) =>
  step(putOnHold, { status: "needs_owner_decision", question: "Refund?", owner: "U9", ...change }, by);
export const closed = (as, reason = null, by = person) => step(close, { as, reason }, by);

export const started = [worktree(), diagnosed()];
/** E1 fails on the old code, and E2 passes on the fix. */
export const pair = [started, fails, edit("fix"), passes];
/** E3 is the control. */
export const proven = [pair, onOldCode(1)];
export const fixed = [proven, verified()];
export const forReview = [pair, verified({ forReview: true })];
/** E1 confirms C2. */
export const causeKnown = [log, confirm("C2", "E1")];
export const configured = [causeKnown, verified({ outcome: "configuration" })];
