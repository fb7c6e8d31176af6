// What every recorded command needs, wherever it runs: its recipe and its wall.

import { arch, platform } from "node:os";
import { isDeepStrictEqual } from "node:util";
import type { Recipe } from "../../config/recipe.ts";
import { fail } from "../../errors.ts";
import { plainOutput } from "../../intake/log-file.ts";
import { shellWords } from "../../render/words.ts";
import { actorName, isPerson } from "../../ticket/access/permissions.ts";
import type { Sighting } from "../../ticket/claims/evidence.ts";
import type { ObservedRun } from "../../ticket/team/entry.ts";
import type { ByRepo, EvidenceKind } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { isSamePath } from "../../worktree/paths.ts";
import { commandFrom } from "../../worktree/runs/command-line.ts";
import type { Served, Step } from "../../worktree/runs/served.ts";
import { type Author, namedFiles } from "../../worktree/wall/named-files.ts";
import { isCheckedOut } from "../../worktree/worktrees.ts";
import type { WorkContext } from "../core/work-context.ts";
import { recipeFor, repositoriesOf, requireHere, wallRules } from "../work/repositories.ts";

export type Asked = Readonly<{ argv: readonly string[]; kind: EvidenceKind; seconds: number }>;

/** A repository, the folder that stands for it, and its recipe. */
export type Site = Readonly<{ repo: string; root: string; recipe: Recipe }>;

/** The ticket's other worktrees, and last the repository in which a command runs, since that may build on them. */
export async function sitesOf({ settings }: WorkContext, { id, worktrees }: Ticket, repo: string): Promise<Site[]> {
  for (const worktree of worktrees) requireHere(id, worktree);
  // The policy may have changed since the worktree was made.
  if (!settings.policy.repositories.some((each) => isSamePath(each, repo)))
    fail({ code: "repo_not_allowed", path: repo });
  const own = worktrees.find((each) => each.repo === repo);
  if (own && !isCheckedOut(own)) {
    const reason = `the worktree is gone or broken. \`threadcase start ${id} --repo ${shellWords([repo])}\` brings it back`;
    fail({ code: "bad_repository", path: own.path, reason });
  }
  const all = [...worktrees.filter((each) => each !== own && isCheckedOut(each)), own ?? { repo, path: repo }];
  return Promise.all(
    all.map(async ({ repo, path }) => ({ repo, root: path, recipe: await recipeFor(settings, repo) })),
  );
}

/** A command that is the build itself is not preceded by it, so that a broken build can be the fault that is proven. */
export const buildSteps = (sites: readonly Site[], argv: readonly string[]): Step[] =>
  sites.flatMap(({ root, recipe: { build } }) =>
    build && !isDeepStrictEqual(commandFrom([build], root), argv) ? { root, line: build } : [],
  );

/** The command with its services and its wall. A log is only a look, so nothing is reset for it. */
export async function launchOf(
  context: WorkContext,
  ticket: Ticket,
  sites: readonly Site[],
  repo: string,
  asked: Asked,
) {
  const { settings, door } = context;
  const { argv, kind, seconds } = asked;
  const redact = await context.redactor();
  const { root = repo, recipe } = sites.find((each) => each.repo === repo) ?? {};
  const command: Served = {
    argv,
    backing: {
      root,
      services: recipe?.services ?? [],
      reset: kind === "log" ? undefined : (recipe?.reset ?? undefined),
    },
    env: settings.childEnvironment,
    timeoutMs: seconds * 1000,
    echo: (text) => door.echo(redact(plainOutput(text))),
    cancelled: door.cancelled,
  };
  const rules = wallRules(settings, [...repositoriesOf(settings.policy, ticket), repo]);
  const lines = sites.flatMap(({ recipe: { setup, build, reset, test, check, services } }) =>
    [...setup, build, reset, test, check, ...services.flatMap(({ run, ready }) => [run, ready])].map((at) => at ?? ""),
  );
  const readable = [
    ...namedFiles(argv, command.env, rules, authorOf(context, ticket, argv)),
    ...namedFiles(lines, command.env, rules, "person"),
  ];
  return { command, rules, named: { readable, askersTemp: door.wall?.temp } };
}

/** Whoever first ran this command on the ticket wrote it. Running it again, as `verify` does, gives it no more rights. */
function authorOf({ call }: WorkContext, { evidence }: Ticket, argv: readonly string[]): Author {
  // Only the hub says who that was, and its word opens nothing on a worker.
  if (call.worker !== undefined) return "shift";
  const first = evidence.find(({ origin }) => origin.type === "run" && isDeepStrictEqual(origin.argv, argv));
  const actor = first?.actor ?? actorName(call.actor);
  return isPerson(actor) ? "person" : /:W\d+$/.test(actor) ? "shift" : "agent";
}

/** `seen` is what the run left in the worktrees. */
export const saveRun = (
  context: WorkContext,
  { id }: Ticket,
  run: ObservedRun,
  seen: ByRepo<Sighting> = {},
): Promise<Ticket> => context.ledger.record(context, id, { type: "run", run, system: `${platform()} ${arch()}`, seen });
