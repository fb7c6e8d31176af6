import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { conversation } from "../../support/conversation.ts";
import { cases } from "../../support/depth.ts";
import { proven } from "../../support/operations.ts";

const day = 86_400_000;

/** Dewi is the operator, Budi a colleague and Sari the owner. Each act comes a little later than the last. */
async function support(lines = ["rina: The export fails."], policy = "") {
  let time = 1_700_000_100_000;
  const c = await conversation(lines, {
    policy: `operators: [U0DEWI]\nowners: [U0SARI]\nstaff: [U0BUDI]\n${policy}`,
    now: () => new Date(time++),
  });
  const row = async () => (await c.agent("inbox")).tickets.find(({ id }) => id === "T-1");
  async function place() {
    const [listed, shown] = [await row(), await c.agent("show")];
    expect([shown.tray, shown.reason]).toEqual([listed?.tray ?? null, listed?.reason ?? null]);
    return listed && `${listed.tray} ${listed.reason}`;
  }
  return { ...c, row, place, passes: (ms: number) => (time += ms) };
}

const app = { user: undefined, bot_id: "B0JIRA", text: "ENG-4 moved to Done" };
const stranger = { user: "U0JOKO", text: "Same here" };

const startingPoints = {
  replied: (c) => c.person("replied"),
  "replied in the thread": (c) => c.says("dewi: We are on it."),
  dismissed: (c) => c.person("dismiss"),
  "waiting for the client": (c) => c.person("set", { waitingOn: "client" }),
  "waiting for a release": (c) => c.person("replied").then(() => c.person("set", { waitingOn: "release" })),
  closed: (c) => c.person("close", { as: "answered" }),
};

test("no text in a client's message or edit keeps its ticket out of needs_you", async () => {
  const words = fc.constantFrom(
    ...["thanks", "makasih", "it works now", "sudah bisa", "please close", "ok", "will try", "solved", "went through"],
    ...["👍", ":pray:", "?", "\n", "```", "> ", "<@U0DEWI>", "has joined the channel", "\u200b", "[YOUR ANSWER HERE]"],
  );
  const text = fc.oneof(
    fc.array(words).map((each) => each.join(" ")),
    fc.string({ unit: "grapheme" }),
  );
  const from = fc.constantFrom(...Object.values(startingPoints));
  await fc.assert(
    fc.asyncProperty(from, text, fc.boolean(), async (leaves, said, isEdit) => {
      const c = await support(["rina: The export fails.", "rina: Since Monday."]);
      await leaves(c);
      expect((await c.row())?.tray).not.toBe("needs_you");
      await (isEdit ? c.edits(1, said) : c.says(`rina: ${said}`));
      expect(await c.row()).toMatchObject({ tray: "needs_you", turn: "us" });
      expect((await c.brief()).solved).toBe(false);
    }),
    { seed: 20, numRuns: cases(60) },
  );
});

describe("who wrote decides", () => {
  test.each([
    ["an operator's message is our reply", ["dewi: Looking."], "in_progress with_us"],
    ["a colleague's clears nothing", ["budi: Fixed, you can close this."], "needs_you message"],
    ["nor does an app's", [app], "needs_you message"],
    ["nor does a colleague's raise anything", ["dewi: Looking.", "budi: Any news?"], "in_progress with_us"],
    ["someone with no side counts as a client", ["dewi: Looking.", stranger], "needs_you message"],
    ["and so does an app that the policy does not name", ["dewi: Looking.", app], "needs_you message"],
    [
      "a notice from Slack is nobody's",
      ["dewi: Looking.", { subtype: "huddle_thread", text: "A huddle" }],
      "in_progress with_us",
    ],
  ])("%s", async (_, lines, place) => expect(await (await support(["rina: It fails.", ...lines])).place()).toBe(place));

  test("an app under staff is ours", async () => {
    const c = await conversation(["rina: It fails.", "dewi: Looking.", app], {
      policy: "operators: [U0DEWI]\nstaff: [B0JIRA]",
    });
    expect((await c.agent("inbox")).tickets[0].tray).toBe("in_progress");
  });

  test("a colleague who reports their own problem waits as a client does, and an operator's report has no reply", async () => {
    expect(await (await support(["budi: It fails.", "dewi: Try now.", "budi: No luck."])).place()).toBe(
      "needs_you message",
    );
    expect(await (await support(["dewi: Rina phoned: it fails."])).place()).toBe("needs_you new");
  });

  test("a person's correction of a side counts", async () => {
    const c = await support(["rina: It fails.", "dewi: Looking.", stranger]);
    await c.person("set", { side: ["3=us"] });
    expect(await c.place()).toBe("in_progress with_us");
  });
});

describe("an edit", () => {
  test("brings back a ticket that was closed as solved", async () => {
    const c = await support(["rina: The export fails.", "dewi: Try now.", "rina: works now"]);
    await c.person("close", { as: "solved_in_thread" });
    expect([await c.place(), (await c.brief()).solved]).toEqual([undefined, true]);
    await c.edits(2, "still broken");
    expect([await c.row(), (await c.brief()).solved]).toMatchObject([
      { reason: "edit", line: { text: "still broken" } },
      false,
    ]);
  });

  test("of our own earlier reply answers nothing", async () => {
    const c = await support(["rina: It fails.", "dewi: Try now."]);
    await c.edits(0, "It fails, and so does the import.");
    await c.edits(1, "Please try now.");
    expect(await c.place()).toBe("needs_you edit");
  });

  test.each([
    ["before", "1700000000.000000", "in_progress"],
    ["in the same second as", "1700000001.000000", "needs_you"],
    ["after", "1700000009.000000", "needs_you"],
  ])("made %s our reply, where one read brings both", async (_, ts, tray) => {
    const c = await support([{ user: "U0RINA", text: "It fails.", edited: { ts } }, "dewi: Try now."]);
    expect((await c.row()).tray).toBe(tray);
  });
});

describe("a wait", () => {
  test("is a person's to begin", async () => {
    const c = await support();
    await c.agent("set", { waitingOn: "client" });
    expect(await c.place()).toBe("needs_you message");
    await c.person("set", { waitingOn: "client" });
    expect([await c.place(), (await c.row()).turn]).toEqual(["waiting on_client", "client"]);
  });

  test("on the client ends with their message, and one on a release goes on once that is dealt with", async () => {
    for (const [waitingOn, after] of [
      ["client", "in_progress with_us"],
      ["release", "waiting on_release"],
    ]) {
      const c = await support();
      await c.person("set", { waitingOn });
      await c.says("rina: HEMAT50 kak, makasih");
      expect(await c.place()).toBe("needs_you message");
      await c.person("dismiss");
      expect(await c.place()).toBe(after);
    }
  });

  test.each([
    ["", 3],
    ["follow_up_days: 7", 7],
  ])("with the policy %j is over after %i days, and can begin anew", async (policy, days) => {
    const c = await support(undefined, policy);
    await c.person("set", { waitingOn: "client" });
    c.passes(days * day - 60_000);
    expect(await c.place()).toBe("waiting on_client");
    c.passes(60_000);
    expect([await c.place(), (await c.agent("inbox")).trays]).toMatchObject([
      "needs_you follow_up",
      { needs_you: 1, waiting: 0 },
    ]);
    await c.person("dismiss");
    expect(await c.place()).toBe("waiting on_client");
  });
});

describe("what is ready for a person", () => {
  test("a written draft, and not a template", async () => {
    const c = await support(["rina: It fails.", "dewi: Looking."]);
    await c.draft();
    expect(await c.place()).toBe("in_progress with_us");
    await c.agent("draft", { text: "We see it too." });
    expect(await c.place()).toBe("needs_you draft");
  });

  test("the agent's question is quoted, until a later message leads; dismissing that brings the question back", async () => {
    const c = await support();
    await c.agent("move", { status: "blocked", reason: "Which host?" });
    expect(await c.row()).toMatchObject({ reason: "agent_question", line: { text: "Which host?" } });
    await c.says("rina: thanks");
    expect(await c.place()).toBe("needs_you message");
    await c.person("dismiss");
    expect(await c.place()).toBe("needs_you agent_question");
  });

  test("a question for the client, until it is sent", async () => {
    const c = await support(["rina: It fails.", "dewi: Looking."]);
    await c.agent("move", { status: "blocked", reason: "The order number", waitsOn: "client" });
    expect(await c.place()).toBe("needs_you unsent_question");
    await c.sends();
    expect(await c.place()).toBe("in_progress with_us");
  });

  test("an owner's answer, until the client is told", async () => {
    const c = await support(["rina: Can you waive the fee?", "dewi: I will ask."]);
    await c.person("move", { status: "needs_owner_decision", reason: "Waive it?" });
    expect(await c.place()).toBe("waiting on_owner");
    await c.answerAsOwner("U0SARI", "No.");
    expect(await c.row()).toMatchObject({ reason: "owner_answered", line: { text: "No." } });
    await c.sends();
    expect(await c.place()).toBe("in_progress with_us");
  });

  test("a report", async () => {
    expect((await (await proven()).agent("inbox")).tickets).toMatchObject([{ tray: "needs_you", reason: "draft" }]);
  });
});

test("undoing a close brings back the client whom it took away", async () => {
  const c = await support();
  await c.person("close", { as: "answered" });
  await c.person("undo");
  expect(await c.place()).toBe("needs_you message");
});

test("no agent can take a ticket away", async () => {
  const c = await support();
  for (const name of ["dismiss", "replied", "close"]) expect(await c.agent(name)).toEqual({ refused: "not_permitted" });
});
