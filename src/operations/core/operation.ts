import * as z from "zod";
import { exitStatus, fail, ThreadcaseError } from "../../errors.ts";
import { type Action, authorise, isForPeople } from "../../ticket/access/permissions.ts";
import { printable } from "../../ticket/text.ts";
import type { Context } from "./context.ts";
import { traced } from "./traced.ts";
import { seesEverything, visibleTicket } from "./visibility.ts";

/** One result in both forms: for programs and for people. */
export type Answer = Readonly<{
  json: object;
  text: string;
  /** What to do next. It follows the text. */
  next?: string;
  /** The exit status, where that is not 0. */
  status?: number;
  stream?: Stream;
}>;

export const wholeText = ({ text, next }: Answer): string => (next === undefined ? text : `${text}\nNext: ${next}`);

/** Too many values to hold at once. With `--json` they are a list under `name`.
 * Otherwise they are JSON Lines, where the answer has no text. `form` overrules the flag. */
export type Stream = Readonly<{ name: string; pages: AsyncIterable<readonly object[]>; form?: "lines" | "value" }>;

type FieldOf<Input extends z.ZodObject> = keyof Input["shape"] & string;

/** The names of a value's fields, and of the fields of those, as in `record`, whose input holds lists of objects. */
type FieldsIn<Value> = Value extends readonly (infer Item)[]
  ? FieldsIn<Item>
  : Value extends object
    ? { [Field in keyof Value]-?: (Field & string) | FieldsIn<Value[Field]> }[keyof Value]
    : never;

/** A use case, written once. The doors derive their commands, flags and help from it. */
export type Operation<Input extends z.ZodObject = z.ZodObject, Result = unknown> = Readonly<{
  name: string;
  summary: string;
  example: string;
  action: Action;
  input: Input;
  /** The fields that a command line gives by position. A name that ends in `...` takes all the remaining words. */
  positional: readonly NoInfer<FieldOf<Input> | `${FieldOf<Input>}...`>[];
  /** Paths, commands and references, which must arrive unchanged. All other text is redacted before `handle` sees it. */
  verbatim?: readonly NoInfer<FieldsIn<z.output<Input>>>[];
  /** Whether, for this input, `handle` shows what it would do and asks the person itself. They are then asked only once. */
  asksItself?(input: z.output<Input>): boolean;
  handle(context: Context, input: z.output<Input>): Result | Promise<Result>;
  answer(result: NoInfer<Result>, context: Context): Answer;
}>;

export const defineOperation = <Input extends z.ZodObject, Result>(
  operation: Operation<Input, Result>,
): Operation<Input, Result> => operation;

/** For input that the caller built itself, and that the compiler can therefore check. */
export const perform = <Input extends z.ZodObject, Result>(
  operation: Operation<Input, Result>,
  context: Context,
  input: z.input<Input>,
): Promise<Result> => performOn(operation, context, input);

/** For a door that shows the operation's own answer. */
export const answerTo = async (operation: Operation, context: Context, raw: unknown): Promise<Answer> =>
  operation.answer(await performOn(operation, context, raw), context);

/** Where a schema has no words of its own for these. */
function plainly(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type")
    return issue.input === undefined ? "is missing" : `should be of type ${issue.expected}`;
  if (issue.code === "too_small")
    return issue.origin === "number"
      ? `should be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`
      : "is too short";
  return issue.code === "too_big"
    ? `should be at most ${issue.maximum}${issue.origin === "string" ? " characters" : ""}`
    : undefined;
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, raw: unknown, example?: string): z.output<Schema> {
  const { data, error } = schema.safeParse(raw, { error: plainly });
  if (error === undefined) return data;
  const issues = error.issues.map(({ path, message }) =>
    path.length === 0 ? message : `${path.join(".")}: ${message}`,
  );
  return fail({
    code: "bad_usage",
    reason: `${issues.join("; ")}.${example ? `\nExample: threadcase ${example}` : ""}`,
  });
}

/** Parses what came from outside, checks the permission table and the ticket's visibility, redacts, and runs. */
export async function performOn<Input extends z.ZodObject, Result>(
  operation: Operation<Input, Result>,
  context: Context,
  raw: unknown,
): Promise<Result> {
  const { name, action, example, verbatim = [] } = operation;
  const input = parseInput(operation.input, raw, context.call.actor.door === "cli" ? example : undefined);
  const ticket = typeof input.ticket === "string" ? input.ticket : undefined;
  return authorised(context, action, ticket, async () => {
    if (isForPeople(action) && !operation.asksItself?.(input))
      await asPerson(context, action, `${name} ${ticket ?? ""}`);
    return operation.handle(
      context,
      action === "ticket.read" ? input : await redacted(context, input, ["ticket", ...verbatim]),
    );
  });
}

async function redacted<Input extends Record<string, unknown>>(
  context: Context,
  input: Input,
  verbatim: readonly string[],
): Promise<Input> {
  const clean = async (value: unknown): Promise<unknown> => {
    if (Array.isArray(value)) return Promise.all(value.map(clean));
    if (typeof value === "object" && value !== null) return redacted(context, { ...value }, verbatim);
    // An id holds no secret, and many commands are made of nothing else.
    return typeof value !== "string" || /^[CEV]\+?\d+$/i.test(value)
      ? value
      : (await context.redactor())(printable(value));
  };
  const fields = Object.entries(input).map(async ([field, value]) => [
    field,
    verbatim.includes(field) ? value : await clean(value),
  ]);
  return Object.fromEntries(await Promise.all(fields));
}

/** For what only a person may do: a program that holds a terminal still has to answer this. */
export async function asPerson({ call, door }: Context, action: Action, what: string): Promise<void> {
  authorise(call.actor, action);
  if (!(await door.confirm(`Only a person may do this, and it is recorded as yours. Go on with "${what.trim()}"?`))) {
    fail({ code: "not_confirmed" });
  }
}

/**
 * Checks that the caller may do this and may see the ticket, does the work, and logs a refusal once its transaction has
 * rolled back. Every use case goes through here, by `perform` or directly.
 */
export function authorised<Result>(
  context: Context,
  action: Action,
  ticket: string | undefined,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  return traced(context, action, ticket, async () => {
    try {
      const { call, store } = context;
      // The role comes first, so that a stranger learns nothing. The status comes last, since it describes the ticket.
      authorise(call.actor, action);
      if (ticket !== undefined && !seesEverything(context)) await visibleTicket(context, ticket);
      if (ticket !== undefined) authorise(call.actor, action, store.target(ticket));
      return await work();
    } catch (error) {
      await logRefusal(context, action, ticket, error);
      throw error;
    }
  });
}

/** A refusal by a gate or the policy is an event. Bad input and faults are not. */
export async function logRefusal(
  { store, call }: Context,
  action: Action,
  ticket: string | undefined,
  error: unknown,
): Promise<void> {
  if (!(error instanceof ThreadcaseError) || exitStatus[error.problem.code] !== 3) return;
  const { problem } = error;
  const result =
    problem.code === "gate_unmet" ? `${problem.code}:${problem.gaps.map(({ code }) => code)}` : problem.code;
  await store.log(ticket, call, {
    type: "action.refused",
    subject: problem.code === "not_permitted" ? problem.action : action,
    result,
  });
}

/** For a door that was asked to send, which only Slack can. The refusal says so, and puts the attempt on record. */
export const refuseSend = (context: Context, ticket: string | undefined): Promise<never> =>
  authorised(context, "slack.post", ticket, () =>
    fail({ code: "not_permitted", actor: context.call.actor, action: "slack.post" }),
  );

/** `send` on a command line. It is not offered, and whoever guesses it learns how a reply does go out. */
export const send: Operation = defineOperation({
  ...{ name: "send", summary: "", example: "send T-1", action: "slack.post", positional: ["ticket"] },
  input: z.object({ ticket: z.string().optional() }),
  handle: (context, { ticket }) => refuseSend(context, ticket),
  answer: (refused) => refused,
});
