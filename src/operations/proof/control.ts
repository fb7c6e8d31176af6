// The control: the new tests on the old code, where they must fail.

import { passesUnrun } from "../../intake/failures/skipped.ts";
import { wantedBy } from "../../intake/failures/wanted.ts";
import { resultOf } from "../../ticket/claims/evidence.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { hashOf } from "../../worktree/snapshot.ts";
import type { WorkContext } from "../core/work-context.ts";
import { recipeFor } from "../work/repositories.ts";
import type { Command, Copies, Ran } from "./copies.ts";
import { saveRun } from "./running.ts";

const mostFilesNamed = 20;
const mostNames = 8;

/** A digest of what a control depends on, besides the files and its command. */
export async function settingOf({ settings }: WorkContext, { worktrees }: Ticket): Promise<string> {
  const parts = worktrees.map(async ({ repo, base }) => {
    const { setup, copy, build, reset, services } = await recipeFor(settings, repo);
    return [repo, JSON.stringify([base, setup, copy, build, reset, services])] as const;
  });
  return hashOf(await Promise.all(parts));
}

const failed = ({ record }: Ran): boolean => resultOf(record) === "failed";

/**
 * Runs the command on the base with the new tests. It must fail twice, so that neither chance nor what the first run
 * left behind passes for a fix. It must then pass on the new tree: only then was the code the reason, and not a server
 * that is down or something that the copy lacks.
 */
export async function runControl(
  context: WorkContext,
  ticket: Ticket,
  copies: Copies,
  command: Command,
): Promise<Ticket> {
  const { echo } = context.door;
  const files = copies.files.filter(({ isReverted }) => isReverted).map(({ path }) => path);
  const setting = await settingOf(context, ticket);
  const control = { files: files.slice(0, mostFilesNamed), fileCount: files.length, passesWithChange: false, setting };
  const saved = ({ record, output }: Ran, more: object = {}, postscript = ""): Promise<Ticket> =>
    saveRun(context, ticket, {
      kind: command.kind,
      record: { ...record, control: { ...control, ...more } },
      output: output + postscript,
      summary: output,
    });

  echo("Running the final tests on the old code, where they should fail.\n");
  const first = await copies.run("control", command);
  if (!failed(first) || files.length === 0) return saved(first);
  const wanted = wantedBy(first.output, copies.files, command.argv).slice(0, mostNames);
  if (wanted.length > 0) {
    echo(`The old code lacks: ${(await context.redactor())(wanted.join(", "))}\n`);
    return saved(first, { wanted });
  }
  if (copies.flaw) return saved(first, { flaw: copies.flaw });
  const second = await copies.run("control", command, true);
  if (!failed(second)) return saved(second, {}, `\n[The run before, on the same files, failed:]\n${tailOf(first)}`);

  echo("Running them on a copy of the new tree, where they should pass.\n");
  const withChange = await copies.run("change", command, true);
  const passed = resultOf(withChange.record) === "passed";
  if (passed && !passesUnrun(withChange.output, first.output)) return saved(first, { passesWithChange: true });
  const what = passed ? "what had failed was skipped, or never ran to its end" : "it did not pass either";
  const postscript = `\n[On a copy of the new tree, ${what}:]\n${tailOf(withChange)}`;
  echo(`${(await context.redactor())(postscript)}\n`);
  return saved(first, {}, postscript);
}

const tailOf = ({ output }: Ran): string => output.split("\n").slice(-60).join("\n");
