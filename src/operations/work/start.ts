import { cpSync, existsSync, lstatSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import type { Recipe } from "../../config/recipe.ts";
import { usualRecipe } from "../../config/usual-recipe.ts";
import { plainOutput } from "../../intake/log-file.ts";
import { tellingLine } from "../../intake/telling-line.ts";
import { blockedText, withoutWall } from "../../render/ledger/wall.ts";
import { quoted } from "../../render/markdown.ts";
import { chain } from "../../ticket/change.ts";
import { addWorktree, noteSetUp, noteTrees } from "../../ticket/claims/evidence.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import { advanceWork } from "../../ticket/workflow/status.ts";
import { type CheckedOut, createWorktree, restoreWorktree } from "../../worktree/check-out.ts";
import { type Git, gitWith } from "../../worktree/git.ts";
import { isInside } from "../../worktree/paths.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import { shellLine } from "../../worktree/runs/command-line.ts";
import { executeServed } from "../../worktree/runs/served.ts";
import { takeSnapshot, treeOf, writtenBetween } from "../../worktree/snapshot.ts";
import { namedFiles } from "../../worktree/wall/named-files.ts";
import { sightingsOf } from "../../worktree/worktrees.ts";
import type { Context } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncAndUpdate } from "../core/update-ticket.ts";
import { obviousRepository, recipeFor, repositoriesOf, repositoryPath, wallRules } from "./repositories.ts";
import { timeout } from "./runs.ts";

export const start = defineOperation({
  name: "start",
  summary: "Give the ticket a branch and a worktree that is set up. Repeat it for each repository that the fix touches",
  example: "start T-1 --repo shop-api",
  action: "repo.work",
  input: z.strictObject({
    ticket: ticketName,
    repo: z
      .string()
      .min(1)
      .optional()
      .describe("an allowed repository's name or path; by default the current or only one"),
    from: z
      .string()
      .min(1)
      .optional()
      .describe("the commit to start from; by default HEAD, or its upstream if that is ahead"),
    timeout,
  }),
  positional: ["ticket"],
  verbatim: ["repo", "from"],
  async handle(context, { ticket: name, repo: named, from, timeout: seconds }): Promise<Done & { worktree: string }> {
    const { store, settings } = context;
    const git = gitWith(settings.childEnvironment);
    const { id, channel, worktrees } = store.load(name);
    const path = named === undefined ? obviousRepository(context, channel) : repositoryPath(context, named);
    const repo = await allowedRepository(git, settings.policy.repositories, path);
    const recipe = await recipeFor(settings, repo);
    const known = worktrees.find((each) => each.repo === repo);
    const request = { repo, ticket: id, root: settings.worktrees, from };
    const made = await (known ? restoreWorktree(git, known, request) : createWorktree(git, request));
    const { worktree, isFresh } = made;

    // The worktree is on record before its set-up, which may take minutes and be interrupted.
    await store.change(id, context.call, (ticket) => addWorktree(ticket, worktree, isFresh));
    const prepared = worktree.setUp ? [] : await prepare(context, git, id, { ...made, recipe, seconds });
    const ticket = await syncAndUpdate(context, id, advanceWork);
    const redact = await context.redactor();
    return {
      ticket,
      worktree: worktree.path,
      said: [
        `The worktree is ${worktree.path}, on branch ${worktree.branch}.`,
        ...[...made.notes, ...prepared].map((note) => redact(plainOutput(note))),
        ...(recipe.test ? [`With no command, \`run\` runs \`${redact(recipe.test)}\`.`] : []),
        ...recipe.services.map(({ run }) => `Every run first starts \`${redact(run)}\`, and gets its $PORT.`),
      ].join("\n"),
      fields: { worktree: worktree.path, branch: worktree.branch },
    };
  },
  answer: doneAnswer,
});

type Preparing = CheckedOut & Readonly<{ recipe: Recipe; seconds: number }>;

/** Copies and sets up as the recipe says. What that writes is no change to the code, and its run is no evidence. */
async function prepare(context: Context, git: Git, id: string, preparing: Preparing): Promise<string[]> {
  const { worktree, recipe, isFresh } = preparing;
  if (recipe.copy.length === 0 && recipe.setup.length === 0)
    return isFresh && !recipe.test ? missingDependencies(worktree) : [];
  const before = await takeSnapshot(git, worktree.path);
  const notCopied = copyFiles(worktree, recipe.copy);
  const failure = await runSetUp(context, id, preparing);
  const after = await takeSnapshot(git, worktree.path);
  const written = { ...worktree.written, ...writtenBetween(before, after, worktree.written) };
  const { repo } = worktree;
  const seen = await sightingsOf(git, [worktree], { [repo]: treeOf(after, { written }) }, { [repo]: written });
  await context.store.change(id, context.call, (ticket) =>
    chain(
      ticket,
      (next) => noteTrees(next, seen),
      (next) => noteSetUp(next, worktree, failure === undefined),
    ),
  );
  const isOpen = context.settings.policy.run.isolation === "off" && recipe.setup.length > 0;
  return [...notCopied, failure ?? "It is set up.", ...(isOpen ? [`The set-up was ${withoutWall}.`] : [])];
}

/** A file that the worktree has already is left as it is. Returns a note for each that the main checkout lacks. */
function copyFiles({ repo, path }: Worktree, names: readonly string[]): string[] {
  return names.flatMap((name) => {
    if (!existsSync(join(repo, name))) return `${name} was not copied, because ${basename(repo)} has no such file.`;
    // A link that a command left in the worktree must not lead the copy out of it.
    const filter = (_: string, target: string): boolean =>
      isInside(path, dirname(target)) && !lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
    cpSync(join(repo, name), join(path, name), { recursive: true, force: false, verbatimSymlinks: true, filter });
    return [];
  });
}

/** Returns what went wrong, if anything did. */
async function runSetUp(
  context: Context,
  id: string,
  { worktree, recipe, seconds }: Preparing,
): Promise<string | undefined> {
  const { store, settings, door } = context;
  const rules = wallRules(settings, repositoriesOf(settings.policy, store.load(id)));
  const redact = await context.redactor();
  for (const line of recipe.setup) {
    door.echo(`Setting up: ${redact(line)}\n`);
    const command = {
      argv: shellLine(line),
      env: settings.childEnvironment,
      timeoutMs: seconds * 1000,
      echo: (text: string) => door.echo(redact(plainOutput(text))),
      cancelled: door.cancelled,
    };
    const needs = { own: [worktree.path], readable: namedFiles([line], command.env, rules, "person") };
    const { ending, exitCode, output, blocked } = await executeServed(worktree.path, command, rules, needs);
    if (ending === "exit" && exitCode === 0) continue;
    return [
      `ITS SET-UP FAILED, and \`start\` tries it again: \`${line}\` ended in ${exitCode === null ? ending : `exit ${exitCode}`}.`,
      quoted(tellingLine(plainOutput(output), true)),
      ...(blocked === undefined ? [] : [blockedText(blocked)]),
    ].join("\n");
  }
  return undefined;
}

/** With no recipe, the usual reason why a first run fails is something that git ignores. */
function missingDependencies({ repo, path }: Worktree): string[] {
  const usual = ["node_modules", "vendor", ".venv", "venv", "Pods", ".env"];
  const missing = usual.filter((name) => existsSync(join(repo, name)) && !existsSync(join(path, name)));
  const setup = usualRecipe(path)?.setup;
  return [
    ...(missing.length > 0
      ? [`The main checkout has ${missing.join(", ")}, which git ignores, and the worktree does not.`]
      : []),
    ...(setup === undefined
      ? []
      : [
          `Dependencies are not installed. If the tests need any: \`run --kind log -- '${setup}'\`. A recipe does this for you: see \`init --agent\`.`,
        ]),
  ];
}

export const operations = [start];
