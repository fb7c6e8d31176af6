import { expect, test } from "vitest";
import { conversation } from "../../support/conversation.ts";

const report = "rina: The sync fails.";

async function ruledOut(guess: string) {
  const c = await conversation([report, `rina: ${guess}`]);
  await c.person("evidence add", { text: "It fails with the firewall off", refutes: "C2" });
  return { ...c, claims: async () => (await c.agent("show")).claims.slice(1) };
}

test("a guess stays ruled out when its typo is fixed, and is marked as edited", async () => {
  const c = await ruledOut("I think it is the new firewal rule.");
  await c.edits(1, "I think it is the new firewall rule.");
  expect(await c.claims()).toMatchObject([
    {
      state: "refuted",
      text: "I think it is the new firewall rule.",
      source_changed: "edited",
      earlier_text: expect.stringContaining("firewal "),
    },
  ]);
});

test.each([
  "I think it is not the rule for port 80.",
  "I think it is the proxy for port 80.",
  "I think it is the rule for port 81.",
  "I think it isn't the rule for port 80.",
  "I think it is the role set for port 80.",
])("an edit to %j is another statement, which nobody has judged", async (edited) => {
  const c = await ruledOut("I think it is the rule for port 80.");
  await c.edits(1, edited);
  expect(await c.claims()).toMatchObject([
    { state: "refuted", source_changed: "edited" },
    { state: "open", text: edited },
  ]);
});

test.each(["Maybe it is the CDN change.", "Maybe it is the DNS change. Maybe it is the DNSs change."])(
  "a verdict does not move to a statement that only looks alike: %s",
  async (edited) => {
    const c = await ruledOut("Maybe it is the DNS change.");
    await c.edits(1, edited);
    expect(await c.claims()).toMatchObject([
      { state: "refuted", text: "Maybe it is the DNS change." },
      { state: "open" },
    ]);
  },
);

test("a label and a split outlast a typo", async () => {
  const c = await conversation([report, "rina: The sync is slow on Mondys. The reciept is blank."]);
  await c.person("claim label", { claim: "C2", kind: "repro" });
  await c.person("split", { title: "Blank receipt", claim: ["C3"] });
  await c.edits(1, "The sync is slow on Mondays. The receipt is blank.");
  expect(c.ticket().claims.slice(1)).toMatchObject([
    { kind: "repro", text: "The sync is slow on Mondays." },
    { supersededBy: "T-2" },
  ]);
  expect(c.ticket("T-2").claims).toMatchObject([{ state: "open", text: "The receipt is blank." }]);
});

test("a fact whose words changed asks to be confirmed again", async () => {
  const c = await conversation([report, "rina: It fails for 20 shops."]);
  await c.person("evidence add", { text: "Counted them", confirms: "C2" });
  await c.edits(1, "It fails for 200 shops.");
  expect(c.ticket().claims.slice(1)).toMatchObject([{ sourceChanged: "edited" }, { state: "open", replaces: "C2" }]);
  expect((await c.agent("show")).text).toContain("confirm them again: C3");
  await c.person("evidence add", { text: "Counted again", confirms: "C3" });
  expect((await c.agent("show")).text).not.toContain("confirm them again");
});

test.each([false, true])("a new cause supersedes the last outcome's (diagnosed: %s)", async (isDiagnosed) => {
  const c = await conversation([report]);
  if (isDiagnosed) await c.agent("diagnose", { leading: "The limit is low", unrivalled: "Plain", check: "Look" });
  for (const [at, cause] of ["The limit is low", "The token expired"].entries()) {
    await c.person("evidence add", { text: "Seen" });
    await c.person("verify", {
      outcome: "configuration",
      cause,
      evidence: [c.ticket().evidence.at(-1).id],
      untested: ["none"],
    });
    if (at === 0 && !isDiagnosed) {
      const attempt = { text: "Could not see it", kind: "reproduction", environment: "staging" };
      await c.person("evidence add", attempt);
      expect(
        (await c.person("verify", { outcome: "not_reproduced", evidence: ["E2"], untested: ["none"] })).refused,
      ).toBeUndefined();
    }
  }
  expect(c.ticket().claims.slice(1)).toMatchObject([
    { state: "superseded", supersededBy: "C3" },
    { state: "confirmed" },
  ]);
  expect(c.ticket().status).toBe("draft_ready");
});
