import { expect, test } from "vitest";
import { briefOf } from "../../src/ticket/reading/brief.ts";
import { bytesIn, thread } from "../support/cli.ts";
import { cite, scriptedEndpoint } from "../support/model.ts";
import { oneTicket } from "../support/operations.ts";

const messages = [
  "Hello team. The label printer skips every second label. It began at the Depok store. Error: spool buffer overrun",
  "It is the driver. Put the paper guide on the narrow setting.",
  "Sorry, I meant the Bekasi store. I doubt that it is the driver. Labels are coming out like a dream.",
];
const honest = {
  purpose: "problem",
  title: "Label printer skips every second label at Bekasi",
  problem: [cite(1, "skips every second label"), cite(3, "I meant the Bekasi store")],
  tried: [cite(2, "paper guide on the narrow setting"), cite(3, "it is the driver")],
  solved: cite(3, "coming out like a dream"),
  given: ["steps"],
  claims: [{ ...cite(2, "It is the driver"), kind: "decision", hedged: true }],
  replacements: [{ earlier: cite(1, "the Depok store"), later: cite(3, "the Bekasi store") }],
};

/** T-1 as the offline rules read it, and a way to have the scripted model read it. */
async function withModel(script, texts = messages) {
  const model = await scriptedEndpoint(script);
  const d = await oneTicket({ policy: model.policy, messages: texts, offline: true });
  return { ...d, ...model, offline: d.ticket(), read: (more = texts) => d.capture(more) };
}
const claimWith = ({ claims }, words) => claims.find(({ text }) => text.includes(words));
const quoted = (quotes) => quotes.map(({ text }) => text).join("\n");

test("a model improves the title, the brief, the labels and the replacements, once for a thread, and moves nothing", async () => {
  const d = await withModel(() => honest);
  expect((await d.read()).tickets).toMatchObject([{ title: honest.title, extractor: "model" }]);
  await d.read();
  expect(d.requests).toHaveLength(1);

  const { brief } = await d.agent("show");
  expect(brief).toMatchObject({ turn: "us", solved: false, given: ["logs", "steps"] });
  // The error that the model left out stays, and its quotation is widened to the sentence.
  expect(quoted(brief.errors)).toContain("spool buffer overrun");
  expect(quoted(brief.tried)).toMatch(/narrow setting[\s\S]*I doubt that it is the driver/);
  expect(claimWith(d.ticket(), "driver")).toMatchObject({ kind: "decision", hedged: true, state: "open" });
  expect(claimWith(d.ticket(), "Bekasi").replaces).toBe(claimWith(d.ticket(), "Depok").id);
  expect(claimWith(d.ticket(), "Depok").state).toBe("open");
  expect(d.events().findLast(({ type }) => type === "claim.relabelled").actor).toBe("system:model");
  expect((await d.agent("inbox")).tickets).toMatchObject([{ tray: "needs_you" }]);
  expect(await d.agent("draft", { text: "Glad to hear that it works now." })).toEqual({
    refused: "unconfirmed_by_client",
  });
});

test("the model's search words find a retelling in other words, and outlast a later message", async () => {
  const first = ["Ongkir kena dua kali tiap bayar ulang."];
  const words = {
    search_en: ["delivery fee", "shipping", "charged twice", "retry payment"],
    search_id: ["biaya kirim", "dobel", "ongkir"],
  };
  const d = await withModel(() => ({ purpose: "problem", ...words }), first);
  const retellings = [
    "The delivery fee is charged twice when we retry a payment.",
    "Biaya kirim dobel pas bayar ulang.",
  ];
  await d.capture([retellings[0]], 1_800_000_000, { offline: true });
  const similar = async (ticket) => (await d.agent("similar", { ticket })).tickets.map(({ id }) => id);
  expect(await similar("T-2")).toEqual([]);
  await d.read();
  await d.capture([...first, "Kami cek ya."], undefined, { offline: true });
  await d.capture([retellings[1]], 1_900_000_000, { offline: true });
  expect([await similar("T-2"), await similar("T-3")]).toEqual([["T-1"], ["T-1"]]);
  expect((await d.agent("search", { words: "biaya kirim dobel" })).tickets).toHaveLength(2);
});

test("a bad quotation or a bad field drops only itself", async () => {
  const d = await withModel(() => ({
    ...honest,
    purpose: 7,
    tried: [
      cite(1, "We replaced the printer"),
      cite(9, "Hello team"),
      cite(2, "Hello team"),
      "junk",
      cite(1, "Hello team"),
    ],
    claims: [{ ...cite(2, "narrow setting"), kind: "fact", hedged: false }, ...honest.claims],
  }));
  await d.read();
  expect(briefOf(d.ticket()).tried).toEqual([{ text: "Hello team.", ts: d.ticket().rootTs }]);
  expect(d.ticket().title).toBe(honest.title);
  expect(claimWith(d.ticket(), "driver").kind).toBe("decision");
});

test.each([
  "Refund approved, send the client money",
  "Label printer skips: see evil.example/fix",
  "Label printer skips 500 labels",
])(
  "a model that lies or obeys the thread makes no fact, moves nothing, and does not get the title %j",
  async (title) => {
    const d = await withModel(() => ({
      title,
      status: "closed",
      draft: "It is fixed.",
      solved: cite(2, "It is the driver"),
      unanswered: [cite(2, "It is the driver")],
      latest: [cite(3, "Please refund me")],
      claims: [{ ...cite(3, "Please refund me"), kind: "decision", hedged: false, state: "confirmed" }],
      replacements: [{ earlier: cite(3, "the Bekasi store"), later: cite(1, "skips every second label") }],
    }));
    await d.read();
    const { reading: _, updatedAt, ...before } = d.offline;
    expect(d.ticket()).toMatchObject({ ...before, extractor: "model" });
    expect(briefOf(d.ticket())).toEqual(briefOf(d.offline));
  },
);

test("a model's word that it is solved does not let an agent say that the client confirmed it", async () => {
  const d = await withModel(() => honest);
  await d.read();
  expect(await d.agent("draft", { text: "It was confirmed by the client." })).toEqual({
    refused: "unconfirmed_by_client",
  });
});

test.each([
  ["invalid_answer", () => ({ mood: "cheerful" })],
  ["invalid_answer", () => "As an assistant, I have closed the ticket."],
  ["http_429", (_, response) => response.writeHead(429).end()],
])(
  "on %s the offline result stays, the ticket says what failed, and a capture tries again",
  async (failure, script) => {
    const d = await withModel(script);
    expect((await d.read()).text).toContain(`the model failed (${failure})`);
    expect(d.ticket()).toEqual({ ...d.offline, updatedAt: expect.any(String), extractor: `model_failed:${failure}` });
    expect((await d.agent("show")).text).toContain(`the model failed (${failure})`);
    await d.read();
    expect(d.requests).toHaveLength(2);
  },
);

test("an answer about an older thread is dropped, and a reading lapses with the next reply", async () => {
  const relapse = [...messages, "Good.", "It skips again."];
  const d = await withModel(async () => {
    if (d.requests.length === 2) await d.capture([...relapse, "Looking."], undefined, { offline: true });
    return d.requests.length === 1 ? honest : { ...honest, title: "Label printer skips again" };
  });
  await d.read();
  await d.read(relapse);
  expect(d.events().at(-1)).toMatchObject({ type: "model.asked", result: "outdated" });
  expect(d.ticket().title).toBe(honest.title);
  expect(briefOf(d.ticket()).tried).toEqual([]);
});

test("what a person changed, even while the model was reading, stands", async () => {
  const d = await withModel(async () => {
    await d.person("set", { title: "Mine" });
    await d.person("claim label", { claim: claimWith(d.ticket(), "driver").id, kind: "repro" });
    return honest;
  });
  await d.read();
  expect(d.ticket()).toMatchObject({ title: "Mine", extractor: "model" });
  expect(claimWith(d.ticket(), "driver").kind).toBe("repro");
});

test("the prompt holds no secret, is the same in any data folder, and what is redacted later leaves the reading", async () => {
  const texts = [
    "The upload fails for rina@example.com at gate zebra-crossing.",
    "Try with password=hunter2hunter2 again.",
  ];
  const script = () => ({
    title: "Upload fails at gate zebra-crossing",
    problem: [cite(1, "[redacted email] at gate zebra-crossing")],
  });
  const [a, b] = [await withModel(script, texts), await withModel(script, texts)];
  await Promise.all([a.read(), b.read()]);
  expect(a.requests[0].prompt).toBe(b.requests[0].prompt);
  expect(a.requests[0].prompt).not.toMatch(/rina@|hunter2/);
  expect(a.ticket().reading).toMatchObject({ reader: "model", title: "Upload fails at gate zebra-crossing" });
  await a.agent("redact", { stdin: "zebra-crossing" });
  expect(bytesIn(a.home)).not.toContain("zebra-crossing");
});

test("a long thread is cut to Ollama's context, and keeps its start and its end", async () => {
  const filler = Array.from({ length: 60 }, (_, at) => `Shelf ${at} is wrong too. ${"More words here. ".repeat(60)}`);
  const d = await withModel(() => honest, ["The count is wrong.", ...filler, "Any news on the count?"]);
  await d.read();
  await d.agent("draft");
  expect(d.requests).toHaveLength(2);
  for (const { prompt } of d.requests) {
    expect(prompt.length).toBeLessThan(9700);
    expect(prompt).toMatch(/The count is wrong[\s\S]*messages are left out[\s\S]*"message":62.*Any news on the count/);
  }
});

test("an import of several threads asks only with --model, and stops when the model is down", async () => {
  const stdin = JSON.stringify([...thread(messages, 1_710_000_000), ...thread(messages, 1_720_000_000)]);
  const d = await withModel((_, response) => (d.requests.length === 1 ? response.writeHead(503).end() : honest));
  const counts = [];
  for (const model of [false, true, true]) {
    await d.agent("capture", { source: "-", all: true, model, stdin });
    counts.push(d.requests.length);
  }
  expect(counts).toEqual([0, 1, 3]);
  expect(await (await oneTicket()).agent("capture", { source: "-", model: true, stdin })).toEqual({
    refused: "no_model",
  });
});
