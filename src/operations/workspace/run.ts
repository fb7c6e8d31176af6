import { existsSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { fail } from "../../errors.ts";
import { onlyExplored } from "../../intake/failures/exploring.ts";
import { plainOutput } from "../../intake/log-file.ts";
import { actionOfCommand } from "../../ticket/access/forbidden-commands.ts";
import { authorise } from "../../ticket/access/permissions.ts";
import { resultOf } from "../../ticket/claims/evidence.ts";
import { newest } from "../../ticket/lookup.ts";
import { isRun, shows } from "../../ticket/proof/runs.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { gap, refuse } from "../../ticket/workflow/gaps.ts";
import { gitWith } from "../../worktree/git.ts";
import { isInside, realPath } from "../../worktree/paths.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import { commandFrom } from "../../worktree/runs/command-line.ts";
import { type Place, recordRun } from "../../worktree/runs/recorded-run.ts";
import { sightingsOf } from "../../worktree/worktrees.ts";
import { callersPath } from "../core/context.ts";
import type { WorkContext } from "../core/work-context.ts";
import type { Input, Output } from "../core/workspace.ts";
import { syncBases } from "../proof/bases.ts";
import { runControl } from "../proof/control.ts";
import { type Command, withCopies } from "../proof/copies.ts";
import { type Asked, buildSteps, launchOf, saveRun, sitesOf } from "../proof/running.ts";
import { isSameCommand } from "../proof/suite.ts";
import { chooseAmong, obviousRepository, recipeFor, repositoryPath } from "../work/repositories.ts";
import { setUpForFirstRun } from "../work/set-up.ts";

export async function runCommand(context: WorkContext, asked: Input<"run">): Output<"run"> {
  const { command, kind, oldCode, timeout: seconds } = asked;
  const ticket = context.ledger.load(asked.ticket);
  const where = await placeToRun(context, ticket, asked.repo);
  const argv = await commandAt(context, ticket, where, command);
  authorise(context.call.actor, actionOfCommand(argv));
  if (oldCode && where.place !== "worktree") refuse(ticket, [gap("worktree")]);
  const place = { ...where, ...(command.length === 0 && { folder: "" }) };
  const notes = await setUpForFirstRun(context, ticket, where.repo, seconds);
  const after = await (oldCode
    ? runOnOldCode(context, ticket.id, { ...place, argv, kind, seconds })
    : runAndRecord(context, context.ledger.load(ticket.id), place, { argv, kind, seconds }));
  return { evidence: newest(after.evidence).id, notes };
}

async function commandAt(
  { settings }: WorkContext,
  { worktrees }: Ticket,
  { repo, folder }: Place,
  words: readonly string[],
): Promise<string[]> {
  const root = worktrees.find((each) => each.repo === repo)?.path ?? repo;
  if (words.length > 0) return commandFrom(words, join(root, folder));
  const { test } = await recipeFor(settings, repo);
  const reason = `Give a command after --. The recipe of ${basename(repo)} names no \`test\` to run without one.`;
  return commandFrom([test ?? fail({ code: "bad_usage", reason })], root);
}

/** The ticket's worktree where it has one for that repository, else the repository itself. */
async function placeToRun(context: WorkContext, { worktrees }: Ticket, named: string | undefined): Promise<Place> {
  const { childEnvironment, policy } = context.settings;
  const here = realPath(named === undefined ? callersPath(context, ".") : repositoryPath(context, named));
  const within = worktrees.find(({ path }) => isInside(path, here));
  if (within !== undefined && !statSync(here, { throwIfNoEntry: false })?.isDirectory())
    fail({ code: "bad_repository", path: here, reason: "it is not a folder" });
  if (within !== undefined)
    return { repo: within.repo, folder: relative(realPath(within.path), here), place: "worktree" };

  const [first] = worktrees;
  if (named === undefined && first !== undefined && !worktrees.some(({ repo }) => isInside(repo, here))) {
    if (worktrees.length > 1) chooseAmong(worktrees.map(({ repo }) => repo));
    return { repo: first.repo, folder: "", place: "worktree" };
  }
  const path = named === undefined && first === undefined ? realPath(obviousRepository(context)) : here;
  const repo = await allowedRepository(gitWith(childEnvironment), policy.repositories, path);
  const place = worktrees.some((each) => each.repo === repo) ? "worktree" : "repository";
  return { repo, folder: relative(repo, path), place };
}

async function runOnOldCode(context: WorkContext, name: string, command: Command): Promise<Ticket> {
  const ticket = await syncBases(context, name);
  return withCopies(context, ticket, command, (copies) => runControl(context, ticket, copies, command));
}

/** Runs a command in a worktree or a repository. `isRepeat` says that `verify` runs it again. */
export async function runAndRecord(
  context: WorkContext,
  ticket: Ticket,
  where: Place,
  asked: Asked & Readonly<{ isRepeat?: boolean }>,
): Promise<Ticket> {
  const { argv, kind, isRepeat } = asked;
  const git = gitWith(context.settings.childEnvironment);
  const sites = await sitesOf(context, ticket, where.repo);
  const { command, rules, named } = await launchOf(context, ticket, sites, where.repo, asked);
  const steps = kind === "log" ? [] : buildSteps(sites, argv);
  // Only a test has output. A generator, which never failed, may be run twice.
  const earlier = ticket.evidence.filter(isRun).filter(({ origin }) => isSameCommand(origin, { ...where, argv }));
  const isTest = kind !== "log" && (isRepeat || earlier.some((run) => shows(run, false)));
  const madeEarlier = isTest ? earlier.flatMap(({ origin }) => origin.made ?? []) : [];
  // A verifier adds nothing to the tree.
  const outputs = context.call.actor.role === "verifier" ? "all" : madeEarlier;
  const ran = await recordRun(git, ticket.worktrees, where, { ...command, steps }, rules, { ...named, outputs });

  const exists = (path: string): boolean => existsSync(resolve(newest(sites).root, where.folder, path));
  const explored =
    kind === "test" && resultOf(ran.record) === "failed" && onlyExplored(argv, plainOutput(ran.output), exists);
  const record = { ...ran.record, ...(explored && { onlyExplored: true as const }) };
  const seen = await sightingsOf(git, ticket.worktrees, record.left, ran.leftOut);
  return saveRun(context, ticket, { kind, record, output: ran.output }, seen);
}
