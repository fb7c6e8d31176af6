import { expect, test } from "vitest";
import { asked, commit, keepJobs, question, reply } from "../../support/answers.ts";
import { handOver } from "../../support/queue.ts";

const from = (name: string, text: string) => ({
  text,
  user: `U0${name.toUpperCase()}`,
  user_profile: { display_name: name },
});

/** T-1 has been answered, and T-2 is Tomas asking `again`. */
async function answeredBefore(answer, first = question, again = "How do we clean up old job folders?", options = {}) {
  const d = await asked({ messages: [from("Maya", first)], ...options });
  expect(await d.faults(typeof answer === "function" ? answer(d) : answer)).toEqual([]);
  await d.person("replied");
  await d.capture([from("Tomas", again)], 1_800_000_000);
  return { ...d, reuse: () => d.agent("draft", { ticket: "T-2", from: "T-1" }) };
}

const byHand = "Run `syncd jobs clean --older-than 7d` to remove them by hand, or press Tidy Up.";

test("a reused answer keeps its sources, its link and a button's name, and greets the new client", async () => {
  const d = await answeredBefore(
    {
      text: "Hi Maya,\n\nSet `keep_jobs` [1], or press Tidy Up [2].",
      source: Array(2).fill("docs/sync/settings.md"),
      quote: [keepJobs, byHand],
    },
    "I saw Tidy Up under Sync Settings. Does it clean up old job folders?",
  );
  const moved = commit(d.repo, { "docs/sync/settings.md": `${byHand}\n\n${keepJobs}\n` }, "Reorder");
  const { draft, sources, text } = await d.reuse();
  expect(draft.text).toBe("Hi Tomas,\n\nSet `keep_jobs`, or press Tidy Up.\n\nhttps://example.com/docs/sync/settings");
  expect(sources).toMatchObject([{ commit: moved, lines: [3, 3] }, { lines: [1, 1] }]);
  expect(text).toMatch(/Tidy Up \[1\]\[2\]\..*reuses the answer of T-1/s);
  expect(d.ticket("T-2").status).toBe("draft_ready");
});

test("what only the first client wrote stays behind", async () => {
  const d = await answeredBefore(
    { ...reply, text: "On 2.4.1, set `keep_jobs` to 20 for Bandung [1]." },
    `${question} It is for Bandung.`,
  );
  expect((await d.reuse()).draft.text).toMatch(
    /^On \[NAME LEFT OUT\], set `keep_jobs` to \[NAME LEFT OUT\] for \[NAME LEFT OUT\]\./,
  );
});

test("a name that a paste gives only in its text stays behind too", async () => {
  const messages = [{ text: "siti: bisa hapus folder?", user: undefined }];
  const d = await answeredBefore({ ...reply, text: "Bisa, kak siti: `keep_jobs` [1]." }, "", undefined, { messages });
  expect((await d.reuse()).draft.text).toMatch(/^Bisa, \[NAME LEFT OUT\]: /);
});

test("reuse says which quotation has changed, and the ticket is not answered on it", async () => {
  const d = await answeredBefore({
    text: "Set `keep_jobs` [1]. Or set `SYNC_TRACE=1` [2].",
    source: ["docs/sync/settings.md", "notes/internal.md"],
    quote: [keepJobs, "SYNC_TRACE=1"],
  });
  commit(d.repo, { "docs/sync/settings.md": "`retain` replaces the old setting.\n" }, "Rename it");
  const { text, sources } = await d.reuse();
  expect(text).toMatch(
    /Set `keep_jobs` \[⚠ no source\]\. Or set `SYNC_TRACE=1` \[1\]\..*has changed.*docs\/sync\/settings\.md:5/s,
  );
  expect([sources.length, d.ticket("T-2").status]).toEqual([1, "captured"]);
  expect((await d.person("draft", { ticket: "T-2", text: "Please set `keep_jobs`." })).text).toContain("has changed");
});

test("a sent reply is no source once the passage behind it has changed", async () => {
  const d = await answeredBefore(reply);
  commit(d.repo, { "docs/sync/settings.md": "`retain` replaces the old setting.\n" }, "Rename it");
  const citing = { ticket: "T-2", text: "Yes [1].", source: ["T-1"], quote: ["set `keep_jobs`"] };
  expect(await d.faults(citing)).toEqual(["outdated_reply [1] T-1"]);
  expect((await d.reuse()).text).not.toContain("checked");
});

test.each(["cited", "reused"])("nor is a reply that %s that one", async (how) => {
  const d = await answeredBefore(reply);
  const citing = (ticket: string, source: string) => ({
    ticket,
    text: "Yes: set `keep_jobs` [1].",
    source: [source],
    quote: ["set `keep_jobs`"],
  });
  if (how === "cited") expect(await d.faults(citing("T-2", "T-1"))).toEqual([]);
  commit(d.repo, { "docs/sync/settings.md": "`retain` replaces the old setting.\n" }, "Rename it");
  if (how === "reused") await d.reuse();
  await d.person("replied", { ticket: "T-2" });
  await d.capture([question], 1_900_000_000);
  expect(await d.faults(citing("T-3", "T-2"))).toContain("outdated_reply [1] T-2");
});

test("two replies may cite each other", async () => {
  const d = await answeredBefore(reply);
  for (const [ticket, source] of [
    ["T-2", "T-1"],
    ["T-1", "T-2"],
    ["T-2", "T-1"],
  ]) {
    const citing = { ticket, text: "Yes: set `keep_jobs` [1].", source: [source], quote: ["set `keep_jobs`"] };
    expect(await d.faults(citing)).toEqual([]);
    await d.person("replied", { ticket });
  }
});

test("while a message waits and the agent has the ticket, its unsent answer is not said to be with the client", async () => {
  const d = await asked({ policy: "agent: { command: 'true' }" });
  await handOver(d.app);
  await d.capture([question, "Any news?"]);
  const { next } = await d.agent("answer", reply);
  expect(next).toMatch(/^Message 2 waits.*A reply is ready/);
  expect(next).not.toContain("has their answer");
});

test("an answer that has not gone out is not shown as sent", async () => {
  const d = await asked();
  await d.agent("answer", reply);
  await d.capture([question], 1_800_000_000);
  expect((await d.agent("similar", { ticket: "T-2" })).text).toContain("an answer is drafted, and not sent");
});

test.each([
  ["4.3.0 on Ubuntu 22.04", false],
  ["v4.2.1", false],
  ["4.1.9 with Postgres 15.4", true],
])("a client on %s is pointed to 4.2.1: %s", async (version, isPointed) => {
  const fixedIn = (d) => ({
    text: "It was fixed in 4.2.1 [1]. Please upgrade.",
    source: [commit(d.repo, {}, "Fix", "v4.2.1")],
    quote: [],
  });
  const d = await answeredBefore(fixedIn, "Folders pile up on 4.0.0.", `Folders pile up. We run ${version}.`);
  const { draft, text } = await d.reuse();
  expect([/4\.2\.1|upgrade/.test(draft.text), text.includes("already has")]).toEqual([isPointed, !isPointed]);
});

test("a recorded remedy keeps what the public docs hold, and is dropped for a client who has its version", async () => {
  const d = await asked({ messages: [from("Maya", "At Acme, the Tidy button in Sync does nothing.")] });
  await d.person("evidence add", { text: "Seen on a call", kind: "reproduction" });
  const remedy = "press Tidy Up at Acme, see https://example.com/docs/sync/settings";
  await d.person("verify", { outcome: "configuration", cause: "It is off", evidence: ["E1"], remedy, untested: ["x"] });
  await d.capture(["Folders pile up on 4.3.0."], 1_800_000_000);
  const reuse = async () => (await d.person("draft", { ticket: "T-2", from: "T-1" })).draft.text;
  expect(await reuse()).toContain("press Tidy Up at [NAME LEFT OUT], see https://example.com/docs/sync/settings");
  await d.person("released", { version: "4.2.1" });
  expect(await reuse()).not.toMatch(/4\.2\.1|Tidy/);
});

test("a sent reply is a source and links the tickets, but a draft, the client's words and their name are not", async () => {
  const d = await answeredBefore({ ...reply, text: "Maya, set `keep_jobs` [1]." });
  await d.agent("draft", { text: "An unsent thought." });
  const citing = (quote, text = "Set `keep_jobs` [1].") => ({ ticket: "T-2", text, source: ["T-1"], quote: [quote] });
  for (const quote of ["An unsent thought.", "need only 20"])
    expect(await d.faults(citing(quote, "Yes [1]."))).toEqual(["quote_not_found [1] T-1"]);
  expect(await d.faults(citing("set `keep_jobs`", "As for Maya: set `keep_jobs` [1]."))).toEqual(["other_client Maya"]);
  expect((await d.agent("answer", citing("set `keep_jobs`"))).sources).toMatchObject([{ ticket: "T-1", path: null }]);
  expect(d.ticket("T-2").related).toEqual([{ type: "related_to", ticket: "T-1" }]);
});

test("an agent links what it found in other words, and `similar` then has it", async () => {
  const d = await answeredBefore(reply, question, "Disk kami penuh terus.");
  const similar = async () => (await d.agent("similar", { ticket: "T-2" })).tickets;
  expect(await similar()).toEqual([]);
  expect((await d.agent("search", { words: "keep_jobs" })).tickets).toMatchObject([{ id: "T-1" }]);
  await d.agent("record", { ticket: "T-2", related: ["T-1"] });
  expect(await similar()).toMatchObject([
    { id: "T-1", reason: "related", ending: { as: "answered", proven: false, cause: null } },
  ]);
});

test("a version is found with or without its v", async () => {
  const d = await asked({ messages: ["It broke in v2.4.1."] });
  await d.capture(["Since 2.4.1 it hangs."], 1_800_000_000);
  await d.capture(["On v12.4.1 it broke."], 1_900_000_000);
  const found = async (words) => (await d.agent("search", { words })).tickets.map(({ id }) => id).sort();
  expect(await Promise.all(["2.4.1", "v2.4.1", "broke 2.4.1"].map(found))).toEqual([
    ["T-1", "T-2"],
    ["T-1", "T-2"],
    ["T-1"],
  ]);
});
