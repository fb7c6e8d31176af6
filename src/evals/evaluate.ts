import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type * as z from "zod";
import { credentialsIn } from "../config/credentials.ts";
import type { Settings } from "../config/settings.ts";
import { fail, systemCode, ThreadcaseError } from "../errors.ts";
import { createRedactor } from "../intake/secrets/redact.ts";
import { modelFrom } from "../operations/core/model.ts";
import type { Answer } from "../operations/core/operation.ts";
import { packageFile } from "../package-files.ts";
import { shellWords } from "../render/words.ts";
import { readUserFile } from "../text-file.ts";
import { type Fixture, fixturesIn } from "./fixtures/fixture.ts";
import type { evalInput } from "./inputs.ts";
import { type Judge, judgeWith } from "./judge.ts";
import { markdownReport, terminalReport } from "./report.ts";
import { overall, type Results, type Trial } from "./results.ts";
import { type Caller, runTrial } from "./trial.ts";

type Input = z.output<typeof evalInput>;

export const ownFixtures = ({ home }: Settings): string => join(home, "evals");
const referenceOf = ({ folder }: Fixture): string => join(folder, "reference.sh");

function choose(settings: Settings, { fixtures: folders, only, agent }: Input): Fixture[] {
  const all = (folders.length > 0 ? folders : [packageFile("fixtures/evals"), ownFixtures(settings)]).flatMap(
    fixturesIn,
  );
  const unknown = only.find((name) => !all.some((each) => each.name === name));
  if (unknown !== undefined || all.length === 0) {
    const known = all.map(({ name }) => name).join(", ") || "none: a fixture is a folder with a rubric.yml";
    fail({ code: "bad_usage", reason: `There is no such eval ticket. There are ${known}.` });
  }
  const named = all.filter(({ name }) => only.length === 0 || only.includes(name));
  const runnable = named.filter((each) => agent !== undefined || existsSync(referenceOf(each)));
  return runnable.length > 0
    ? runnable
    : fail({ code: "bad_usage", reason: "It has no reference.sh. Name an agent with --agent." });
}

/** Runs the agent, or each ticket's reference solution, and grades what it left. */
export async function evaluate(settings: Settings, input: Input, caller: Caller): Promise<Answer> {
  const { agent, out, keep, timeout } = input;
  const instructions = input.instructions && readUserFile(input.instructions);
  const fixtures = choose(settings, input);
  const startedAt = new Date().toISOString();
  if (out !== undefined) makeFolder(out);

  const waiting = fixtures.flatMap((fixture) =>
    Array.from({ length: input.trials }, (_, at) => ({ fixture, number: at + 1 })),
  );
  const queue = waiting.entries();
  const ended: Trial[] = [];
  // A trial can take many minutes, so finished trials are saved even if an error or an interrupt stops the rest.
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"])
    process.on(signal, () => stopping.abort(new ThreadcaseError({ code: "interrupted" })));
  const judge = input.judge ? await judgeFor(settings, caller, stopping.signal) : undefined;
  const worker = async (): Promise<void> => {
    for (const [at, { fixture, number }] of queue) {
      const command = agent ?? shellWords(["sh", referenceOf(fixture)]);
      const trial = await runTrial(settings, fixture, number, {
        agent: command,
        instructions,
        timeout,
        keep,
        judge,
        caller,
        readable: agent === undefined ? [fixture.folder, packageFile("fixtures/evals/common.sh")] : [],
      });
      if (stopping.signal.aborted) return;
      ended[at] = trial;
      caller.echo(`${trial.passed ? "pass" : "FAIL"} ${fixture.name}${input.trials > 1 ? `, trial ${number}` : ""}\n`);
    }
  };
  const jobs = input.jobs ?? (agent === undefined ? availableParallelism() : 1);
  await Promise.all(Array.from({ length: jobs }, () => worker().catch((error: unknown) => stopping.abort(error))));

  const trials = ended.filter(Boolean);
  const passed = !stopping.signal.aborted && trials.every((trial) => trial.passed);
  const label = agent === undefined ? "reference solutions" : createRedactor(settings.policy.redact, [])(agent);
  const results: Results = { agent: label, started_at: startedAt, passed, metrics: overall(trials), trials };
  if (out !== undefined && trials.length > 0) {
    writeFileSync(join(out, "results.json"), `${JSON.stringify(results, null, 2)}\n`);
    writeFileSync(join(out, "results.md"), `${markdownReport(results)}\n`);
  }
  stopping.signal.throwIfAborted();
  return {
    json: results,
    text: input.markdown ? markdownReport(results) : terminalReport(results),
    status: passed ? 0 : 1,
  };
}

async function judgeFor({ policy }: Settings, { environment }: Caller, cancelled: AbortSignal): Promise<Judge> {
  const chosen =
    policy.model ??
    fail({ code: "bad_usage", reason: "--judge needs a model. Add one to policy.yml, such as `model: claude`." });
  const model = await modelFrom(chosen, credentialsIn(environment), policy);
  return judgeWith({ ...model, contextTokens: chosen.contextTokens }, createRedactor(policy.redact, []), cancelled);
}

/** Called before the trials, so that a bad path is reported at once and not after an hour of work. */
function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    fail({ code: "bad_usage", reason: `--out names a folder, and ${path} cannot be one (${systemCode(error)}).` });
  }
}
