import { expect, test } from "vitest";
import { recordAttemptStart } from "../../../src/operations/queue/attempts.ts";
import { closeAttempt } from "../../../src/operations/team/leases.ts";
import { people } from "../../../src/sandbox/samples.ts";
import { inLine } from "../../../src/ticket/queue/attempts.ts";
import { commit, product, question, reply } from "../../support/answers.ts";
import { thread } from "../../support/cli.ts";
import { actors, callers, repository } from "../../support/operations.ts";
import { world } from "../../support/world.ts";

async function asked({ agent = "claude", files = {}, ...options } = {}) {
  const repo = repository({ ...product, ...files }, "sync");
  const w = await world({ policy: `agent: ${agent}\nrepositories: [${repo}]`, ...options });
  const [root] = w.seed([{ user: people.client, text: question }]);
  await w.capture(root);
  async function write(text, user = people.client) {
    w.workspace.post(w.channel, { user, text, thread_ts: root });
    await w.capture(root);
  }
  return { ...w, ...callers(w.app), repo, write };
}

test("the preview and the dialog show the question, the marks and the quotations, and the client gets none of them", async () => {
  const w = await asked();
  await w.agent("answer", reply);
  const whole =
    /Is there a setting.*to 20 \[1\]\. That should be plenty \[⚠ no source\]\..*\[1\] sync · docs\/sync\/settings\.md:5.*finished job folders.*Whether it fits is your call/;
  await w.command("status");
  expect(w.told()).toMatch(/Answered.*1 quotation checked/);
  expect(w.told()).not.toMatch(/Verified|Cause|Outcome/);
  await w.click("Reply");
  expect(w.told()).toMatch(whole);
  await w.command("send");
  expect([w.dialog(), w.posts]).toEqual([expect.stringMatching(whole), []]);
  await w.submit();
  expect(w.posts.map(({ text }) => text)).toEqual([
    "Yes: set `keep_jobs` to 20. That should be plenty.\n\n<https://example.com/docs/sync/settings>",
  ]);
  expect(await w.person("show")).toMatchObject({ outcome: "answered", tray: "in_progress" });
});

test("an answer that was edited in the dialog is reused from the card, with its sources", async () => {
  const w = await asked();
  await w.agent("answer", { ...reply, text: "Set `keep_jobs` [1]. That should be plenty." });
  await w.command("send");
  await w.submit("Set `keep_jobs`. Ask us if in doubt.");
  await w.capture(w.seed([{ user: people.otherClient, text: question }])[0]);
  await w.command("similar T-2");
  await w.click("Use T-1's answer");
  expect(w.told()).toMatch(
    /Set `keep_jobs` \[1\]\. Ask us if in doubt \[⚠ no source\]\..*settings\.md:5.*reuses the answer of T-1/,
  );
});

test("a reused answer that has lost its only source still opens its dialog, with a warning", async () => {
  const w = await asked();
  await w.agent("answer", reply);
  await w.person("replied");
  commit(w.repo, { "docs/sync/settings.md": "`retain` replaces the old setting.\n" }, "Rename it");
  await w.capture(w.seed([{ user: people.otherClient, text: question }])[0]);
  await w.person("draft", { ticket: "T-2", from: "T-1" });
  await w.command("send T-2");
  expect(w.modal().definition.callback_id).toBe("confirm_send");
  expect(w.dialog()).toContain("has changed");
});

test("a dozen long quotations fit Slack, stay text, and are explained in Indonesian", async () => {
  const lines = Array.from({ length: 12 }, (_, at) => `<!channel> *${at}* ${"a & b <c> ".repeat(95)}end`);
  const w = await asked({ files: { "docs/long.md": lines.join("\n\n") }, locale: "id-ID" });
  const text = lines.map((_, at) => `${"Ya, tentu saja bisa ".repeat(11)}[${at + 1}].`).join(" ");
  expect(await w.agent("answer", { text, source: lines.map(() => "docs/long.md"), quote: lines })).toMatchObject({
    status: "draft_ready",
  });
  await w.command("draft");
  expect(w.shown()).toMatch(/\[12\] sync · docs\/long\.md:23.*Anda yang menilai/);
  await w.command("send");
  const blocks = w.modal().definition.blocks;
  expect(blocks.filter(({ text }) => text?.text.includes("<!channel>")).map(({ text }) => text.type)).toEqual([
    "plain_text",
    "plain_text",
  ]);
});

test("the card of a ticket that the agent could not settle has the holding reply, the search and the decision", async () => {
  const w = await asked();
  await w.agent("answer", {
    text: "We will check and come back.",
    decide: "Is it planned?",
    searched: "docs/ for cleanup",
  });
  await w.command("status");
  expect(w.told()).toMatch(/We will check and come back.*must decide:\* Is it planned.*searched:\* docs\/ for cleanup/);
  await w.command("send");
  await w.submit();
  expect(await w.person("show")).toMatchObject({ tray: "needs_you", reason: "agent_question" });
});

const looking = { agent: "{ command: claude, first_look: true }" };
const queue = (w) => w.app.context(actors.person, "test");
const due = (w, seconds = 0) =>
  inLine([w.ticket()], new Date(w.workspace.now() + seconds * 1000).toISOString()).length > 0;

test("a capture queues a look only if the policy asks, and the ticket stays in front of a person", async () => {
  expect((await asked()).ticket().job).toBeNull();
  const w = await asked(looking);
  expect([w.ticket().job, due(w)]).toMatchObject([{ state: "queued", look: true }, true]);
  await recordAttemptStart(queue(w), "T-1");
  expect(await w.person("show")).toMatchObject({ tray: "needs_you", reason: "message" });
  await closeAttempt(queue(w), "T-1", 1, { stop: "agent_exited", note: "" });
  expect(await w.person("show")).toMatchObject({ tray: "needs_you", reason: "message" });

  const stdin = JSON.stringify([...thread(["One", "Two"], 1_600_000_000), ...thread(["Three", "Four"], 1_500_000_000)]);
  await w.person("capture", { source: "-", stdin, all: true });
  expect(["T-2", "T-3"].map((id) => w.ticket(id).job)).toEqual([null, null]);
});

test("each message of the client waits for a quiet thread, also after a close, and ours brings no look", async () => {
  const w = await asked(looking);
  await w.person("close", { as: "answered" });
  expect(await recordAttemptStart(queue(w), "T-1")).toBeUndefined();
  await w.write("Noted.", people.operator);
  expect(w.ticket().job).toMatchObject({ state: "ended", stop: "overtaken", untold: false });
  await w.write("One more thing");
  await w.write("What about logs?");
  expect([due(w, 5), due(w, 11), w.ticket().status]).toEqual([false, true, "closed"]);
});

test("handing over takes the place of a running look, and a person's draft gets none", async () => {
  const w = await asked(looking);
  await recordAttemptStart(queue(w), "T-1");
  await w.click("Hand to the agent");
  await w.write("Any news?");
  expect([w.ticket().job.state, w.ticket().job.look]).toEqual(["queued", undefined]);
  await w.command("stop");
  await w.person("draft", { text: "My own words." });
  await w.write("Hello?");
  expect(w.ticket().job.state).toBe("ended");
});
