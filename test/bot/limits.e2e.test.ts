import { expect, test } from "vitest";
import { callers } from "../support/operations.ts";
import { operator, world } from "../support/world.ts";

// The stand-in refuses anything past a Block Kit limit, and every test ends by checking that it refused nothing.
test.each(["en", "id"])(
  "in %s, every surface of a crowded 1,000-message ticket is within Slack's limits",
  async (language) => {
    // A socket drops when setting this up keeps a busy machine from answering its pings.
    const w = await world({ transport: "http", policy: `language: ${language}` });
    const { agent, person } = callers(w.app);
    const long = "& <so> on ".repeat(60);
    const kinds = ["It fails", "I think it is caused by", "We decided on", "Why is that"];
    const files = [{ name: long, permalink: `https://files.example/${"f".repeat(170)}` }];
    for (let earlier = 0; earlier < 4; earlier++) await w.capture(w.seed([`Invoice export fails ${long}`])[0]);
    const [root] = w.seed(
      Array.from({ length: 1000 }, (_, at) => ({
        text: `${at ? kinds[at % 4] : "Invoice export fails"} ${at} ${long}`,
        username: long,
        files,
      })),
    );
    await w.capture(root);
    const ticket = "T-5";
    await person("evidence add", { ticket, text: long });
    for (const claim of ["C5", "C9", "C13", "C17"]) await person("confirm", { ticket, claim, evidence: ["E1"] });
    await agent("next", { ticket, text: long });
    await person("draft", { ticket, text: `Fixed [redacted] ${"x".repeat(2980)}` });
    await w.command("send");
    w.faults.add({ method: "chat.postMessage", failure: { kind: "reset" } });
    await w.submit();
    await w.command("status");
    const [card] = w.workspace.ephemerals.slice(-1);
    expect(card.text).toContain("T-5");

    for (const value of [
      "claims T-5 30",
      "claims T-5 9999",
      "case T-5",
      "copy T-5",
      "form T-5 evidence",
      "form T-5 split",
      "record T-5",
      "finish T-5",
      "form T-5 solved",
      "form T-5 claim C2",
    ]) {
      await w.settled(w.slack.interactions.click(operator, card, { type: "button", action_id: "ticket:any", value }));
      expect(w.modal().definition.blocks.length, value).toBeGreaterThan(1);
    }
  },
);
