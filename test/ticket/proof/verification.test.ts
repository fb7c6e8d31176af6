import { expect, test } from "vitest";
import { relabel } from "../../../src/ticket/claims/claims.ts";
import { backingOf, isProven, reportable } from "../../../src/ticket/proof/current-verification.ts";
import { findingGaps, markClientConfirmed, markReleased } from "../../../src/ticket/proof/verification.ts";
import { reopen } from "../../../src/ticket/workflow/closing.ts";
import {
  accept,
  agent,
  blocked,
  causeKnown,
  claim,
  closed,
  commit,
  configured,
  confirm,
  diagnosed,
  edit,
  eventsOf,
  evidence,
  fails,
  finding,
  fixed,
  forReview,
  given,
  having,
  log,
  message,
  onDevice,
  onOldCode,
  ownersWord,
  passes,
  person,
  proven,
  refusalOf,
  refute,
  reject,
  run,
  started,
  step,
  verified,
  verifier,
  withdrawn,
} from "../../support/ledger.ts";

const as = (outcome, change = {}, by = agent) => verified({ outcome, ...change }, by);
const decided = [claim("decision"), ownersWord, confirm("C4", "E1")];
const tried = evidence("reproduction", { type: "word" }, person, "Safari");
const released = step(markReleased, "2.1", person);
const clientSaid = (word = "It works") => step(markClientConfirmed, word, person);
const refused = (_, story, gaps) => expect(refusalOf(story)).toBe(gaps);

test.each(["dependency", "configuration", "workaround", "already_fixed"])("%s needs a cause that is a fact", (name) => {
  expect(refusalOf(as(name))).toBe("confirmed_cause");
  expect(refusalOf(log, refute("C2", "E1"), as(name, { cause: "C2" }))).toBe("confirmed_cause C2");
  expect(given(causeKnown, as(name)).status).toBe("draft_ready");
});

test.each(["symptom", "expected", "repro", "question"])("a confirmed %s is no cause", (kind) => {
  expect(refusalOf(claim(kind), log, confirm("C4", "E1"), as("dependency", { cause: "C4" }))).toBe(
    "confirmed_cause C4",
  );
});

const byCommit = [claim("note"), commit, confirm("C4", "E1")];

test.each([
  ["a commit alone is no cause, under any label", [byCommit, as("dependency", { cause: "C4" })], "confirmed_cause C4"],
  ["a commit and a log are", [byCommit, log, confirm("C4", "E2"), as("dependency", { cause: "C4" })], ""],
  ["it names what is untested", [proven, verified({ untested: [] })], "untested"],
  ["a remedy for review needs no failure", [causeKnown, as("dependency", { forReview: true })], ""],
  ["a blocked ticket returns first", [proven, blocked(), verified()], "return_first implementing"],
  ["a fix is not explained by a guess", [proven, verified({ explanation: "Cache" })], "confirmed_cause C2"],
  ["nor by a named guess", [proven, verified({ explanation: "Cache", cause: "C3" })], "confirmed_cause C3"],
  ["nor by nothing", [verified({ explanation: "Cache" })], "failing_before, passing_after, confirmed_cause"],
  ["a fact explains it", [proven, confirm("C2", "E1"), verified({ explanation: "Cache" })], ""],
  ["a decision that its owner confirmed holds", [decided, as("owner_decision")], ""],
  ["there must be a decision", [as("owner_decision")], "owner_confirmation"],
  ["an open decision is none", [claim("decision"), as("owner_decision", { cause: "C4" })], "owner_confirmation C4"],
  ["another fact is no decision", [causeKnown, as("owner_decision", { cause: "C2" })], "owner_confirmation C2"],
  ["an agent's remedy cannot say fixed", [causeKnown, as("dependency", { remedy: "It is fixed." })], "unproven_fix"],
  ["nor can its explanation", [causeKnown, as("dependency", { explanation: "It is fixed." })], "unproven_fix"],
  ["a person's can", [causeKnown, as("dependency", { remedy: "It is fixed." }, person)], ""],
  ["with proof, an agent's can", [proven, verified({ remedy: "It is fixed." })], ""],
])("a verification: %s", refused);

test.each([
  ["a try with its environment", [tried], ""],
  ["a test that passed", [passes], ""],
  ["one good try among others", [log, tried], "", ["E1", "E2"]],
  ["a try that confirms something else", [tried, confirm("C2", "E1")], ""],
  ["a try that refutes the symptom", [tried, refute("C1", "E1")], ""],
  ["a try, where a log confirms the symptom", [tried, log, confirm("C1", "E2")], ""],
  ["no try", [], "attempt"],
  ["a try with no environment", [run(0, { environment: null })], "attempt"],
  ["a log", [run(0, { kind: "log" })], "attempt", ["E1"]],
  ["a log that is named in place of a try", [log, tried], "attempt", ["E1"]],
  ["a withdrawn try", [tried, withdrawn("E1")], "attempt"],
  ["a test that failed", [fails], "attempt"],
  ["a try that confirms the symptom", [tried, log, confirm("C1", "E1", "E2")], "attempt"],
])("not_reproduced, on %s", (_, story, gaps, attempts = []) => {
  expect(refusalOf(story, as("not_reproduced", { attempts, explanation: "We tried" }))).toBe(gaps);
});

test.each([
  ["a change to the code", [fails, edit("old", "new"), passes], ""],
  ["a run on the old code", [fails, edit("fix", "new"), passes], ""],
  ["a failure on the old code", [fails, edit("fix"), passes, onOldCode(0)], ""],
  ["no failure at all", [edit("fix"), passes], "failing_before"],
  ["no stale pass", [fails, edit("fix"), passes, edit("more")], "current_tree E2"],
  ["no flaky test", [run(1, { wrote: true }), passes], "steady_result E2"],
])("a person's review can stand in for %s", (_, story, gaps) => {
  expect(refusalOf(started, story, verified({ forReview: true }))).toBe(gaps);
});

const twoFacts = [causeKnown, confirm("C3", "E1")];
const secondDecision = [claim("decision"), confirm("C5", "E1"), claim("decision"), confirm("C6", "E1")];

test.each([
  ["the only confirmed hypothesis", [causeKnown, confirm("C1", "E1")], "dependency", { cause: "C2" }],
  ["the leading one of several", [twoFacts, diagnosed({ leading: "C3", rivals: ["C2"] })], "fixed", { cause: "C3" }],
  ["none of several that do not lead", twoFacts, "dependency", { cause: null }],
  ["for a fix, none that does not lead", causeKnown, "fixed", { cause: null }],
  ["the latest decision", [decided, secondDecision], "owner_decision", { cause: "C6" }],
  ["no runs for a remedy", proven, "dependency", { before: null, after: null, attempts: [] }],
  ["only tries", [causeKnown, diagnosed(), tried, fails], "not_reproduced", { cause: null, attempts: ["E2"] }],
])("unasked, verify fills in %s", (_, story, outcome, filled) => {
  expect(finding(given(story), { outcome })).toMatchObject(filled);
});

const rejectedFix = [fixed, reject("V1")];
const rejectedCause = [configured, reject("V1")];

test.each([
  ["a rejected fix needs it", [rejectedFix, verified()], "new_evidence V1"],
  ["so does a reopened one", [fixed, closed(), step(reopen), verified()], "new_evidence V1"],
  ["a new pass is enough", [rejectedFix, passes, verified()], ""],
  ["news of the cause does not prove a fix", [rejectedFix, log, confirm("C2", "E3"), verified()], "new_evidence V1"],
  ["it must be cited", [rejectedCause, log, as("configuration")], "new_evidence V1"],
  ["news of the cause is enough for a remedy", [rejectedCause, log, confirm("C2", "E2"), as("configuration")], ""],
  ["a new try is enough", [tried, as("not_reproduced"), reject("V1"), tried, as("not_reproduced")], ""],
  ["an edit that was undone needs none", [fixed, edit("more"), edit("fix"), verified()], ""],
])("newer evidence: %s", refused);

const told = [released, clientSaid()];

test.each([
  ["the same fix in new words", [fixed, told, verified({ untested: ["Web"] })], true],
  ["another pass on the same files", [fixed, told, passes, verified()], true],
  ["the same pass, now with its cause", [fixed, told, confirm("C2", "E1"), verified()], true],
  ["the same cause in new words", [configured, told, as("configuration")], true],
  ["a later change", [fixed, told, edit("more"), passes, onOldCode(1), verified()], false],
  ["another outcome", [configured, told, as("dependency")], false],
  ["another cause", [configured, told, confirm("C3", "E1"), as("configuration", { cause: "C3" })], false],
])("the release and the client's word carry over, or not, to %s", (_, story, kept) => {
  const [first, second] = given(story).verifications;
  expect(first).toMatchObject({ voided: { reason: "replaced" }, release: { version: "2.1" } });
  const { release, clientWord } = kept ? first : { release: null, clientWord: null };
  expect(second).toMatchObject({ id: "V2", voided: null, release, clientWord });
});

test("an edit counts against a finding until the fix has left the worktree", () => {
  const ticket = given(proven, edit("more"));
  expect(findingGaps(ticket, finding(ticket))).toEqual([{ code: "current_tree", about: "E2" }]);
  expect(findingGaps(ticket, finding(ticket), true)).toEqual([]);
});

test.each([
  ["a release needs a verification", [released], "verification"],
  ["a release waits for the review", [forReview, released], "person_review V1"],
  ["so does the client's word", [forReview, clientSaid()], "person_review V1"],
  ["the report itself is not the client's word", [fixed, clientSaid(message("1.0"))], "clients_reply"],
  ["nor is our own post", [fixed, clientSaid(message("2.0", { own: true }))], "clients_reply"],
  ["nor is a deleted reply", [fixed, clientSaid(message("2.0", { deleted: true }))], "clients_reply"],
])("%s", refused);

test("a release ends the wait for a release, and no other", () => {
  const after = (waitingOn) => given(fixed, having({ waitingOn }), released).waitingOn;
  expect([after("release"), after("client")]).toEqual([null, "client"]);
});

test.each([
  ["It works", { summary: "It works", origin: { type: "word" } }],
  [message("2.0", { text: "Works\nnow" }), { summary: "Works now", origin: { type: "message", ts: "2.0" } }],
])("the client's word becomes evidence: %j", (word, cited) => {
  expect(given(fixed, clientSaid(word)).evidence.at(-1)).toMatchObject({ kind: "reproduction", ...cited });
});

test.each([
  ["nothing verified", [proven], false, false],
  ["a fix", fixed, true, true],
  ["a fix that was voided", rejectedFix, false, false],
  ["a fix that awaits review", forReview, false, false],
  ["a fix that only a verifier accepted", [forReview, accept("V1", verifier)], false, false],
  ["a fix whose cause a person accepted", [forReview, confirm("C2", "E1"), accept("C2")], false, false],
  ["a fix that a person accepted", [forReview, accept("V1", verifier), accept("V1")], true, true],
  ["a fix that is blocked", [fixed, blocked()], true, false],
  ["a fix that was closed as one", [fixed, closed()], true, true],
  ["a fix that was closed as a duplicate", [fixed, closed("duplicate")], true, false],
  ["a remedy that nobody tried", configured, false, true],
  ["a remedy that the client says works", [configured, clientSaid()], true, true],
  ["a workaround that works", [causeKnown, as("workaround"), clientSaid()], false, true],
  ["a remedy whose cause became a symptom", [configured, step(relabel, "C2", { kind: "symptom" })], false, false],
])("%s: proven and reportable", (_, story, shown, mayReport) => {
  const ticket = given(story);
  expect([isProven(ticket), reportable(ticket)?.id]).toEqual([shown, mayReport ? "V1" : undefined]);
});

test("a report rests on the verification and on all that it cites", () => {
  const ticket = given(proven, confirm("C2", "E1"), verified(), clientSaid());
  expect(backingOf(ticket.verifications[0])).toEqual(["V1", "C2", "E1", "E2", "E4"]);
});

test("each step is logged with the evidence that it rests on", () => {
  const again = eventsOf(fixed, confirm("C2", "E1"), verified());
  expect(again).toEqual(["verification.voided V1 replaced", "verification.recorded V2 fixed E1 E2"]);
  expect(eventsOf(fixed, released)).toEqual(["fix.released V1 2.1"]);
  expect(eventsOf(fixed, clientSaid())).toContain("client.confirmed V1 E4");
});

test("seeing the problem on a device is no failure to reproduce it", () => {
  const tried = (passed) =>
    refusalOf(onDevice(passed, "4.2"), verified({ outcome: "not_reproduced", attempts: ["E1"] }));
  expect([tried(false), tried(true)]).toEqual(["attempt", ""]);
});

test.each([
  ["not_reproduced", "unproven_fix"],
  ["workaround", "unproven_fix"],
  ["configuration", ""],
])("with a failure and then a pass, may an agent call %s fixed?", (outcome, refusal) => {
  const story = [causeKnown, started, fails, run(0, { ignored: "new" }), run(0, { ignored: "new" })];
  const pair = { outcome, before: "E2", after: "E3" };
  expect(refusalOf(story, verified({ ...pair, remedy: "It is fixed." }))).toBe(refusal);
  expect(isProven(given(story, verified(pair)))).toBe(refusal === "");
});
