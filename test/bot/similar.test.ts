import { expect, test } from "vitest";
import { callers } from "../support/operations.ts";
import { operator, secondOperator, stranger, world } from "../support/world.ts";

/** T-1 was answered in a private channel that only the first operator is in. T-2 is the same problem, in a public one. */
async function twoClients(policy = "") {
  const w = await world({ policy });
  const theirs = w.workspace.addChannel("kestrel-support", { kind: "private" });
  theirs.members.splice(theirs.members.indexOf(secondOperator), 1);
  const earlier = [
    { user: stranger, text: "Labels print blank on the thermal printer <!channel>." },
    { user: operator, text: "Try switching the Kestrel printer to raster mode." },
    { user: stranger, text: "That worked, thanks!" },
  ];
  await w.capture(w.seed(earlier, theirs.id)[0], operator, theirs.id);
  await w.capture(w.seed([{ user: stranger, text: "Our thermal printer prints blank labels." }])[0]);
  return w;
}

test("the card names a similar ticket, and a click reuses an answer, which names its ticket and cannot be sent with a name left out", async () => {
  const w = await twoClients();
  expect(w.told()).toContain("Like T-1");
  await w.command("similar");
  expect(w.told()).toMatch(/Similar tickets.*T-1.*Remedy, only reported by us.*raster mode/);
  expect(JSON.stringify(w.ticket("T-2").drafts)).not.toContain("raster");

  await w.click("Use T-1's answer");
  expect(w.told()).toMatch(/switching the \[NAME LEFT OUT\] printer to raster mode.*reuses the answer of T-1/);
  await w.command("send T-2");
  expect(w.dialog()).toContain("reuses the answer of T-1");
  await w.submit();
  expect(w.posts).toEqual([]);
  await w.submit("Try switching the printer to raster mode.");
  expect(w.posts).toHaveLength(1);
});

test("someone outside the private channel finds no trace of its ticket, and cannot reuse it", async () => {
  const w = await twoClients();
  await callers(w.app).person("link", { ticket: "T-2", tracker: "T-1" });
  expect(w.ticket("T-1").related).toEqual([{ type: "related_to", ticket: "T-2" }]);

  const seen = [];
  for (const text of ["search raster", "search printers labelled", "similar T-2", "status T-2"]) {
    await w.command(text, secondOperator);
    seen.push(w.told(secondOperator));
  }
  await w.click("Everything else", secondOperator);
  seen.push(w.dialog(secondOperator));
  await w.click("View case.md", secondOperator);
  expect(w.dialog(secondOperator)).toContain("thermal printer");
  expect([...seen, w.dialog(secondOperator)].join()).not.toMatch(/T-1\b|raster|kestrel/i);

  const reuse = { type: "button", action_id: "ticket:any", value: "reuse T-2 T-1" };
  await w.settled(w.slack.interactions.click(secondOperator, w.seenBy(secondOperator).at(-1), reuse));
  expect(JSON.stringify(w.ticket("T-2").drafts)).not.toContain("raster");
  await w.clicks("Everything else", "View case.md");
  expect(w.dialog()).toContain("raster mode");
});

test("search and similar answer in Indonesian, with people's words inert", async () => {
  const w = await twoClients("language: id");
  await w.command("search cetak label kosong");
  expect(w.told()).toMatch(/Hasil yang mendekati.*T-1.*Solusi, baru dilaporkan oleh kita/);
  expect(w.told()).not.toContain("<!channel>");
  await w.command("similar");
  expect(w.told()).toMatch(/Tiket serupa.*T-1.*Pakai jawaban T-1/);
});
