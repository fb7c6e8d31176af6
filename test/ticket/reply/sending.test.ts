import { expect, test } from "vitest";
import { beginSend, cancelConfirmation, openConfirmation } from "../../../src/ticket/reply/confirmations.ts";
import { markStale, retireDraft, writeDraft } from "../../../src/ticket/reply/drafts.ts";
import {
  attempts,
  decideSend,
  interruptSends,
  reconcileSends,
  recordSendOutcome,
  sendById,
} from "../../../src/ticket/reply/sends.ts";
import {
  changeOf,
  colleague,
  eventsOf,
  given,
  having,
  message,
  person,
  refusalOf,
  step,
} from "../../support/ledger.ts";

const text = "We are on it.";
const draft = (words = text, kind = "update") =>
  step(writeDraft, { kind, language: "en", text: words, origin: "written", backing: [] }, person);
const rebuilt = (words, kind = "update") =>
  step(writeDraft, { kind, language: "en", text: words, origin: "template", backing: [] }, person);
const open = (id = "S1") => step(openConfirmation, id, person);
const submit = (id = "S1", words = text, by = person) => step(beginSend, id, words, "keep", by);
const cancel = (words = null, by = person) => step(cancelConfirmation, "S1", words, by);
const answer = (state, id = "S1") => step(recordSendOutcome, id, { state, reason: state === "sent" ? null : "why" });
const verdict = (posted, id = "S1") => step(decideSend, id, posted);
const at = (time) => ({ ...person, time: `2026-03-12T${time}Z` });

const stale = (ticket) => markStale(ticket, ticket.drafts[0]);
const discard = step(retireDraft, undefined, "discarded");
const audience = (external) => having({ channelInfo: { external, archived: false } });
const archived = having({ channelInfo: { external: false, archived: true } });
const rootDeleted = having({ messages: [message("1.0", { deleted: true })] });
const posted = (change = {}) => {
  const post = message("2.0", { text: "We are *on* it", own: true, live: true, sendId: "S1", ...change });
  return having({ messages: [message("1.0"), post] });
};

const shown = [draft(), open()];
const sending = [shown, submit()];
const [sent, failed, inDoubt] = ["sent", "failed", "unknown"].map((state) => [sending, answer(state)]);
const secondTry = [open("S2"), submit("S2")];

test.each([
  ["an import", [draft(), having({ live: false })], "not_live"],
  ["a ticket with no draft", [], "no_draft"],
  ["a discarded draft", [draft(), discard], "no_draft"],
  ["a draft that was sent", [draft("Hi", "question"), draft("Hello"), draft("Hi", "question"), sent], "already_sent"],
  ["a send under way", [failed, secondTry], "send_in_progress"],
  ["a send in doubt", [failed, secondTry, answer("unknown", "S2")], "send_unknown"],
  ["a deleted root", [draft(), rootDeleted], "root_deleted"],
  ["a missing root", [draft(), having({ messages: [] })], "root_deleted"],
  ["an archived channel", [draft(), archived], "channel_archived"],
])("no dialog opens for %s", (_, story, code) => expect(refusalOf(story, open("S9"))).toBe(code));

test("no permit is given for a text that still holds the place for an answer", () => {
  expect(refusalOf(shown, submit("S1", "Hello. [your answer here]"))).toBe("answer_missing");
});

test.each([
  ["a plain draft", [draft()], []],
  ["a shared channel", [draft(), audience(true)], ["externally_shared"]],
  ["an unknown audience", [draft(), audience(null)], ["audience_unknown"]],
  ["a stale draft", [draft(), stale], ["stale_draft"]],
  ["a fix with no proof", [draft("It is fixed.")], ["unproven_fix"]],
  ["words that were sent before", [sent, draft()], ["repeats_sent"]],
  ["new words after a reply", [sent, draft("More news.")], []],
  ["words that only the thread remembers", [draft(), posted()], ["repeats_sent"]],
  ["another post of ours", [draft(), posted({ text: "Hello" })], []],
  ["the same words from someone else", [draft(), posted({ own: false })], []],
  ["the same words, since deleted", [draft(), posted({ deleted: true })], []],
])("the dialog's warnings for %s", (_, story, warnings) => {
  expect(sendById(given(story, open("S9")), "S9").warnings).toEqual(warnings);
});

test.each([
  ["by someone else", [submit("S1", text, colleague)], "confirmation_invalid"],
  ["that was never opened", [submit("S9")], "confirmation_invalid"],
  ["that was cancelled", [cancel(), submit()], "confirmation_invalid"],
  ["a second time, after a failure", [submit(), answer("failed"), submit()], "confirmation_invalid"],
  ["while another is sending", [secondTry, submit()], "send_in_progress"],
  ["just inside 15 minutes", [submit("S1", text, at("10:14:59.999"))], ""],
  ["after 15 minutes", [submit("S1", text, at("10:15:00.000"))], "confirmation_expired"],
  ["after a revision", [draft("Other"), submit()], "draft_changed"],
  ["after the draft was replaced", [draft(text, "question"), submit()], "draft_changed"],
  ["after the draft went stale", [stale, submit()], "draft_changed"],
  ["after a new message", [having({ threadVersion: 1 }), submit()], "thread_changed"],
  ["after a move to another channel", [having({ channel: "C9" }), submit()], "thread_changed"],
  ["after a move to another root", [posted({ own: false }), having({ rootTs: "2.0" }), submit()], "thread_changed"],
  ["after the channel was shared", [audience(true), submit()], "thread_changed"],
  ["after the audience could not be looked up", [audience(null), submit()], ""],
  ["after that, with a draft gone stale", [audience(null), stale, submit()], "draft_changed"],
  ["after the root was deleted", [rootDeleted, submit()], "root_deleted"],
])("submitting a dialog %s", (_, story, code) => expect(refusalOf(shown, story)).toBe(code));

test("a refusal names the ticket", () => {
  const problem = { code: "already_sent", ticket: "T-1" };
  expect(() => given(sent, open("S2"))).toThrow(expect.objectContaining({ problem }));
  expect(() => sendById(given(shown), "S9")).toThrow("confirmation_invalid");
});

test("the permit names the thread, the person and the revision that goes out", () => {
  const permit = { state: "sending", channel: "C0", threadTs: "1.0", actor: "operator:U1", draft: "D1", revision: 1 };
  expect(given(sending).sends).toMatchObject([permit]);
  expect(given(shown, submit("S1", "Edited")).sends).toMatchObject([{ ...permit, revision: 2 }]);
});

test.each([
  ["is kept when it is sent", [submit("S1", "Edited")], [text, "Edited"]],
  ["is kept when it is cancelled", [cancel("Edited")], [text, "Edited"]],
  ["is no revision if nothing was typed", [cancel()], [text]],
  ["does not overwrite a newer revision", [draft("Newer"), cancel("Edited")], [text, "Newer"]],
  ["follows a template that was rebuilt meanwhile", [rebuilt("New"), cancel("Edited")], [text, "New", "Edited"]],
  ["does not undo that template if nothing was changed", [rebuilt("New"), cancel(text)], [text, "New"]],
  [
    "does not follow one built over newer wording",
    [draft("Newer"), rebuilt("New"), cancel("Edited")],
    [text, "Newer", "New"],
  ],
  ["does not go into another draft", [rebuilt("New", "question"), cancel("Edited")], [text, "New"]],
  ["is no revision if the box was emptied", [cancel("")], [text]],
  ["does not bring back a discarded draft", [discard, cancel("Edited")], [text]],
])("an edit in the dialog %s", (_, story, texts) => {
  expect(given(shown, story).drafts.flatMap(({ revisions }) => revisions.map((each) => each.text))).toEqual(texts);
});

test("an edit answers the thread as the dialog showed it", () => {
  const ticket = given(shown, having({ threadVersion: 1 }), cancel("Edited"));
  expect(ticket.threadVersion).toBe(1);
  expect(ticket.drafts).toMatchObject([{ state: "open", revisions: [{}, { threadVersion: 0, origin: "written" }] }]);
});

test("a stale draft stays stale, edited or not", () => {
  const closedWith = (words) => given(draft(), stale, open(), cancel(words)).drafts;
  expect(closedWith("Edited")).toMatchObject([{ state: "stale", revisions: [{}, {}] }]);
  expect(closedWith(text)).toMatchObject([{ state: "stale", revisions: [{}] }]);
});

const judgedLost = [inDoubt, verdict(false)];
const found = [posted(), reconcileSends];

test.each([
  ["a dialog can be cancelled", [shown, cancel()], "cancelled"],
  ["not by someone else", [shown, cancel(null, colleague)], "pending"],
  ["not once it is sending", [sending, cancel()], "sending"],
  ["Slack's answer settles a send", failed, "failed why"],
  ["a late answer settles one in doubt", [inDoubt, answer("sent")], "sent"],
  ["a second answer changes nothing", [sent, answer("failed")], "sent"],
  ["an answer settles no other send", [sending, answer("sent", "S9")], "sending"],
  ["a restart puts a send in doubt", [sending, interruptSends], "unknown interrupted"],
  ["and leaves a dialog alone", [shown, interruptSends], "pending"],
  ["a person can say that it was posted", [inDoubt, verdict(true)], "sent judged_posted"],
  ["or that it was not", judgedLost, "failed judged_not_posted"],
  ["a verdict is for one send", [inDoubt, verdict(true, "S9")], "unknown why"],
  ["finding the post settles the doubt", [inDoubt, found], "sent found_in_thread"],
  ["and outranks a later verdict", [inDoubt, found, verdict(false)], "sent found_in_thread"],
  ["and an earlier one", [judgedLost, found], "sent found_in_thread"],
  ["even with a new dialog open", [judgedLost, open("S2"), found], "sent found_in_thread"],
  ["or another draft sent", [judgedLost, rebuilt(text, "question"), secondTry, found], "sent found_in_thread"],
  ["but not once its draft went out again", [judgedLost, secondTry, found], "failed judged_not_posted"],
  ["a send that Slack refused is in no doubt", [failed, found], "failed why"],
  ["an imported post proves nothing", [inDoubt, posted({ live: false }), reconcileSends], "unknown why"],
  ["nor does someone else's", [inDoubt, posted({ own: false }), reconcileSends], "unknown why"],
  ["nor does that of another send", [inDoubt, posted({ sendId: "S9" }), reconcileSends], "unknown why"],
])("%s", (_, story, expected) => {
  const { sends, drafts } = given(story);
  expect(`${sends[0].state} ${sends[0].reason ?? ""}`.trim()).toBe(expected);
  expect(drafts[0].state === "sent").toBe(sends[0].state === "sent");
});

test("only a send that went past the dialog is an attempt", () => {
  const ticket = given(shown, cancel(), open("S3"), secondTry);
  expect(attempts(ticket).map(({ id }) => id)).toEqual(["S2"]);
});

test("each step is logged, and so is each warning that was overridden", () => {
  expect(eventsOf(shown)).toEqual(["send.requested D1"]);
  expect(eventsOf(audience(true), sending)).toEqual(["warning.overridden D1 externally_shared", "send.sending D1 ok"]);
  expect(eventsOf(failed)).toEqual(["send.failed D1 why"]);
  expect(changeOf(inDoubt, found).ticket.sends[0].postedTs).toBe("2.0");
});
