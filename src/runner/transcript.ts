import * as z from "zod";
import type { Usage } from "../ticket/types/agent-work.ts";
import { type Limit, limitIn } from "./rate-limits.ts";

const amount = z.number().min(0).catch(0);
const texts = z.array(z.object({ text: z.string().optional(), name: z.string().optional() })).catch([]);
const claudeTokens = z.object({
  input_tokens: amount,
  output_tokens: amount,
  cache_read_input_tokens: amount,
  cache_creation_input_tokens: amount,
});
const modelTokens = z.object({
  inputTokens: amount,
  outputTokens: amount,
  cacheReadInputTokens: amount,
  cacheCreationInputTokens: amount,
});

/** The lines of Claude Code's `--output-format stream-json`, then those of Codex's `--json`. */
const report = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("assistant"),
    error: z.string().catch(""),
    message: z.object({ id: z.string().catch(""), content: texts, usage: claudeTokens.optional() }),
  }),
  z.object({
    type: z.literal("result"),
    result: z.string().catch(""),
    is_error: z.boolean().catch(false),
    errors: z.array(z.string()).catch([]),
    api_error_status: z.number().catch(0),
    total_cost_usd: z.number().min(0).nullable().catch(null),
    modelUsage: z.record(z.string(), modelTokens).catch({}),
    usage: claudeTokens.optional(),
  }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z
      .object({ status: z.string(), resetsAt: z.number().min(0).max(1e10).optional().catch(undefined) })
      .catch({ status: "" }),
  }),
  z.object({
    type: z.literal("item.completed"),
    item: z.object({ text: z.string().optional(), message: z.string().optional() }),
  }),
  z.object({ type: z.literal("turn.completed"), usage: z.object({ input_tokens: amount, output_tokens: amount }) }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({
    type: z.enum([
      ...["system", "user", "stream_event", "tool_progress"],
      ...["thread.started", "turn.started", "item.started", "item.updated"],
    ] as const),
  }),
]);

type Tokens = Omit<Usage, "usd">;

const longestLine = 2 ** 22;
const keptCharacters = 20_000;

/** Follows what an agent prints. The presets report in JSON lines, which become text and usage. Any other line is text. */
export class Transcript {
  /** When it last printed anything, by `performance.now()`. */
  heardAt = performance.now();
  /** The end of its text. */
  tail = "";
  /** Undefined until the agent reports any. */
  usage: Usage | undefined;
  /** Set while its last report says that a limit has stopped it. */
  limit: Limit | undefined;
  readonly #echo: (text: string) => void;
  readonly #unfinished = new Map<number, string>();
  readonly #tokens = new Map<string, Tokens>();

  constructor(echo: (text: string) => void) {
    this.#echo = echo;
  }

  add(text: string, pipe: number): void {
    this.heardAt = performance.now();
    const lines = text.split("\n");
    lines[0] = `${this.#unfinished.get(pipe) ?? ""}${lines[0]}`;
    const rest = lines.pop() ?? "";
    // A line that never ends is dropped whole: the redactor would not recognise a secret that was cut in half.
    this.#unfinished.set(pipe, rest.length > longestLine ? "" : rest);
    this.#read(lines);
  }

  finish(): void {
    this.#read([...this.#unfinished.values()].filter(Boolean));
  }

  #read(lines: readonly string[]): void {
    const text = lines.flatMap((line) => this.#textOf(line).map((each) => `${each}\n`)).join("");
    this.tail = `${this.tail}${text}`.slice(-keptCharacters);
    if (text !== "") this.#echo(text);
  }

  #textOf(line: string): string[] {
    const said = reportIn(line);
    if (said !== undefined) this.limit = limitAfter(said, this.limit);
    switch (said?.type) {
      case undefined:
        return [line];
      case "assistant":
        // The total comes only at the very end, so these stand in for it if the agent is stopped before then.
        if (said.message.usage) this.#count(said.message.id, fromClaude(said.message.usage));
        return said.message.content.flatMap(({ text, name }) => text ?? (name ? `[${name}]` : []));
      case "result":
        this.#total(said);
        return [said.result, ...said.errors].filter((text) => !this.tail.includes(text));
      case "item.completed":
        return [said.item.text ?? said.item.message ?? []].flat();
      case "turn.completed":
        this.#count(`turn ${this.#tokens.size}`, {
          inputTokens: said.usage.input_tokens,
          outputTokens: said.usage.output_tokens,
        });
        return [];
      case "turn.failed":
        return [said.error.message];
      case "error":
        return [said.message];
      default:
        return [];
    }
  }

  /** Claude Code repeats a message's usage with each of its parts, so a repeat replaces the earlier count. */
  #count(id: string, tokens: Tokens): void {
    this.#tokens.set(id, tokens);
    this.usage = { usd: this.usage?.usd ?? null, ...sum([...this.#tokens.values()]) };
  }

  /** `modelUsage` comes first, because `usage` leaves out subagents. */
  #total({ total_cost_usd, modelUsage, usage }: Extract<z.output<typeof report>, { type: "result" }>): void {
    const byModel = Object.values(modelUsage).map((model) => ({
      inputTokens: model.inputTokens + model.cacheReadInputTokens + model.cacheCreationInputTokens,
      outputTokens: model.outputTokens,
    }));
    const parts = byModel.length > 0 ? byModel : usage ? [fromClaude(usage)] : [...this.#tokens.values()];
    this.usage = { usd: total_cost_usd, ...sum(parts) };
  }
}

/** An agent that goes on after a limit has got past it. */
function limitAfter(said: z.output<typeof report>, earlier: Limit | undefined): Limit | undefined {
  switch (said.type) {
    case "rate_limit_event": {
      const { status, resetsAt } = said.rate_limit_info;
      return status === "rejected" ? { resetsAt: resetsAt ? new Date(resetsAt * 1000).toJSON() : undefined } : earlier;
    }
    case "assistant":
      if (said.error === "") return undefined;
      return earlier ?? (["rate_limit", "overloaded"].includes(said.error) ? {} : undefined);
    case "result":
      if (!said.is_error) return undefined;
      if ([429, 529].includes(said.api_error_status)) return earlier ?? {};
      return earlier ?? limitIn([said.result, ...said.errors].join("\n"));
    case "turn.failed":
      return limitIn(said.error.message);
    case "error":
      return limitIn(said.message);
    case "turn.completed":
      return undefined;
    default:
      return earlier;
  }
}

const fromClaude = (usage: z.output<typeof claudeTokens>): Tokens => ({
  inputTokens: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
  outputTokens: usage.output_tokens,
});

const sum = (parts: readonly Tokens[]): Tokens => ({
  inputTokens: parts.reduce((total, { inputTokens }) => total + inputTokens, 0),
  outputTokens: parts.reduce((total, { outputTokens }) => total + outputTokens, 0),
});

function reportIn(line: string): z.output<typeof report> | undefined {
  try {
    return line.startsWith("{") ? report.safeParse(JSON.parse(line)).data : undefined;
  } catch {
    return undefined;
  }
}
