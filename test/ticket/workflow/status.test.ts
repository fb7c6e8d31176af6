import { expect, test } from "vitest";
import { stages } from "../../../src/ticket/types/status.ts";
import { reopen } from "../../../src/ticket/workflow/closing.ts";
import { advance, advanceWork, fallBack, move, planNext } from "../../../src/ticket/workflow/status.ts";
import { undoClose } from "../../../src/ticket/workflow/undo.ts";
import {
  accept,
  agent,
  askOwner,
  blocked,
  changeOf,
  closed,
  configured,
  confirm,
  diagnosed,
  edit,
  eventsOf,
  fails,
  fixed,
  forReview,
  given,
  having,
  log,
  onOldCode,
  passes,
  person,
  proven,
  refusalOf,
  refute,
  started,
  step,
  verified,
  worktree,
} from "../../support/ledger.ts";

const to = (stage, reason = undefined) => step(move, stage, reason);
const planned = step(planNext, "Ask");
const answered = closed("answered");
const noDiagnosis = "leading_hypothesis, rival, deciding_check";
const refused = (_, story, gaps) => expect(refusalOf(story)).toBe(gaps);

test.each([
  ["triaging is open to all", [to("triaging")], ""],
  ["investigating needs a next step", [to("investigating")], "next_step"],
  ["ready_to_change needs a diagnosis", [planned, to("ready_to_change")], noDiagnosis],
  ["implementing needs a worktree", [diagnosed(), to("implementing")], "worktree"],
  ["verifying needs a changed tree", [started, to("verifying")], "changed_tree"],
  ["one changed tree of two is enough", [started, worktree("api"), edit("fix"), to("verifying")], ""],
  ["draft_ready needs a verification", [proven, to("draft_ready")], "verification"],
  ["and the review, if one was asked for", [forReview, to("draft_ready")], "person_review V1"],
  ["all is named at once", [to("draft_ready")], `next_step, ${noDiagnosis}, worktree, changed_tree, verification`],
  ["an outcome with no code change skips the gates for code", [configured, to("verifying")], ""],
  ["but cannot stop at one of them", [configured, to("ready_to_change")], noDiagnosis],
  ["a closed ticket is reopened first", [answered, to("triaging")], "reopen_first"],
  ["a blocked ticket returns to where it was", [planned, blocked(), to("investigating")], ""],
  ["and to nowhere else", [planned, blocked(), to("triaging")], "return_first investigating"],
  ["a question waits for its owner", [planned, askOwner(), to("investigating")], "owner_answer U9"],
])("move: %s", refused);

test.each([
  ["a refuted rival still counts", [log, refute("C3", "E1"), diagnosed()], ""],
  ["a refuted guess cannot lead", [log, refute("C2", "E1"), diagnosed()], "leading_hypothesis C2"],
  ["a symptom cannot lead", [diagnosed({ leading: "C1" })], "not_a_hypothesis C1"],
  ["a symptom is no rival", [diagnosed({ rivals: ["C1"] })], "not_a_hypothesis C1"],
  ["a guess is not its own rival", [diagnosed({ rivals: ["C2"] })], "rival C2"],
  ["a reason stands in for rivals", [diagnosed({ rivals: [], unrivalled: "The trace shows it" })], ""],
  ["it needs a check", [diagnosed({ check: "" })], "deciding_check C2"],
  ["the ticket must be open", [answered, diagnosed()], "reopen_first"],
  ["as it must for a next step", [answered, planned], "reopen_first"],
])("diagnose: %s", refused);

test.each([
  ["a block says what is missing", [blocked("")], "blocker"],
  ["a question needs its words and its owner", [askOwner({ question: "", owner: "" })], "question, owner"],
  ["a block can become a question", [blocked(), askOwner()], ""],
  ["a person can ask another owner", [askOwner(), askOwner({ owner: "U8" }, person)], ""],
  ["an agent cannot", [askOwner(), askOwner({ owner: "U8" })], "owner_answer U9"],
  ["nobody drops the question", [askOwner(), askOwner({ status: "blocked", missing: "x" }, person)], "owner_answer U9"],
  ["a closed ticket is reopened first", [answered, blocked()], "reopen_first"],
])("hold: %s", refused);

test.each([
  ["only a person closes", [fixed, closed("fixed", null, agent)], "not_permitted"],
  ["and only once", [answered, answered], "reopen_first"],
  ["with no verification, a reason is needed", [closed()], "closure"],
  ["a plain reason works from any status", [askOwner(), closed("wont_fix")], ""],
  ["nothing closes as fixed without proof", [proven, closed("fixed")], "verification"],
  ["nor on another outcome's proof", [configured, closed("fixed")], "verification"],
  ["nor before its review", [forReview, closed()], "person_review V1"],
  ["nor past an open question", [fixed, askOwner(), closed()], "owner_answer U9"],
])("close: %s", refused);

const provenFirst = [worktree(), fails, edit("fix"), passes, onOldCode(1), verified()];
const [toTheEnd, backTo] = [step(advance, "draft_ready"), (limit) => step(fallBack, limit, ["E1"])];

test.each([
  ["a next step starts the investigation", [planned], ["triaging", "investigating"]],
  ["a next step goes no further", [diagnosed(), to("triaging"), planned], ["investigating"]],
  ["a diagnosis is a next step too", [diagnosed()], ["triaging", "investigating", "ready_to_change"]],
  ["work stops at implementing", [diagnosed(), worktree(), edit("fix"), advanceWork], ["implementing"]],
  ["unless the proof came first", [provenFirst, diagnosed()], stages.slice(3)],
  ["a fix goes on to draft_ready", fixed, ["verifying", "draft_ready"]],
  ["or waits for its review", forReview, ["verifying"]],
  ["which then lets it on", [forReview, accept("V1")], ["draft_ready"]],
  ["a remedy goes round the code", configured, ["triaging", "investigating", "verifying", "draft_ready"]],
  ["move enters every stage on the way", [proven, to("triaging"), to("verifying")], stages.slice(2, 6)],
  ["move goes back in one step", [started, to("triaging")], ["triaging"]],
  ["staying is no change", [started, to("implementing")], []],
  ["advancing never goes back", [started, step(advance, "triaging")], []],
  ["nor ends a block", [proven, blocked(), toTheEnd], []],
  ["nor ends a question", [proven, askOwner(), toTheEnd], []],
  ["nor reopens", [proven, answered, toTheEnd], []],
  ["falling back stops at its limit", [fixed, backTo("implementing")], ["implementing"]],
  ["or at the last gate that holds", [started, having({ worktrees: [] }), backTo("verifying")], ["ready_to_change"]],
  ["it never goes forward", [proven, backTo("draft_ready")], []],
  ["and leaves a closed ticket alone", [started, answered, backTo("triaging")], []],
  ["reopening goes back to investigating", [fixed, closed(), step(reopen)], ["investigating"]],
  ["or to triaging, with no next step", [answered, step(reopen)], ["triaging"]],
  ["and does nothing to an open ticket", [fixed, step(reopen)], []],
  [
    "undoing a close that kept no earlier status goes by the gates",
    [fixed, having({ status: "closed", closure: { as: "fixed" } }), step(undoClose, person)],
    ["draft_ready"],
  ],
])("%s", (_, story, entered) => {
  const { ticket, events } = changeOf(story);
  expect(events.filter(({ type }) => type === "status.changed").map(({ subject }) => subject)).toEqual(entered);
  if (entered.length > 0) expect(ticket.status).toBe(entered.at(-1));
});

const closure = { as: "fixed", reason: "Done", actor: "operator:U1" };

test.each([
  ["a second hold keeps the way back", [planned, blocked(), askOwner()], { hold: { from: "investigating" } }],
  ["returning ends the hold", [planned, blocked(), to("investigating")], { status: "investigating", hold: null }],
  ["a held ticket falls back in place", [fixed, blocked(), fails], { hold: { missing: "Logs", from: "implementing" } }],
  ["closing takes the verified outcome", [fixed, closed(undefined, "Done")], { status: "closed", closure }],
  ["closing ends every wait", [blocked(), having({ waitingOn: "us" }), answered], { hold: null, waitingOn: null }],
  ["reopening undoes the closure", [answered, step(reopen)], { closure: null }],
  ["and voids the proof", [fixed, closed(), step(reopen)], { verifications: [{ voided: { reason: "reopened" } }] }],
])("%s", (_, story, state) => expect(given(story)).toMatchObject(state));

const explained = [proven, confirm("C2", "E1"), verified()];

test.each([
  ["next.recorded T-1 Ask", [planned]],
  ["diagnosis.recorded C2 Clear it", [diagnosed()]],
  ["hold.recorded blocked Logs", [blocked()]],
  ["hold.recorded needs_owner_decision Refund?", [askOwner()]],
  ["hold.lowered triaging E1", [planned, blocked(), backTo("triaging")]],
  ["status.changed triaging from:investigating E1", [planned, backTo("triaging")]],
  ["status.changed triaging from:captured Why", [to("triaging", "Why")]],
  ["status.changed captured from:blocked Why", [blocked(), to("captured", "Why")]],
  ["status.changed verifying from:implementing E1 E2", explained],
  ["status.changed draft_ready from:verifying E1 E2", explained],
  ["status.changed closed from:draft_ready E1 E2", [explained, closed()]],
  ["status.changed blocked from:draft_ready", [explained, blocked()]],
  ["ticket.closed T-1 answered Done", [closed("answered", "Done")]],
  ["ticket.reopened T-1 Again", [answered, step(reopen, "Again")]],
])("the log says: %s", (event, story) => expect(eventsOf(story)).toContain(event));

test("a hold that need not be lowered logs nothing", () => {
  expect(eventsOf(planned, blocked(), backTo("draft_ready"))).toEqual([]);
});
