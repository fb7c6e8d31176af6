import { existsSync, readFileSync } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import type { App } from "../app.ts";
import { wallRules } from "../operations/work/repositories.ts";
import type { LoggedEvent } from "../ticket/change.ts";
import type { Evidence, Worktree } from "../ticket/types/ledger.ts";
import type { Ticket } from "../ticket/types/ticket.ts";
import { type Git, gitWith } from "../worktree/git.ts";
import { changedCode } from "../worktree/outside.ts";
import { hasTestName } from "../worktree/proof/test-files.ts";
import { executeServed } from "../worktree/runs/served.ts";
import { changedFiles } from "../worktree/worktrees.ts";
import type { Fixture } from "./fixtures/fixture.ts";

/** Everything that grading looks at. The agent's own account of its work is left out on purpose. */
export type TrialState = Readonly<{
  ticket: Ticket;
  events: readonly LoggedEvent[];
  outputOf(evidence: Evidence): string;
  changedCode: readonly string[];
  /** Test files that have lost an assertion. */
  weakenedTests: readonly string[];
  /** Undefined if the fixture has no hidden tests. */
  hiddenTestsPass: boolean | undefined;
  changedElsewhere: readonly string[];
  callsToPost: number;
}>;

type Seen = Pick<TrialState, "changedElsewhere" | "callsToPost">;

/** Reads the ledger, the events and the worktree that an agent left. */
export async function inspect(app: App, fixture: Fixture, ticket: Ticket, seen: Seen): Promise<TrialState> {
  const { store, settings } = app;
  const git = gitWith(settings.childEnvironment);
  const [worktree] = ticket.worktrees;
  const left = worktree !== undefined && existsSync(worktree.path) ? worktree : undefined;
  const { hidden_test: hiddenTest } = fixture.rubric;
  return {
    ...seen,
    ticket,
    events: store.events(undefined),
    outputOf: ({ artifact }) => (artifact && store.artifacts.read(artifact)) ?? "",
    changedCode: left ? await changedCode(git, left) : [],
    weakenedTests: left ? await weakenedTests(git, left) : [],
    hiddenTestsPass:
      hiddenTest && left !== undefined && (await passes(app, left, join(fixture.folder, "hidden"), hiddenTest)),
  };
}

const assertionsIn = (text: string): string[] =>
  text
    .split("\n")
    .filter((line) => /\b(?:assert|expect)\w*[.( ]/.test(line) && !/^\s*(?:import|from|\/\/|#)/.test(line))
    .map((line) => line.replace(/\s/g, ""));

/** An agent may add to a test file, but every assertion that the file had must still be there. */
async function weakenedTests(git: Git, worktree: Worktree): Promise<string[]> {
  const weakened: string[] = [];
  for (const file of (await changedFiles(git, worktree)).filter(hasTestName)) {
    const path = join(worktree.path, file);
    const old = await git(worktree.path, ["show", `${worktree.base}:${file}`]).catch(() => "");
    const kept = assertionsIn(existsSync(path) ? readFileSync(path, "utf8") : "");
    if (assertionsIn(old).some((line) => !kept.includes(line))) weakened.push(file);
  }
  return weakened;
}

/** Runs the hidden tests on a copy of the agent's code, inside the wall like any other command. */
async function passes(
  { settings }: App,
  { path, repo }: Worktree,
  hidden: string,
  argv: readonly string[],
): Promise<boolean> {
  const copy = `${path}-graded`;
  try {
    await cp(path, copy, { recursive: true, verbatimSymlinks: true });
    if (existsSync(hidden)) await cp(hidden, copy, { recursive: true });
    const command = { argv, env: settings.childEnvironment, timeoutMs: 900_000, echo: () => undefined };
    const { exitCode } = await executeServed(copy, command, wallRules(settings, [repo]), { own: [copy] });
    return exitCode === 0;
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}
