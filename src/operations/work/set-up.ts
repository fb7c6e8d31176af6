// Readies a worktree as its recipe says.

import { cpSync, existsSync, lstatSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Recipe } from "../../config/recipe.ts";
import { plainOutput } from "../../intake/log-file.ts";
import { tellingLine } from "../../intake/telling-line.ts";
import { blockedText, withoutWall } from "../../render/ledger/wall.ts";
import { quoted } from "../../render/markdown.ts";
import { shellWords } from "../../render/words.ts";
import { hasRunIn } from "../../ticket/proof/runs.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { restoreEdits } from "../../worktree/branch/packs.ts";
import { gitWith } from "../../worktree/git.ts";
import { isInside, isSamePath } from "../../worktree/paths.ts";
import { shellLine } from "../../worktree/runs/command-line.ts";
import { executeServed } from "../../worktree/runs/served.ts";
import { leavingOut, takeSnapshot, treeOf } from "../../worktree/snapshot.ts";
import { namedFiles } from "../../worktree/wall/named-files.ts";
import { programOnPath } from "../../worktree/wall/toolchains.ts";
import { isCheckedOut, sightingsOf } from "../../worktree/worktrees.ts";
import type { WorkContext } from "../core/work-context.ts";
import { recipeFor, repositoriesOf, wallRules } from "./repositories.ts";

type Preparing = Readonly<{ worktree: Worktree; recipe: Recipe; seconds: number }>;

/** Copies and sets up as the recipe says. The files that this creates are no part of the tree, and its run is no evidence. */
export async function setUp(context: WorkContext, id: string, preparing: Preparing): Promise<string[]> {
  const { worktree, recipe } = preparing;
  if (worktree.setUp) return [];
  const git = gitWith(context.settings.childEnvironment);
  if (recipe.copy.length === 0 && recipe.setup.length === 0)
    return recipe.test || hasRunIn(context.ledger.load(id), worktree.repo)
      ? []
      : missingDependencies(context, worktree);
  const before = await takeSnapshot(git, worktree.path);
  const notCopied = copyFiles(worktree, recipe.copy);
  const failure = await runSetUp(context, id, preparing);
  await restoreEdits(git, worktree, before.files);
  const after = await takeSnapshot(git, worktree.path);
  const isMade = (path: string): boolean => !before.files.has(path) || path in worktree.written;
  const written = { ...worktree.written, ...leavingOut(after, [...after.untracked.keys()].filter(isMade)) };
  const { repo } = worktree;
  const seen = await sightingsOf(git, [worktree], { [repo]: treeOf(after, { written }) }, { [repo]: written });
  await context.ledger.record(context, id, { type: "set_up", repo, seen, succeeded: failure === undefined });
  const isOpen = context.settings.policy.run.isolation === "off" && recipe.setup.length > 0;
  return [...notCopied, failure ?? "It is set up.", ...(isOpen ? [`The set-up was ${withoutWall}.`] : [])];
}

/** An agent is given a worktree that is not set up, since most tickets need none. Returns what whoever runs should know. */
export async function setUpForFirstRun(
  context: WorkContext,
  ticket: Ticket,
  repo: string,
  seconds: number,
): Promise<string[]> {
  const { settings, ledger } = context;
  const worktree = ticket.worktrees.find((each) => each.repo === repo && !each.setUp && isCheckedOut(each));
  const isAllowed = settings.policy.repositories.some((each) => isSamePath(each, repo));
  if (worktree === undefined || !isAllowed || hasRunIn(ticket, repo)) return [];
  const recipe = await recipeFor(settings, repo);
  // One that failed is tried again only by `start`.
  const last = ledger.events(ticket.id, { types: ["worktree"] }).at(-1);
  if (recipe.copy.length + recipe.setup.length === 0 || last?.result === "failed") return [];
  const redact = await context.redactor();
  return (await setUp(context, ticket.id, { worktree, recipe, seconds })).map((note) => redact(plainOutput(note)));
}

/** A file that the worktree has already is left as it is. Returns a note for each that the main checkout lacks. */
export function copyFiles({ repo, path }: Pick<Worktree, "repo" | "path">, names: readonly string[]): string[] {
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
  context: WorkContext,
  id: string,
  { worktree, recipe, seconds }: Preparing,
): Promise<string | undefined> {
  const { ledger, settings, door } = context;
  const rules = wallRules(settings, repositoriesOf(settings.policy, ledger.load(id)));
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
async function missingDependencies({ settings }: WorkContext, { repo, path }: Worktree): Promise<string[]> {
  const { usualRecipe } = await import("../../config/usual-recipe.ts");
  const usual = ["node_modules", "vendor", ".venv", "venv", "Pods", ".env"];
  const missing = usual.filter((name) => existsSync(join(repo, name)) && !existsSync(join(path, name)));
  const setup = usualRecipe(path, (name) => Boolean(programOnPath(settings.childEnvironment, name)))?.setup;
  return [
    ...(missing.length > 0
      ? [`The main checkout has ${missing.join(", ")}, which git ignores, and the worktree does not.`]
      : []),
    ...(setup === undefined
      ? []
      : [
          `Dependencies are not installed. If the tests need any: \`run --kind log -- ${shellWords([setup])}\`. A recipe does this for you: see \`init --agent\`.`,
        ]),
  ];
}
