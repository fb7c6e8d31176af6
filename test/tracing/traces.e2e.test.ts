import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { cli, scratch, thread, writeFiles } from "../support/cli.ts";
import { mcp } from "../support/mcp.ts";
import { report, repository } from "../support/operations.ts";
import { operator, standIn } from "../support/world.ts";

/** An OTLP/HTTP receiver on loopback. One that does not answer holds each request open. */
async function receiver({ answers = true } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request), response });
    if (answers) response.end("{}");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  const spans = () =>
    requests
      .flatMap(({ body }) => JSON.parse(body).resourceSpans)
      .flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans));
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${server.address().port}` };
  return { requests, spans, env, names: () => spans().map(({ name }) => name) };
}

test("the bot, the command line, MCP and an agent meet in one trace, and no log or span holds anyone's words", async () => {
  const [collector, { slack, channel, seed }] = [await receiver(), await standIn()];
  const eventsFile = join(scratch(), "logs/events.jsonl");
  const threadcase = cli({
    ...collector.env,
    OTEL_EXPORTER_OTLP_HEADERS: "x-team=support",
    THREADCASE_EVENTS_FILE: eventsFile,
    THREADCASE_LOG_LEVEL: "debug",
    THREADCASE_OPERATORS: operator,
    THREADCASE_REPOS: repository(),
    ...{ SLACK_API_URL: slack.apiUrl, SLACK_BOT_TOKEN: slack.botToken, SLACK_APP_TOKEN: slack.appToken },
  });
  const bot = threadcase.start(["serve"]);
  await bot.says(/is connected/);
  await slack.interactions.shortcut(operator, channel, seed(["The MARKER export fails.", "I think it is MARKER."])[0]);
  await expect.poll(() => slack.workspace.ephemerals.length).toBe(2);
  await slack.interactions.command(operator, channel, "/ticket search MARKER");
  await slack.interactions.command(operator, channel, "/ticket send");
  await expect.poll(() => slack.workspace.views.at(-1)?.definition.callback_id).toBe("confirm_send");
  await slack.interactions.submit(operator, slack.workspace.views.at(-1), { reply: "We are on MARKER." });
  await expect.poll(() => slack.workspace.publicEffects.length).toBe(1);

  threadcase.json("next", "T-1", "Check MARKER");
  threadcase.refused("move", "T-1", "draft_ready", "--reason", "MARKER");
  await (await mcp(threadcase)).onTicket("record", { claims: [{ text: "MARKER" }] });
  writeFiles(threadcase.folder, { "more.md": "MARKER" });
  await threadcase.start([
    "work",
    "T-1",
    "--instructions",
    "more.md",
    "--agent",
    "cat; threadcase run T-1 -- echo MARKER",
  ]).exited;
  threadcase.capture(thread(report, 1_600_000_000));
  bot.child.kill();
  const { stdout, stderr } = await bot.exited;

  const expected = [
    "ticket T-1",
    "slack:shortcut",
    "slack:confirm_send",
    "cli:next",
    "cli:move",
    "mcp:record",
    "cli:work",
    "cli:run",
  ];
  await expect.poll(collector.names).toEqual(expect.arrayContaining([...expected, "ticket T-2", "cli:capture"]));
  const span = (name: string) => collector.spans().find((each) => each.name === name);
  const root = span("ticket T-1");
  for (const name of expected.slice(1))
    expect(span(name), name).toMatchObject({ traceId: root.traceId, parentSpanId: root.spanId });
  expect(collector.names().filter((name) => name.startsWith("ticket"))).toHaveLength(2);
  expect(span("cli:capture").traceId).not.toBe(root.traceId);
  expect(span("cli:move")).toMatchObject({
    status: { code: 2, message: "gate_unmet" },
    events: [{ name: "action.refused" }],
  });
  expect(collector.requests[0]).toMatchObject({ url: "/v1/traces", headers: { "x-team": "support" } });

  const copied = readFileSync(eventsFile, "utf8");
  expect(
    copied
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .sort((a, b) => a.seq - b.seq),
  ).toEqual(threadcase.events());
  expect(statSync(eventsFile).mode & 0o777).toBe(0o600);
  expect(stderr).toContain('"level":20');
  expect([stdout, stderr, copied, ...collector.requests.map(({ body }) => body)].join()).not.toMatch(/MARKER/i);
});

test("a user who opts in gets the prose of events", async () => {
  const collector = await receiver();
  const { capture, json, folder } = cli({
    ...collector.env,
    THREADCASE_TRACE_TEXT: "1",
    THREADCASE_EVENTS_FILE: "events.jsonl",
  });
  json("next", capture(thread(report)), "Check MARKER");
  await expect.poll(() => JSON.stringify(collector.spans())).toContain("Check MARKER");
  expect(readFileSync(join(folder, "events.jsonl"), "utf8")).toContain("Check MARKER");
});

test("a command has ended before a collector that never answers gives up, and one that is not there changes nothing", async () => {
  const collector = await receiver({ answers: false });
  const { start, folder } = cli({ ...collector.env, OTEL_EXPORTER_OTLP_TIMEOUT: "600000" });
  writeFiles(folder, { "thread.json": thread(report) });
  expect(await start(["capture", "thread.json"]).exited).toMatchObject({ status: 0, stderr: "" });
  await expect.poll(() => collector.requests.length).toBe(1);
  expect(collector.requests[0].response.destroyed).toBe(false);
  collector.requests[0].response.end("{}");

  const nowhere = cli({
    OTEL_EXPORTER_OTLP_ENDPOINT: "http://127.0.0.1:1",
    OTEL_EXPORTER_OTLP_TIMEOUT: "100",
    THREADCASE_EVENTS_FILE: "/dev/null/x",
  });
  expect(nowhere.capture(thread(report))).toBe("T-1");
});

test.each([[{}], [{ OTEL_SDK_DISABLED: "true", OTEL_EXPORTER_OTLP_ENDPOINT: "http://127.0.0.1:1" }]])(
  "with %j, nothing of the SDK is loaded or started",
  (env) => {
    const { run, folder } = cli({ ...env, NODE_DEBUG: "module,esm,child_process" });
    writeFiles(folder, { "thread.json": thread(report) });
    const { stderr } = run(["capture", "thread.json"]);
    expect(stderr).toContain("better-sqlite3");
    expect(stderr).not.toMatch(/opentelemetry|exporter\.mjs/);
  },
);
