import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { bytesIn, cli, thread } from "../../support/cli.ts";
import { callers, fixed, implementing, oneTicket } from "../../support/operations.ts";
import { world } from "../../support/world.ts";

const secret = 'Quokka"Marmalade';
const messages = [
  `The export of every single invoice from the month of March fails with ${secret} in it.`,
  { text: `\`\`\`ERROR bad ${secret}\nINFO done\`\`\``, username: secret, files: [{ name: `${secret}.png` }] },
];

/** A ticket with the secret in every place that holds words. */
async function soaked() {
  const d = await implementing(undefined, { messages: [messages[0], "I think it is the voucher.", messages[1]] });
  await d.capture([messages[0], `I think it is ${secret}.`, messages[1]]);
  await d.capture([messages[0], "I think it is the cache.", messages[1]]);
  const done = [
    await d.agent("claim add", { text: secret, via: "call", from: secret }),
    await d.agent("next", { text: secret }),
    await d.agent("diagnose", { leading: `Maybe ${secret}`, unrivalled: secret, check: secret }),
    await d.agent("run", { command: ["echo", secret] }),
    await d.person("attest", { result: "fail", text: secret, device: secret, build: secret }),
    await d.agent("evidence add", { file: "-", stdin: `log ${secret}`, environment: secret }),
    await d.agent("withdraw", { evidence: "E2", reason: secret }),
    await d.agent("verify", {
      outcome: "configuration",
      evidence: ["E3"],
      untested: [secret],
      explain: secret,
      remedy: secret,
    }),
    await d.person("released", { version: secret }),
    await d.agent("draft", { text: secret }),
    await d.person("review", { subject: "V1", reject: secret }),
    await d.agent("move", { status: "blocked", reason: secret, waitsOn: secret, until: secret }),
  ];
  expect(done.filter(({ refused }) => refused)).toEqual([]);
  expect(bytesIn(d.home)).toContain(secret);
  return d;
}

test("redact leaves no byte of a value in the tables, the index, the log or the artifacts, in any ticket, and keeps it out", async () => {
  const d = await soaked();
  await d.agent("split", { title: `Part ${secret}`, message: ["3"] });
  const claims = d.ticket().claims.length;
  expect((await d.person("redact", { stdin: `${secret}\n` })).tickets.toSorted()).toEqual(["T-1", "T-2"]);
  expect(bytesIn(d.home)).not.toMatch(/quokka|marmalade/i);
  expect((await d.agent("evidence show", { evidence: "E3" })).evidence.output).toBe("log [redacted]");
  expect((await d.agent("search", { words: "invoice" })).tickets).toHaveLength(2);

  await d.capture([messages[0], "I think it is the cache.", messages[1]]);
  expect(d.ticket().claims).toHaveLength(claims);
  await d.capture([`A new thread with ${secret}`], 1_700_000_500);
  await d.agent("next", { text: secret });
  expect(bytesIn(d.home)).not.toMatch(/quokka|marmalade/i);
});

test("redact also finds a value that is a tracker id, or that is cut short in another ticket's title", async () => {
  const d = await oneTicket();
  await d.capture(["It fails."], 1_700_000_500);
  await d.agent("link", { ticket: "T-2", tracker: "KUMQUAT-7788" });
  await d.agent("set", { ticket: "T-2", title: "Fails with KUMQUAT-77…" });
  await d.person("redact", { stdin: "KUMQUAT-7788" });
  expect(bytesIn(d.home)).not.toMatch(/kumquat/i);
});

test("erase leaves the id and the fact, and an import does not bring the ticket back", async () => {
  const d = await soaked();
  expect(await d.agent("erase")).toEqual({ refused: "not_permitted" });
  await d.person("erase");
  expect(await d.capture(messages)).toEqual({ refused: "ticket_erased" });
  expect(await d.agent("next", { text: "Go on" })).toEqual({ refused: "ticket_erased" });
  expect(bytesIn(d.home)).not.toMatch(/quokka|marmalade|invoice|voucher/i);
  expect((await d.agent("show")).text).toMatch(/^# T-1\nErased by operator:local/);
  expect(d.events().map(({ type }) => type)).toEqual(expect.arrayContaining(["thread.captured", "ticket.erased"]));
});

test("after an erasure, an operator's own capture makes a new ticket, and the id is not reused", async () => {
  const w = await world();
  const root = await w.confirming();
  await callers(w.app).person("erase");
  await w.submit();
  await w.capture(root);
  expect([w.posts, w.ticket("T-1").messages, w.ticket(`T0SANDBOX:${w.channel}:${root}`).id]).toEqual([[], [], "T-2"]);
});

test("while another program reads the database, redact says that it is not finished; run again, it finishes", () => {
  const threadcase = cli();
  threadcase.capture(thread(messages));
  const reader = new Sqlite(join(threadcase.home, "threadcase.db")).exec("BEGIN");
  reader.prepare("SELECT * FROM tickets").all();
  expect(threadcase.run(["redact", "T-1"], secret)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("NOT FINISHED"),
  });
  reader.exec("COMMIT");
  expect(threadcase.run(["redact", "T-1"], secret).status).toBe(0);
  expect(bytesIn(threadcase.home)).not.toMatch(/quokka|marmalade/i);
  reader.close();
  expect(threadcase.run(["redact", "T-1"], "ab").status).toBe(2);
});

test("redact leaves a ticket in its status, though it rewrites a run that once failed", async () => {
  const d = await implementing();
  await d.run(["node", "check.js", secret]);
  d.edit(fixed);
  await d.run();
  await d.agent("move", { status: "verifying" });
  await d.agent("redact", { stdin: secret });
  expect([d.ticket().evidence[0].origin.argv.at(-1), d.ticket().status]).toEqual(["[redacted]", "verifying"]);
});
