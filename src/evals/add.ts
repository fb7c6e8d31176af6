import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type * as z from "zod";
import { fail } from "../errors.ts";
import type { Answer, Context } from "../operations/operation.ts";
import { shellWords } from "../render/words.ts";
import { isQuick } from "../ticket/closing.ts";
import type { Worktree } from "../ticket/ledger.ts";
import { printable } from "../ticket/text.ts";
import type { Message } from "../ticket/ticket.ts";
import { type Git, gitWith, resolveCommit } from "../worktree/git.ts";
import { changedFiles } from "../worktree/outside.ts";
import { differing, filesAt } from "../worktree/snapshot.ts";
import { hasTestName } from "../worktree/test-files.ts";
import { anonymiserFor } from "./anonymise.ts";
import { ownFixtures } from "./evaluate.ts";
import { rubricName } from "./fixture.ts";
import { messagesGiven, rubricFile, threadFile } from "./from-ticket.ts";
import type { addInput } from "./inputs.ts";

/** The tests that the fix came with, from its worktree or, once that is gone, from its branch. */
async function testsOfFix(git: Git, worktree: Worktree): Promise<[path: string, text: string][]> {
  const { repo, path, branch, base } = worktree;
  if (existsSync(path)) {
    const files = (await changedFiles(git, worktree)).filter(
      (file) => hasTestName(file) && existsSync(join(path, file)),
    );
    return files.map((file) => [file, readFileSync(join(path, file), "utf8")]);
  }
  const tip = await resolveCommit(git, repo, branch);
  if (tip === undefined) return [];
  const now = await filesAt(git, repo, tip);
  const files = differing(now, await filesAt(git, repo, base)).filter((file) => hasTestName(file) && now.has(file));
  return Promise.all(
    files.map(async (file): Promise<[string, string]> => [file, await git(repo, ["show", `${tip}:${file}`])]),
  );
}

/** Makes a fixture of a closed ticket. Nothing is written until someone has been shown all of it. */
export async function addFixture(context: Context, input: z.output<typeof addInput>): Promise<Answer> {
  const { store, settings, terminal, run } = context;
  const ticket = store.load(input.ticket);
  const { id, closure, worktrees } = ticket;
  if (closure === null || ticket.erased !== null || isQuick(closure.as)) {
    fail({
      code: "bad_usage",
      reason: `${id} was not closed on a verified outcome, so there is no right answer to grade against.`,
    });
  }
  if (worktrees.length > 1)
    fail({ code: "bad_usage", reason: `${id} touched several repositories, and a fixture has one.` });
  const folder = resolve(input.into ?? ownFixtures(settings), input.name ?? id);
  if (existsSync(folder)) fail({ code: "bad_usage", reason: `${folder} exists. Remove it, or choose another --name.` });

  const redact = await context.redactor();
  const names = anonymiserFor(ticket, input.hide);
  const anonymiser = { ...names, text: (text: string) => names.text(redact(text)) };
  const logsOf = ({ files, text }: Message): string[] =>
    files
      .flatMap(({ artifact }) => (artifact && store.artifacts.read(artifact)) || [])
      .filter((log) => !text.includes(log));
  const given = messagesGiven(ticket);
  const tests =
    worktrees[0] && closure.as === "fixed" ? await testsOfFix(gitWith(settings.childEnvironment), worktrees[0]) : [];
  const files: Record<string, string> = {
    "thread.json": threadFile(given, anonymiser, logsOf),
    [rubricName]: rubricFile(ticket, given, anonymiser),
    // They are the repository's own code, which a new name could break.
    ...Object.fromEntries(tests.map(([path, text]) => [join("hidden", path), redact(text)])),
  };

  const code = createHash("sha256").update(JSON.stringify(files)).digest("hex").slice(0, 8);
  const preview = Object.entries(files)
    .map(([path, text]) => `==> ${path} <==\n${printable(text)}`)
    .join("\n");
  const advice = "Check it for names and secrets that were missed. Remove one with --hide NAME.";
  const asksPerson = input.write === undefined && run.actor.role === "operator";
  if (asksPerson) terminal.echo(`${preview}\n${advice}\n`);
  if (asksPerson && !(await terminal.confirm(`Write it to ${folder}?`))) fail({ code: "not_confirmed" });
  if (!asksPerson && input.write !== code) {
    const next = `${advice} To write it, run the same command with --write ${code}.`;
    const status = input.write === undefined ? 0 : 2;
    return {
      json: { written: false, folder, files, code, next },
      text: `${preview}\nNothing was written. ${next}`,
      status,
    };
  }

  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, path), text, { mode: 0o600 });
  }
  await store.log(id, run, { type: "fixture.written", subject: id });
  const next = `Read its ${rubricName}, then: threadcase eval --agent COMMAND --fixtures ${shellWords([folder])}`;
  return { json: { written: true, folder, next }, text: `Wrote ${folder}.\nNext: ${next}` };
}
