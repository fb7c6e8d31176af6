// The recipe's `test` and `check` on the new tree, and whether the change is to blame for what fails.

import { isDeepStrictEqual } from "node:util";
import { newFailures } from "../../intake/failures/new-failures.ts";
import { commandLine } from "../../render/ledger/evidence.ts";
import { resultOf } from "../../ticket/claims/evidence.ts";
import type { RunRecord } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { commandFrom } from "../../worktree/runs/command-line.ts";
import { isCheckedOut } from "../../worktree/worktrees.ts";
import type { WorkContext } from "../core/work-context.ts";
import { recipeFor } from "../work/repositories.ts";
import type { Command, Copies, Ran } from "./copies.ts";
import { saveRun } from "./running.ts";

/** These lines of the recipe of each repository that has changed. */
export async function suiteOf(
  { settings }: WorkContext,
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
export async function runSuite(context: WorkContext, ticket: Ticket, copies: Copies, suite: readonly Command[]) {
  const { echo, cancelled } = context.door;
  const unpassed: (readonly [Command, Ran])[] = [];
  for (const command of suite) {
    echo(`Running the recipe's \`${(await context.redactor())(commandLine(command))}\` on the new tree.\n`);
    const ran = await copies.run("change", command, true);
    if (resultOf(ran.record) === "passed") await saveRun(context, ticket, { ...ran, kind: "test" });
    else unpassed.push([command, ran]);
  }
  for (const [command, { record, output }] of unpassed) {
    if (record.ending === "signal" || cancelled?.aborted) {
      await saveRun(context, ticket, { kind: "test", record, output });
      continue;
    }
    echo(`\`${(await context.redactor())(commandLine(command))}\` did not pass, so it runs on the base too.\n`);
    const onBase = await copies.run("base", command, true);
    const endsAlike = resultOf(onBase.record) === resultOf(record) && onBase.record.ending === record.ending;
    const news = endsAlike && record.ending === "exit" ? newFailures(output, onBase.output) : [];
    await saveRun(context, ticket, { ...onBase, kind: "test" });
    const judged: RunRecord = { ...record, ...(endsAlike && news.length === 0 && { failsOnBase: true }) };
    await saveFailures(context, ticket, { record: judged, output }, news);
  }
}

/** A failed run, which leads with the failures that the base does not have. */
export async function saveFailures(
  context: WorkContext,
  ticket: Ticket,
  { record, output }: Ran,
  news: readonly string[],
) {
  const list = `[These do not fail on the base:]\n${news.slice(0, 50).join("\n")}`;
  if (news.length > 0) context.door.echo(`${(await context.redactor())(list)}\n`);
  const whole = news.length === 0 ? output : `${output}\n${list}`;
  return saveRun(context, ticket, { kind: "test", record, output: whole, summary: news[0] ?? output });
}
