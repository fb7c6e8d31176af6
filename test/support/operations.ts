import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, onTestFinished } from "vitest";
import { openApp } from "../../src/app.ts";
import { operationsIn } from "../../src/operations/core/catalogue.ts";
import { perform, wholeText } from "../../src/operations/core/operation.ts";
import { scratch, thread, writeFiles } from "./cli.ts";
import { newHome } from "./home.ts";

export const git = (folder: string, ...args: string[]) =>
  execFileSync(
    "git",
    ["-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", ...args],
    { encoding: "utf8" },
  );

export const buggy = { "fee.js": "exports.fee = (tries) => 9 * tries;\n" };
export const fixed = { "fee.js": "exports.fee = () => 9;\n" };
export const check =
  'const got = require("./fee.js").fee(2);\nif (got !== 9) throw new Error("expected 9, got " + got);\n';

export function repository(files: Record<string, string> = { ...buggy, "check.js": check }, name = "shop") {
  const folder = writeFiles(join(scratch(), name), { "README.md": "Shop\n", ...files });
  git(folder, "init", "--quiet");
  git(folder, "add", ".");
  git(folder, "commit", "--quiet", "-m", "Start");
  return folder;
}

export const report = ["The delivery fee is charged twice.", "I think it is the voucher."];

export const actors = {
  agent: { role: "agent", door: "cli", id: "cli" },
  person: { role: "operator", door: "cli", id: "local" },
  colleague: { role: "operator", door: "slack", id: "U0BUDI" },
};

/** A caller who confirms everything and may read every channel. */
export const openDoor = { folder: process.cwd(), confirm: async () => true, canRead: async () => true };

const operations = new Map((await operationsIn()).map((operation) => [operation.name, operation]));

/** Calls operations by name as each actor. A call gives the JSON answer, or `refused` with the codes of what is missing. */
export function callers(app) {
  const as =
    (actor) =>
    async (name: string, { stdin = "", ...input } = {}) => {
      const operation = operations.get(name);
      const door = { ...openDoor, input: () => Readable.from([Buffer.from(stdin)]) };
      const ticket = "ticket" in operation.input.shape ? { ticket: "T-1" } : {};
      try {
        const context = app.context(actor, "test", door);
        const answer = operation.answer(await perform(operation, context, { ...ticket, ...input }), context);
        return { ...answer.json, text: wholeText(answer) };
      } catch (error) {
        if (error.problem === undefined) throw error;
        return {
          refused: error.problem.gaps?.map(({ code }) => code) ?? error.problem.code,
          ...(error.problem.faults && { faults: error.problem.faults }),
        };
      }
    };
  return { agent: as(actors.agent), person: as(actors.person), colleague: as(actors.colleague) };
}

/** A real data folder that holds T-1, and its operations. */
export async function oneTicket({
  repos = [],
  messages = report,
  env = {},
  policy = "",
  now = undefined,
  offline = false,
} = {}) {
  const home = newHome(policy);
  const app = await openApp(
    {
      PATH: process.env.PATH,
      THREADCASE_HOME: home,
      THREADCASE_REPOS: repos.join(),
      GITHUB_API_URL: "http://127.0.0.1:1",
      ...env,
    },
    now,
  );
  onTestFinished(async () => {
    expect(await app.store.maintenance.checkAndMend()).toBe("none");
    app.store.close();
  });
  const call = callers(app);
  const capture = (texts, start?: number, flags = {}) =>
    call.agent("capture", { source: "-", stdin: JSON.stringify(thread(texts, start)), ...flags });
  await capture(messages, undefined, { offline });
  return {
    ...call,
    app,
    home,
    capture,
    ticket: (name = "T-1") => app.store.load(name),
    events: (name = "T-1") => app.store.events(name),
  };
}

/** T-1 in `implementing`, with a worktree of a real repository. */
export async function implementing(files?: Record<string, string>, options = {}) {
  const repo = repository(files);
  const d = await oneTicket({ ...options, repos: [repo, ...(options.repos ?? [])] });
  await d.agent("diagnose", { leading: "A retry adds the fee again", rival: ["C2"], check: "Retry without a voucher" });
  const { worktree } = await d.agent("start", { repo });
  return {
    ...d,
    repo,
    worktree,
    edit: (changed) => writeFiles(worktree, changed),
    run: async (command = ["node", "check.js"], more = {}) => (await d.agent("run", { command, ...more })).evidence,
    verify: (more = {}) => d.agent("verify", { outcome: "fixed", untested: ["iOS"], ...more }),
  };
}

/** T-1 in `draft_ready`: E1 failed, E2 passed, and the cause C3 is a fact on E1. */
export async function proven(options = {}) {
  const d = await implementing(undefined, options);
  await d.run();
  await d.agent("confirm", { claim: d.ticket().diagnosis.leading, evidence: ["E1"] });
  d.edit(fixed);
  await d.run();
  await d.verify();
  return d;
}
