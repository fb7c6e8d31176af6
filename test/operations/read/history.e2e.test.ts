import { expect, test } from "vitest";
import { cli, thread } from "../../support/cli.ts";
import { oneTicket, proven, report } from "../../support/operations.ts";

test("events are filtered by ticket, run, type and time", () => {
  const { capture, json, events, refused } = cli();
  capture(thread(report));
  capture(thread(report, 1_600_000_000));
  json("next", "T-2", "Look");
  const types = (...args: string[]) => events(...args).map(({ type }) => type);
  const { run_id, time } = events().at(-1);

  expect(types("--run", run_id.slice(0, 8))).toEqual(["next.recorded", "status.changed", "status.changed"]);
  expect(types("T-1", "--type", "claim", "--type", "next.recorded")).toEqual(["claim.extracted", "claim.extracted"]);
  expect(types("--type", "clai")).toEqual([]);
  expect(types("--since", time)).toEqual(types("--run", run_id));
  expect([...types("--until", time), ...types("--since", time)]).toEqual(types("--since", "1h"));
  expect(types("--until", "2020-01-01")).toEqual([]);
  expect([refused("events", "--since", "soon").status, refused("events", "T-9").status]).toEqual([2, 2]);
});

test("--follow prints what is there, then each new event once", async () => {
  const { capture, json, start, events } = cli();
  capture(thread(report));
  const follower = start(["events", "T-1", "--follow"]);
  await follower.says(/thread\.captured/);
  json("next", "T-1", "Look");
  json("set", "T-1", "--priority", "high");
  await follower.says(new RegExp(`"seq":${events().at(-1).seq},.*\n`));
  follower.child.kill();
  expect(
    (await follower.exited).stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual(events("T-1"));
});

test("the timeline tells the story, and adds up the time in each status", async () => {
  let minutes = 0;
  const d = await oneTicket({ now: () => new Date(Date.UTC(2026, 2, 10, 9, minutes)) });
  for (const [later, name, input] of [
    [5, "next", { text: "Retry" }],
    [10, "move", { status: "blocked", reason: "The log" }],
    [180, "move", { status: "investigating" }],
    [20, "close", { as: "answered" }],
  ]) {
    minutes += later;
    await d.person(name, input);
  }
  minutes += 1000;
  const { text } = await d.agent("timeline");
  expect(text).toMatch(/claim\.extracted × 2[\s\S]*blocked · 10 Mar 2026 09:15 UTC · by operator:local · 3 h 0 min/);
  expect(text.split("Time in each status:")[1].trim().split(/\s\s+/)).toEqual([
    "captured",
    "5 min",
    "investigating",
    "30 min",
    "blocked",
    "3 h 0 min",
  ]);
});

test("stats measure what the ledger shows of real work", async () => {
  expect((await (await oneTicket()).agent("stats")).metrics).toMatchObject({
    classification_accuracy: null,
    first_evidence_ms: null,
  });
  const d = await proven();
  await d.capture(["Nobody has looked at this one."], 1_600_000_000);
  await d.person("evidence add", { text: "I saw two fees", confirms: "C1" });
  await d.person("claim label", { claim: "C2", kind: "note" });
  const { tickets, worked, metrics } = await d.agent("stats");
  expect({ tickets, worked, ...metrics }).toEqual({
    ...{
      tickets: 2,
      worked: 1,
      classification_accuracy: 0.5,
      findings_backed: 0.5,
      false_positives: 0,
      human_corrections: 1,
    },
    first_evidence_ms: Date.parse(d.ticket().evidence[0].time) - Date.parse(d.ticket().createdAt),
  });

  await d.person("review", { subject: "C3", reject: "It shows something else" });
  expect((await d.agent("stats")).metrics).toMatchObject({
    findings_backed: 0,
    false_positives: 1,
    human_corrections: 2,
  });
  expect((await d.agent("stats", { since: "2999-01-01" })).tickets).toBe(0);
});
