import { scryptSync } from "node:crypto";
import { statSync } from "node:fs";
import { arch, platform } from "node:os";
import { basename, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { fail } from "../../errors.ts";
import { plainOutput } from "../../intake/log-file.ts";
import { tellingLine } from "../../intake/telling-line.ts";
import { shellWords } from "../../render/words.ts";
import { actionOfCommand } from "../../ticket/access/forbidden-commands.ts";
import { actorName, authorise, isPerson } from "../../ticket/access/permissions.ts";
import { chain } from "../../ticket/change.ts";
import { addEvidence, noteTrees, resultOf } from "../../ticket/claims/evidence.ts";
import { newest } from "../../ticket/lookup.ts";
import type { EvidenceKind } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { gap, refuse } from "../../ticket/workflow/gaps.ts";
import { gitWith } from "../../worktree/git.ts";
import { isInside, isSamePath, realPath } from "../../worktree/paths.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import { commandFrom } from "../../worktree/runs/command-line.ts";
import { type Place, recordRun } from "../../worktree/runs/recorded-run.ts";
import { type Author, namedFiles } from "../../worktree/wall/named-files.ts";
import { isCheckedOut, sightingsOf } from "../../worktree/worktrees.ts";
import { type Context, callersPath } from "../core/context.ts";
import { several, ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer } from "../core/update-ticket.ts";
import { evidenceDone } from "../ledger/evidence.ts";
import {
  chooseAmong,
  obviousRepository,
  recipeFor,
  repositoriesOf,
  repositoryPath,
  wallRules,
} from "./repositories.ts";
import { setUpForFirstRun } from "./set-up.ts";

export const timeout = z.coerce
  .number()
  .positive()
  .max(86_400)
  .default(900)
  .describe("stop a command after this many seconds");

export const run = defineOperation({
  name: "run",
  summary: "Run a command in the ticket's worktree and record it as evidence. Exits 0 whenever it was recorded",
  example: "run T-1 -- npm test",
  action: "repo.run",
  input: z.strictObject({
    ticket: ticketName,
    command: several(z.string())
      .refine(([program]) => program !== "", "name the program to run")
      .describe("its words after --, or one shell line; by default the recipe's test"),
    repo: z.string().min(1).optional().describe("the repository's name, or a folder in it or in its worktree"),
    kind: z
      .enum(["test", "reproduction", "log"])
      .default("test")
      .describe("a log is only a look, and need not pass later"),
    oldCode: z.boolean().default(false).describe("run it with today's tests on the code as it was at `start`"),
    timeout,
  }),
  positional: ["ticket", "command..."],
  verbatim: ["command", "repo", "kind"],
  async handle(
    context,
    { ticket: name, command, repo, kind, oldCode, timeout: seconds },
  ): Promise<Done & { output: string }> {
    const ticket = context.store.load(name);
    const where = await placeToRun(context, ticket, repo);
    const argv = await commandAt(context, ticket, where, command);
    authorise(context.call.actor, actionOfCommand(argv));
    if (oldCode && where.place !== "worktree") refuse(ticket, [gap("worktree")]);
    const place = {
      ...where,
      ...(oldCode && { place: "old_code" as const }),
      ...(command.length === 0 && { folder: "" }),
    };
    const notes = await setUpForFirstRun(context, ticket, where.repo, seconds);
    const after = await runAndRecord(context, context.store.load(name), place, { argv, kind, seconds });
    const done = evidenceDone(after);
    const { artifact } = newest(after.evidence);
    const output = context.store.artifacts.read(artifact ?? "") ?? "";
    return { ...done, said: [done.said, ...notes].join("\n"), output };
  },
  answer: doneAnswer,
});

async function commandAt(
  { settings }: Context,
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
async function placeToRun(context: Context, { worktrees }: Ticket, named: string | undefined): Promise<Place> {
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

type Asked = Readonly<{ argv: readonly string[]; kind: EvidenceKind; seconds: number }>;

export async function runAndRecord(
  context: Context,
  ticket: Ticket,
  where: Place,
  { argv, kind, seconds }: Asked,
): Promise<Ticket> {
  const { store, settings, door } = context;
  const { id, key, worktrees } = ticket;
  // The policy may have changed since the worktree was made.
  if (!settings.policy.repositories.some((each) => isSamePath(each, where.repo)))
    fail({ code: "repo_not_allowed", path: where.repo });
  const gone = worktrees.find((each) => each.repo === where.repo && !isCheckedOut(each));
  if (gone) {
    const reason = `the worktree is gone or broken. \`threadcase start ${id} --repo ${shellWords([gone.repo])}\` brings it back`;
    fail({ code: "bad_repository", path: gone.path, reason });
  }

  const redact = await context.redactor();
  const clean = (text: string): string => redact(plainOutput(text));
  const recipe = await recipeFor(settings, where.repo);
  const command = {
    argv,
    services: recipe.services,
    env: settings.childEnvironment,
    timeoutMs: seconds * 1000,
    echo: (text: string) => door.echo(clean(text)),
    cancelled: door.cancelled,
  };
  const git = gitWith(settings.childEnvironment);
  const rules = wallRules(settings, [...repositoriesOf(settings.policy, ticket), where.repo]);
  const named = {
    readable: [
      ...namedFiles(argv, command.env, rules, authorOf(context, ticket, argv)),
      ...namedFiles(
        [recipe.test ?? "", ...recipe.services.flatMap(({ run, ready = "" }) => [run, ready])],
        command.env,
        rules,
        "person",
      ),
    ],
    askersTemp: door.wall?.temp,
  };
  const { record, output, written } = await recordRun(git, worktrees, where, command, rules, named);
  const blocked = record.blocked && { ...record.blocked, names: record.blocked.names.map(clean) };

  const text = clean(output);
  const stored = redactArguments(argv, clean);
  const isRedacted = stored.some((word, at) => word !== argv[at]);
  const fields = {
    kind,
    origin: {
      ...record,
      ...(blocked && { blocked }),
      argv: stored,
      ...(isRedacted && { redacted: digestOf(argv, key) }),
    },
    summary: tellingLine(text, resultOf(record) !== "passed"),
    environment: `${platform()} ${arch()}, ${basename(where.repo)} at ${record.commit.slice(0, 7)}`,
    artifact: store.artifacts.put(text),
  };
  const seen = await sightingsOf(git, worktrees, record.left, written);
  return store.change(id, context.call, (latest, stamp) =>
    chain(
      latest,
      (next) => noteTrees(next, seen),
      (next) => addEvidence(next, fields, stamp),
    ),
  );
}

/** Whoever first ran this command on the ticket wrote it. Running it again, as `verify` does, gives it no more rights. */
function authorOf({ call }: Context, { evidence }: Ticket, argv: readonly string[]): Author {
  const first = evidence.find(({ origin }) => origin.type === "run" && isDeepStrictEqual(origin.argv, argv));
  const actor = first?.actor ?? actorName(call.actor);
  return isPerson(actor) ? "person" : /:W\d+$/.test(actor) ? "shift" : "agent";
}

/** Enough to tell two commands apart, and too short and slow to find a secret from. */
const digestOf = (argv: readonly string[], salt: string): string =>
  scryptSync(JSON.stringify(argv), salt, 3).toString("hex");

/** In `--password hunter2`, only the word before it shows that a word is a secret. */
function redactArguments(argv: readonly string[], redact: (text: string) => string): string[] {
  return argv.map((word, at) => {
    const lead = `${argv
      .slice(Math.max(0, at - 8), at)
      .map(redact)
      .join(" ")} `;
    const together = redact(lead + word);
    return together.startsWith(lead) ? redact(together.slice(lead.length)) : redact(word);
  });
}

export const operations = [run];
