import type * as z from "zod";
import type { Policy } from "../config.ts";
import { exitStatus, fail, ThreadcaseError } from "../errors.ts";
import type { Redact } from "../intake/redact.ts";
import type { Run, Store } from "../store/store.ts";
import { type Action, authorise } from "../ticket/permissions.ts";

export type Context = Readonly<{
  store: Store;
  policy: Policy;
  run: Run;
  /** Loaded on first use: commands that only read never need it. */
  redactor(): Promise<Redact>;
}>;

/** One result in both forms: for programs and for people. */
export type Answer = Readonly<{ json: object; text: string }>;

/** A use case, written once. The doors derive their commands, flags and help from it. */
export type Operation<Input extends z.ZodObject = z.ZodObject, Result = unknown> = Readonly<{
  name: string;
  summary: string;
  example: string;
  action: Action;
  input: Input;
  /** The fields that a command line gives by position. A name that ends in `...` takes all the remaining words. */
  positional: readonly string[];
  run(context: Context, input: z.output<Input>): Result | Promise<Result>;
  answer(result: Result): Answer;
}>;

export const defineOperation = <Input extends z.ZodObject, Result>(
  operation: Operation<Input, Result>,
): Operation<Input, Result> => operation;

export async function perform<Input extends z.ZodObject, Result>(
  operation: Operation<Input, Result>,
  context: Context,
  raw: z.input<Input>,
): Promise<Result> {
  const { data: input, error } = operation.input.safeParse(raw);
  if (error !== undefined) {
    const issues = error.issues.map(({ path, message }) => `${String(path[0] ?? "input")}: ${message}`);
    fail({ code: "bad_usage", reason: `${issues.join("; ")}. Example: threadcase ${operation.example}` });
  }
  const ticket = typeof input.ticket === "string" ? input.ticket : undefined;
  return authorised(context, operation.action, ticket, () => operation.run(context, input));
}

/** Checks the permission table, does the work, and logs a refusal once its transaction has rolled back. */
export async function authorised<Result>(
  context: Context,
  action: Action,
  ticket: string | undefined,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    authorise(context.run.actor, action);
    return await work();
  } catch (error) {
    await logRefusal(context, action, ticket, error);
    throw error;
  }
}

/** A refusal by a gate or the policy is an event. Bad input and faults are not. */
export async function logRefusal(
  { store, run }: Context,
  action: Action,
  ticket: string | undefined,
  error: unknown,
): Promise<void> {
  if (!(error instanceof ThreadcaseError) || exitStatus[error.problem.code] !== 3) return;
  await store.log(ticket, run, { type: "action.refused", subject: action, result: error.problem.code });
}
