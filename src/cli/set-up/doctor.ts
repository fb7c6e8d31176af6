import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import {
  hasSlackCredentials,
  slackSettings,
  transportSettings,
  whereToSet,
  withCredentials,
} from "../../config/credentials.ts";
import { type Environment, setting } from "../../config/files.ts";
import { ourPeople } from "../../config/policy.ts";
import { proxySettings } from "../../config/proxy.ts";
import type { Recipe } from "../../config/recipe.ts";
import { loadSettings, type Settings } from "../../config/settings.ts";
import { workersRedis } from "../../config/team.ts";
import { fail, problemIn } from "../../errors.ts";
import type { Answer } from "../../operations/core/operation.ts";
import { shownWorkers } from "../../operations/team/workers.ts";
import { recipeFor, wallRules } from "../../operations/work/repositories.ts";
import { describeProblem, failureOf } from "../../render/errors/problems.ts";
import { withoutWall } from "../../render/ledger/wall.ts";
import type { ShownWorker } from "../../render/team/workers.ts";
import { grouped, listed } from "../../render/words.ts";
import { connectionTo } from "../../slack-api/connection.ts";
import { SlackReader } from "../../slack-api/reader.ts";
import { databaseIn } from "../../store/database/database.ts";
import { Store } from "../../store/store.ts";
import { authoriseChannel } from "../../ticket/access/permissions.ts";
import { parsePermalink } from "../../ticket/thread/identity.ts";
import type { Presence } from "../../worker/presence.ts";
import { kilobytesIn } from "../../worktree/clean-up.ts";
import { requireWall } from "../../worktree/wall/wall.ts";
import { describeProxy, type Finding, liveFindings, transportFinding } from "./doctor-live.ts";
import { modelFinding } from "./doctor-model.ts";
import { checkRedis, githubFindings, workerFindings } from "./doctor-team.ts";

const without: Readonly<Record<string, readonly [Finding["state"], string]>> = {
  commands: ["problem", "the shortcuts and the command cannot work"],
  "channels:history": ["problem", "no thread in a public channel can be read"],
  "channels:read": ["problem", "tickets show only inside their own channel"],
  "groups:history": ["note", "no thread in a private channel can be read"],
  "groups:read": ["note", "private tickets show only inside their own channel"],
  "users:read": ["note", "people appear as ids"],
  "chat:write": ["note", "Threadcase is draft-only"],
  "files:read": ["note", "attached logs, bundles and images are not fetched"],
};

/** Checks the set-up from the data folder outwards, and says how to mend each fault. It posts nothing. */
export async function doctor(given: Environment, live: string | undefined): Promise<Answer> {
  const findings: Finding[] = [];
  /** A check that fails is a finding, and the checks that depend on it are left out. */
  const attempt = async <Result>(
    check: string,
    work: () => Promise<Result> | Result,
    ok: (result: Result) => string | Omit<Finding, "check">,
  ): Promise<Result | undefined> => {
    try {
      const result = await work();
      const found = ok(result);
      findings.push({ check, ...(typeof found === "string" ? { state: "ok", message: found } : found) });
      return result;
    } catch (error) {
      const problem = problemIn(error);
      if (problem === undefined) throw error;
      findings.push({ check, state: "problem", message: describeProblem(problem) });
      return undefined;
    }
  };
  const checkRecipes = async (settings: Settings): Promise<void> => {
    for (const repo of settings.policy.repositories)
      await attempt(`recipe of ${basename(repo)}`, () => recipeFor(settings, repo), describeRecipe);
  };

  const env = await withCredentials(given);
  const settings = await attempt(
    "policy",
    () => loadSettings(env),
    ({ policyPath }) => (existsSync(policyPath) ? policyPath : `${policyPath} is absent, so the defaults apply`),
  );
  if (settings !== undefined && setting(env, "THREADCASE_WORKER_TOKEN") && !hasSlackCredentials(env)) {
    const { presenceOf } = await import("../../worker/presence.ts");
    const has = ({ repositories }: Presence): string =>
      `it has ${listed(repositories.map(({ path }) => basename(path)))}. \`threadcase worker --hub URL\` checks its token`;
    await attempt("worker", () => presenceOf(settings), has);
    await attempt(
      "redis",
      () => checkRedis(workersRedis(env, whereToSet(env, "team"))),
      (host) => host,
    );
    await checkRecipes(settings);
    return answerOf([
      ...findings,
      ...permissionFindings(settings),
      await isolationFinding(settings),
      await diskFinding(settings),
    ]);
  }
  const used =
    settings &&
    (await attempt(
      "database",
      () => usageOf(settings),
      () => databaseIn(settings.home),
    ));
  if (settings !== undefined) {
    findings.push(
      ...permissionFindings(settings),
      ...localFindings(settings),
      await isolationFinding(settings),
      await diskFinding(settings),
    );
    findings.push(await modelFinding(settings, env), ...(await githubFindings(settings, given)));
    const { workers } = settings.policy;
    if (workers !== undefined) {
      await attempt(
        "redis",
        () => checkRedis(workers.redis),
        (host) => host,
      );
      findings.push(...workerFindings(settings, workers, used?.workers ?? []));
    } else if (setting(env, "REDIS_URL") && !hasSlackCredentials(env)) {
      const message =
        "If this is a team's worker, set THREADCASE_WORKER_TOKEN. It then needs no operator or Slack token";
      findings.push({ check: "worker", state: "note", message });
    }
    await checkRecipes(settings);
  }

  await attempt("proxy", () => proxySettings(env), describeProxy);
  const connect = async () => {
    const connection = connectionTo({ ...slackSettings(env), logLevel: "silent" });
    return { connection, slack: await SlackReader.connect(connection) };
  };
  const bot = await attempt(
    "bot token",
    connect,
    ({ slack: { identity } }) => `@${identity.botName} in workspace ${identity.team}`,
  );
  await attempt(
    "transport",
    () => transportFinding(transportSettings(env), bot?.connection, used?.isServing ?? false),
    (found) => found,
  );

  if (bot !== undefined) {
    const { slack } = bot;
    findings.push(...scopeFindings(slack.identity.scopes), eventsFinding(used?.lastEvent));
    // A route for a mistyped channel would leave the real one open to every worker.
    const routed = settings?.policy.workers ? Object.keys(settings.policy.routes) : [];
    for (const channel of new Set([...routed, ...(settings?.policy.channels ?? []), ...(used?.channels ?? [])])) {
      const membership = async (): Promise<void> => {
        if (!(await slack.membership.isMember(channel, slack.identity.botUserId))) fail({ code: "not_in_channel" });
      };
      await attempt(`channel ${channel}`, membership, () => "the bot is a member");
    }
    const probe = (): Promise<Finding[]> => {
      const link =
        parsePermalink(live ?? "") ??
        fail({ code: "bad_usage", reason: '--live takes a link to a message. Use "Copy link" on it.' });
      authoriseChannel(settings?.policy.channels ?? [], link.channel);
      return liveFindings(slack, link);
    };
    if (live !== undefined)
      findings.push(...((await attempt("live read", probe, () => "the bot token reads this thread")) ?? []));
  }

  return answerOf(findings);
}

function answerOf(findings: readonly Finding[]): Answer {
  const healthy = findings.every(({ state }) => state !== "problem");
  const lines = findings.map(
    ({ check, state, message }) => `${(state === "problem" ? "PROBLEM" : state).padEnd(8)}${check}: ${message}`,
  );
  return { status: healthy ? 0 : 2, json: { healthy, findings }, text: lines.join("\n") };
}

async function usageOf({ home, policy }: Settings): Promise<{
  channels: string[];
  lastEvent: string | undefined;
  isServing: boolean;
  workers: ShownWorker[];
}> {
  const store = await Store.open(home, { people: ourPeople(policy) });
  try {
    if ((await store.maintenance.checkAndMend()) === "data") fail({ code: "storage_damaged" });
    return {
      channels: store.polls.channels(),
      lastEvent: store.polls.lastEvent(),
      workers: shownWorkers(store),
      isServing: store.locks.isHeld("serve"),
    };
  } finally {
    store.close();
  }
}

/** A bot token cannot read the app's subscriptions, so only an event that has arrived shows them. */
function eventsFinding(lastEvent: string | undefined): Finding {
  const check = "message events";
  if (lastEvent !== undefined) return { check, state: "ok", message: `the last arrived at ${lastEvent}` };
  const message =
    "None has arrived for a captured thread yet. Without them, replies come only by polling. In the app's settings at " +
    "api.slack.com/apps, open Event Subscriptions, and under bot events add message.channels and message.groups";
  return { check, state: "note", message };
}

const problem = (check: string, message: string): Finding => ({ check, state: "problem", message });

function permissionFindings({ home }: Settings): Finding[] {
  const readable = [home, join(home, ".env")].filter((path) => existsSync(path) && (statSync(path).mode & 0o077) !== 0);
  return readable.map((path) => problem("permissions", `Other users can read ${path}. Run: chmod go-rwx ${path}`));
}

function localFindings({ policyPath, policy }: Settings): Finding[] {
  return [
    ...(policy.operators.length === 0
      ? [
          problem(
            "operators",
            `Nobody may use the bot. Run \`threadcase init\`, or add your member id to ${policyPath}.`,
          ),
        ]
      : []),
    ...policy.repositories
      .filter((path) => !policy.workers && !existsSync(join(path, ".git")))
      .map((path) => problem("repositories", `${path} is not a git repository. Correct it in ${policyPath}.`)),
  ];
}

const describeRecipe = (recipe: Recipe): string =>
  listed(
    (["setup", "copy", "build", "reset", "test", "check", "services"] as const).filter((key) => recipe[key]?.length),
  ) || "it has none. `threadcase init --agent` there proposes one";

async function diskFinding({ home, worktrees, childEnvironment }: Settings): Promise<Finding> {
  const size = async (folder: string): Promise<string> =>
    `${grouped(Math.ceil((await kilobytesIn(childEnvironment, folder)) / 1024))} MB in ${folder}`;
  const message = `${await size(home)}, and ${await size(worktrees)}. \`threadcase prune\` frees what closed tickets left`;
  return { check: "disk", state: "ok", message };
}

async function isolationFinding(settings: Settings): Promise<Finding> {
  const { policy, childEnvironment } = settings;
  const check = "isolation";
  if (policy.run.isolation === "off") return { check, state: "note", message: `Agents and runs are ${withoutWall}` };
  return requireWall(childEnvironment, wallRules(settings)).then(
    () => ({ check, state: "ok", message: "agents and runs work inside the wall" }),
    // With no repository, or on a hub, nothing would be run anyway.
    (error: unknown) => ({
      check,
      state: policy.repositories.length > 0 && !policy.workers ? "problem" : "note",
      message: failureOf(error, policy.command).message,
    }),
  );
}

function scopeFindings(scopes: readonly string[] | undefined): Finding[] {
  if (scopes === undefined) return [{ check: "scopes", state: "note", message: "Slack did not list them" }];
  const missing = Object.entries(without).filter(([scope]) => !scopes.includes(scope));
  const extra = scopes.filter((scope) => !(scope in without));
  return [
    { check: "scopes", state: "ok", message: scopes.filter((scope) => scope in without).join(", ") },
    ...missing.map(([scope, [state, effect]]) => ({
      check: "scopes",
      state,
      message: `Without ${scope}, ${effect}. To change that, add it under OAuth & Permissions and reinstall.`,
    })),
    ...(extra.length > 0
      ? [
          {
            check: "scopes",
            state: "note",
            message: `Threadcase never uses ${extra.join(", ")}. Remove them.`,
          } as const,
        ]
      : []),
  ];
}
