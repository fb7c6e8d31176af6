import { pino } from "pino";
import { expect, onTestFinished } from "vitest";
import { openApp } from "../../src/app.ts";
import { startBot } from "../../src/bot/bot.ts";
import { sampleToken } from "../../src/sandbox/github/stand-in.ts";
import { buttonsOf } from "../../src/sandbox/interactions.ts";
import { isFolded } from "../../src/sandbox/model.ts";
import { addPeople, people } from "../../src/sandbox/samples.ts";
import { startSandbox } from "../../src/sandbox/server.ts";
import { thread } from "./cli.ts";
import { newHome } from "./home.ts";

export const transports = ["socket", "http"] as const;
export const { operator, colleague: secondOperator, client: stranger } = people;

/** The stand-in for Slack, with people and one channel. */
export async function standIn() {
  const slack = await startSandbox({ port: 0, pageFolder: "dist/page" });
  onTestFinished(() => slack.close());
  addPeople(slack.workspace);
  const channel = slack.workspace.addChannel("support").id;
  let threads = 0;
  function seed(messages: (string | object)[], into = channel) {
    return thread(messages, 1_700_000_000 + 10_000 * threads++).map(
      (message) => slack.workspace.post(into, message).ts,
    );
  }
  return { slack, channel, seed };
}

type Options = {
  transport?: "socket" | "http";
  without?: string[];
  adding?: string[];
  policy?: string;
  env?: Record<string, string>;
  timeoutMs?: number;
  /** Whether the app gets Slack's message events. */
  subscribed?: boolean;
  /** The operator's locale in Slack. */
  locale?: string;
  /** Runs git in the repository that the sandbox's GitHub then serves. */
  origin?: (...args: string[]) => string;
};

/** The real bot on real Bolt and a real database, connected to the stand-in. Each action waits until the bot is idle. */
export async function world({
  transport = "socket",
  without = [],
  adding = [],
  policy,
  env: given = {},
  locale,
  origin,
  subscribed = false,
  timeoutMs = 20_000,
}: Options = {}) {
  const { slack, channel, seed } = await standIn();
  const { workspace, interactions, delivery } = slack;
  workspace.scopes = [...workspace.scopes, ...adding].filter((scope) => !without.includes(scope));
  workspace.users.set(operator, { ...workspace.users.get(operator), locale });
  workspace.subscribed = subscribed;
  slack.github.origin = origin;
  // Tests poll by hand, so that no read comes at a time of its own.
  const home = newHome(`poll_seconds: 0\n${policy ?? ""}`);
  const env = {
    THREADCASE_HOME: home,
    THREADCASE_OPERATORS: `${operator},${secondOperator}`,
    GITHUB_API_URL: "http://127.0.0.1:1",
    ...(origin && { GITHUB_API_URL: slack.url, GITHUB_TOKEN: sampleToken }),
    ...given,
  };
  const app = await openApp(env, () => new Date(workspace.now()));

  const logs: string[] = [];
  const log = pino({ level: "debug" }, { write: (line) => logs.push(line) });
  const connection = { apiUrl: slack.apiUrl, token: slack.botToken, timeoutMs, log };
  const bot = await startBot(
    app,
    connection,
    transport === "socket"
      ? { kind: "socket", appToken: slack.appToken }
      : { kind: "http", signingSecret: delivery.signingSecret, port: 0, host: "127.0.0.1" },
  );
  if (transport === "http") delivery.requestUrl = `http://127.0.0.1:${bot.port}/slack/events`;
  onTestFinished(async () => {
    await bot.stop();
    app.store.close();
    // In every test: Slack would have accepted each block and shown it whole, and no listener crashed.
    const shown = [...workspace.ephemerals, ...workspace.homes.values(), ...workspace.views.map((v) => v.definition)];
    expect(shown.flatMap(({ blocks }) => blocks).filter(isFolded)).toEqual([]);
    expect(slack.calls.filter(({ error }) => /invalid_(blocks|arguments)|too_l/.test(error ?? ""))).toEqual([]);
    expect(logs.filter((line) => JSON.parse(line).level >= 50)).toEqual([]);
  });

  async function settled(action: Promise<unknown>) {
    await action;
    await bot.bolt.idle();
  }
  const seenBy = (user: string) => workspace.ephemerals.filter((each) => each.user === user);
  const modal = (user = operator) => workspace.views.findLast((view) => view.user === user);
  const capture = (ts: string, user = operator, where = channel) => settled(interactions.shortcut(user, where, ts));
  const command = (text: string, user = operator) => settled(interactions.command(user, channel, `/ticket ${text}`));
  const submit = (text?: string, view = modal(), user = view.user) =>
    settled(interactions.submit(user, view, text === undefined ? {} : { reply: text }));

  return {
    ...{ slack, workspace, faults: slack.faults, channel, seed, home, app, bot, connection, logs },
    ...{ settled, seenBy, modal, capture, command, submit },
    posts: workspace.publicEffects,
    ticket: (name = "T-1") => app.store.load(name),
    events: (name?: string) => app.store.events(name),
    /** The last private message to someone, as text. */
    told: (user = operator) => JSON.stringify(seenBy(user).at(-1) ?? "nothing"),
    dialog: (user = operator) => JSON.stringify(modal(user) ?? "nothing"),
    /** What someone is looking at: their dialog, or else the last private message. */
    shown: (user = operator) => JSON.stringify(modal(user) ?? seenBy(user).at(-1)),
    click(label: string, user = operator) {
      const labelled = (message) => buttonsOf(message).find(({ text }) => text.text === label);
      const source = [workspace.homes.get(user), ...seenBy(user), modal(user)].findLast(
        (each) => each && labelled(each),
      );
      return settled(interactions.click(user, source, labelled(source)));
    },
    async clicks(...labels: string[]) {
      for (const label of labels) await this.click(label);
    },
    fill: (typed: object, user = operator) => settled(interactions.submit(user, modal(user), typed)),
    type: (typed: object, user = operator) => settled(interactions.type(user, modal(user), typed)),
    dismiss: (user = operator) => settled(interactions.close(user, modal(user))),
    async homeOf(user = operator) {
      await settled(interactions.openHome(user));
      return JSON.stringify(workspace.homes.get(user));
    },
    /** A captured thread, with the send dialog open. */
    async confirming(messages: (string | object)[] = ["The export fails with a blank page.", "Looking."]) {
      const [root] = seed(messages);
      await capture(root);
      await command("send");
      expect(modal()?.definition.callback_id).toBe("confirm_send");
      return root;
    },
  };
}
