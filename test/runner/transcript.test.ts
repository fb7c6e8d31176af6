import { expect, test } from "vitest";
import { limitIn } from "../../src/runner/rate-limits.ts";
import { Transcript } from "../../src/runner/transcript.ts";

/** Feeds the lines in small pieces, as a pipe may. */
function fed(lines: (string | object)[]) {
  const transcript = new Transcript(() => undefined);
  const output = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n");
  for (const piece of output.match(/[\s\S]{1,7}/g)) transcript.add(piece, 1);
  transcript.finish();
  return transcript;
}

function read(lines: (string | object)[]) {
  const { tail, usage } = fed(lines);
  return { text: tail, usage };
}

const usage = { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 7 };
const says = (id: string, part: object) => ({ type: "assistant", message: { id, usage, content: [part] } });
const claude = [
  { type: "system", subtype: "init" },
  says("a", { type: "text", text: "Looking." }),
  says("a", { type: "tool_use", name: "Edit" }),
  { type: "user", message: { content: [{ type: "tool_result", content: "A whole file" }] } },
  says("b", { type: "text", text: "Done." }),
];

test("Claude Code's total counts every model, and its messages stand in if it is stopped first", () => {
  const modelUsage = { large: { inputTokens: 300, outputTokens: 20 }, small: { cacheCreationInputTokens: 5 } };
  const result = { type: "result", result: "Done.", total_cost_usd: 0.42, usage, modelUsage };
  const text = "Looking.\n[Edit]\nDone.\n";
  expect(read([...claude, result])).toEqual({ text, usage: { usd: 0.42, inputTokens: 305, outputTokens: 20 } });
  expect(read(claude)).toEqual({ text, usage: { usd: null, inputTokens: 200, outputTokens: 14 } });
});

test("Codex reports tokens and no price", () => {
  const lines = [
    { type: "thread.started", thread_id: "x" },
    { type: "item.completed", item: { type: "agent_message", text: "Done." } },
    { type: "turn.completed", usage: { input_tokens: 100, cached_input_tokens: 60, output_tokens: 9 } },
    { type: "turn.failed", error: { message: "Usage limit reached" } },
  ];
  expect(read(lines)).toEqual({
    text: "Done.\nUsage limit reached\n",
    usage: { usd: null, inputTokens: 100, outputTokens: 9 },
  });
});

test("any other line is text, and a negative cost buys no budget", () => {
  const lines = ["Plain", "{ not JSON", '{"type":"order"}'];
  expect(read(lines)).toEqual({ text: `${lines.join("\n")}\n`, usage: undefined });
  expect(read([{ type: "result", total_cost_usd: -5 }]).usage.usd).toBeNull();
});

const rejected = { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: 1_800_000_000 } };
const fails = (message: string) => ({ type: "turn.failed", error: { message } });

test.each([
  ["a test's own words", ["expected 200, got 429", says("a", { text: "Rate limit reached" })], undefined],
  ["a limit that was outlived", [rejected, { type: "result", is_error: false }], undefined],
  ["another failure", [fails("stream disconnected")], undefined],
  ["a plan that is used up", [rejected, { type: "result", is_error: true }], { resetsAt: "2027-01-15T08:00:00.000Z" }],
  ["an overloaded API", [{ type: "result", is_error: true, api_error_status: 529 }], {}],
  ["Codex's limit", [fails("You've hit your usage limit.")], {}],
])("a limit is read from the agent's own report: %s", (_, lines, limit) => expect(fed(lines).limit).toEqual(limit));

test.each([
  ["in 2 hours 5 minutes.", new Date(2027, 0, 4, 11, 6)],
  ["at 3:45 PM.", new Date(2027, 0, 4, 15, 46)],
  ["at Jan 6th, 2027 8:00 AM.", new Date(2027, 0, 6, 8, 1)],
])("Codex's limit ends a minute after it says, %s", (when, end) => {
  const message = `You've hit your usage limit. Try again ${when}`;
  expect(limitIn(message, new Date(2027, 0, 4, 9))).toEqual({ resetsAt: end.toJSON() });
});
