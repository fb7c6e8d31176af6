import { expect, test } from "vitest";
import { people } from "../../../src/sandbox/samples.ts";
import { world } from "../../support/world.ts";

const { owner } = people;

async function asked() {
  const w = await world({ policy: `owners: [${owner}]` });
  await w.capture(w.seed(["Can we pay our invoices after 30 days?"])[0]);
  await w.click("Wait, or ask an owner");
  await w.fill({ waitingOn: "owner", question: "30 days?" });
  await w.homeOf(owner);
  await w.click("Answer", owner);
  return w;
}

test("the owner and the sender are both told that the client may read the owner's words", async () => {
  const w = await asked();
  expect(w.dialog(owner)).toContain("The client may read this");
  await w.type({ decision: "Not 30 days, they often pay late." }, owner);
  await w.dismiss(owner);
  await w.click("Answer", owner);
  await w.fill({}, owner);
  await w.command("draft");
  expect(w.told()).toMatch(/often pay late.*It quotes the owner/);
  await w.command("send");
  expect(w.dialog()).toContain("It quotes the owner");

  await w.type({ reply: "We have to keep the present terms." });
  await w.dismiss();
  await w.command("send");
  expect(w.dialog()).toContain("present terms");
  expect(w.dialog()).not.toContain("It quotes the owner");
});

test("after the owner's answer, the next steps are to send it and then to close", async () => {
  const w = await asked();
  await w.fill({ decision: "We keep the present terms." }, owner);
  await w.command("status");
  expect(w.told()).toContain("The owner has decided. Tell the client.");
  await w.command("send");
  await w.submit();
  await w.command("status");
  await w.clicks("Finish", "Answered");
  expect([w.posts.length, w.ticket().closure.as]).toEqual([1, "answered"]);
});
