// The runs that `verify` makes in a copy: the control, and the recipes' `test` and `check`.

import { isDeepStrictEqual } from "node:util";
import { newFailures } from "../../intake/failures/new-failures.ts";
import { passesUnrun } from "../../intake/failures/skipped.ts";
import { wantedBy } from "../../intake/failures/wanted.ts";
import { commandLine } from "../../render/ledger/evidence.ts";
import { addEvidence, resultOf } from "../../ticket/claims/evidence.ts";
import type { RunRecord } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { commandFrom } from "../../worktree/runs/command-line.ts";
import { hashOf } from "../../worktree/snapshot.ts";
import { isCheckedOut } from "../../worktree/worktrees.ts";
import type { Context } from "../core/context.ts";
import { recipeFor } from "../work/repositories.ts";
import type { Command, Copies, Ran } from "./copies.ts";
import { evidenceOfRun } from "./running.ts";

const mostFilesNamed = 20;
const mostNames = 8;

/** A digest of what a control depends on, besides the files and its command. */
export async function settingOf({ settings }: Context, { worktrees }: Ticket): Promise<string> {
  const parts = worktrees.map(async ({ repo, base }) => {
    const { setup, copy, build, reset, services } = await recipeFor(settings, repo);
    return [repo, JSON.stringify([base, setup, copy, build, reset, services])] as const;
  });
  return hashOf(await Promise.all(parts));
}

export async function save(
  context: Context,
  ticket: Ticket,
  run: Parameters<typeof evidenceOfRun>[2],
): Promise<Ticket> {
  const evidence = await evidenceOfRun(context, ticket, run);
  return context.store.change(ticket.id, context.call, (latest, stamp) => addEvidence(latest, evidence, stamp));
}

/** A failed run, which leads with the failures that the base does not have. */
export async function saveFailures(context: Context, ticket: Ticket, { record, output }: Ran, news: readonly string[]) {
  const list = `[These do not fail on the base:]\n${news.slice(0, 50).join("\n")}`;
  if (news.length > 0) context.door.echo(`${(await context.redactor())(list)}\n`);
  const whole = news.length === 0 ? output : `${output}\n${list}`;
  return save(context, ticket, { kind: "test", record, output: whole, summary: news[0] ?? output });
}

const failed = ({ record }: Ran): boolean => resultOf(record) === "failed";

/**
 * Runs the command on the base with the new tests. It must fail twice, so that neither chance nor what the first run
 * left behind passes for a fix. It must then pass on the new tree: only then was the code the reason, and not a server
 * that is down or something that the copy lacks.
 */
export async function runControl(context: Context, ticket: Ticket, copies: Copies, command: Command): Promise<Ticket> {
  const { echo } = context.door;
  const files = copies.files.filter(({ isReverted }) => isReverted).map(({ path }) => path);
  const setting = await settingOf(context, ticket);
  const control = { files: files.slice(0, mostFilesNamed), fileCount: files.length, passesWithChange: false, setting };
  const saved = ({ record, output }: Ran, more: object = {}, postscript = ""): Promise<Ticket> =>
    save(context, ticket, {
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

/** These lines of the recipe of each repository that has changed. */
export async function suiteOf(
  { settings }: Context,
  { worktrees }: Ticket,
  parts: readonly ("test" | "check")[],
  seconds: number,
): Promise<Command[]> {
  const suite: Command[] = [];
  for (const { repo, path } of worktrees.filter((each) => each.tree !== each.baseTree && isCheckedOut(each))) {
    const recipe = await recipeFor(settings, repo);
    for (const line of new Set(parts.flatMap((part) => recipe[part] ?? [])))
      suite.push({ repo, folder: "", argv: commandFrom([line], path), kind: "test", seconds });
  }
  return suite;
}

type Named = Pick<Command, "repo" | "folder" | "argv">;

export const isSameCommand = (a: Named, b: Named): boolean =>
  isDeepStrictEqual([a.repo, a.folder, a.argv], [b.repo, b.folder, b.argv]);

/** Runs each on the new tree. One that does not pass runs on the base too, to see whether the change is to blame. */
export async function runSuite(context: Context, ticket: Ticket, copies: Copies, suite: readonly Command[]) {
  const { echo, cancelled } = context.door;
  const unpassed: (readonly [Command, Ran])[] = [];
  for (const command of suite) {
    echo(`Running the recipe's \`${(await context.redactor())(commandLine(command))}\` on the new tree.\n`);
    const ran = await copies.run("change", command, true);
    if (resultOf(ran.record) === "passed") await save(context, ticket, { ...ran, kind: "test" });
    else unpassed.push([command, ran]);
  }
  for (const [command, { record, output }] of unpassed) {
    if (record.ending === "signal" || cancelled?.aborted) {
      await save(context, ticket, { kind: "test", record, output });
      continue;
    }
    echo(`\`${(await context.redactor())(commandLine(command))}\` did not pass, so it runs on the base too.\n`);
    const onBase = await copies.run("base", command, true);
    const endsAlike = resultOf(onBase.record) === resultOf(record) && onBase.record.ending === record.ending;
    const news = endsAlike && record.ending === "exit" ? newFailures(output, onBase.output) : [];
    await save(context, ticket, { ...onBase, kind: "test" });
    const judged: RunRecord = { ...record, ...(endsAlike && news.length === 0 && { failsOnBase: true }) };
    await saveFailures(context, ticket, { record: judged, output }, news);
  }
}
