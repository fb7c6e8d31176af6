import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buttonsOf } from "../../../src/sandbox/interactions.ts";
import { addPeople, people } from "../../../src/sandbox/samples.ts";
import { startSandbox } from "../../../src/sandbox/server.ts";
import { bot } from "../../../src/sandbox/workspace.ts";
import { threadOf } from "./data.ts";
import { binary, envFor, percentile, scratch, Times } from "./measure.ts";

const latencyMs = 150;
const rounds = 11;
const { operator, otherOperator, client } = people;

/** The built bot in Socket Mode, against the stand-in with Slack's rate limits and a wait before every answer. */
async function started(name: string, policy: string) {
  const slack = await startSandbox({ port: 0, pageFolder: "dist/page" });
  addPeople(slack.workspace);
  slack.faults.latencyMs = latencyMs;
  slack.rateLimits.enforced = true;
  const home = join(scratch, name);
  mkdirSync(home);
  writeFileSync(join(home, "policy.yml"), policy);
  const env = envFor(home, {
    ...{ SLACK_API_URL: slack.apiUrl, SLACK_BOT_TOKEN: slack.botToken, SLACK_APP_TOKEN: slack.appToken },
    ...{ THREADCASE_OPERATORS: `${operator},${otherOperator}`, THREADCASE_LOG_LEVEL: "warn" },
  });
  const child = spawn(process.execPath, [binary, "serve"], { env, stdio: ["ignore", "pipe", "inherit"] });
  await once(child.stdout, "data");
  async function stop() {
    child.kill();
    await once(child, "exit");
    await slack.close();
  }
  return { slack, stop };
}

/** The time from a person's action until their screen shows `wanted`. */
async function shown({ workspace }, user: string, act: () => Promise<unknown>, wanted: string) {
  const began = performance.now();
  const acting = act();
  workspace.ephemerals.length = 0;
  workspace.homes.clear();
  const shows = () => JSON.stringify([workspace.ephemerals, workspace.homes.get(user)]).includes(wanted);
  while (!shows()) await once(workspace, "change", { signal: AbortSignal.timeout(30_000) });
  const ms = performance.now() - began;
  await acting;
  return ms;
}

/** The same, with the calls that Slack got for it. */
async function measured(slack, user: string, act: () => Promise<unknown>, wanted: string) {
  const before = slack.calls.length;
  const ms = await shown(slack, user, act, wanted);
  await sleep(latencyMs);
  return { ms, calls: slack.calls.length - before };
}

function print(what: string, samples: { ms: number; calls: number }[], mostCalls = Infinity, seconds = 1) {
  const times = samples.map(({ ms }) => ms);
  const [median, slowest, calls] = [
    percentile(times, 0.5),
    Math.max(...times),
    Math.max(...samples.map((s) => s.calls)),
  ];
  const target = `${mostCalls < Infinity ? `${mostCalls} calls and ` : ""}${seconds} s`;
  const verdict = slowest <= 1000 * seconds && calls <= mostCalls ? "meets" : "MISSES";
  const figures = `${calls} calls, median ${median.toFixed(0)} ms, slowest ${slowest.toFixed(0)} ms`;
  console.log(`${what.padEnd(56)}${figures}  ${verdict} ${target}`);
}

/** How long a person waits for the card, Home and the inbox when each call to Slack takes 150 ms. */
export async function clicks() {
  // Polls are off, so that every call counted is one that the click caused.
  const { slack, stop } = await started("clicks", "poll_seconds: 0\n");
  const { workspace, interactions } = slack;
  try {
    const cards = [];
    for (let number = 0; number < 30; number++) {
      const members = [bot.user, operator, ...(number % 3 === 0 ? [] : [otherOperator])];
      const { id } = workspace.addChannel(`client-${number}`, { kind: "private", members });
      // Nobody has written before, so every name must be looked up.
      const authors = Array.from({ length: 8 }, (_, at) => `U0AUTHOR${number}X${at}`);
      for (const user of authors) workspace.users.set(user, { id: user, name: `Author ${user}`, role: "guest" });
      const [root] = threadOf(number, 50).map((each, at) => workspace.post(id, { ...each, user: authors[at % 8] }));
      cards.push(await measured(slack, operator, () => interactions.shortcut(operator, id, root.ts), "*Next:*"));
      // A person would take longer between captures than this run does.
      workspace.advance(10_000);
    }
    print("the card of 50 messages by 8 authors, first after start", cards.slice(0, 1));
    print("  the next 29", cards.slice(1));

    const here = workspace.addChannel("team").id;
    for (const [user, inChannels] of [
      [operator, 30],
      [otherOperator, 20],
    ] as const) {
      const surfaces = {
        Home: () => interactions.openHome(user),
        inbox: () => interactions.command(user, here, "/ticket"),
      };
      for (const [name, act] of Object.entries(surfaces)) {
        const samples = [];
        for (let round = 0; round < rounds; round++) samples.push(await measured(slack, user, act, "#client-"));
        print(`${name}, for a member of ${inChannels} of 30 private channels`, samples, 3);
        workspace.advance(60_000);
      }
    }
  } finally {
    await stop();
  }
}

/** From a client's reply until `/ticket` shows it, among 1,000 open tickets that were all answered. Polls run as usual. */
export async function replies() {
  const { slack, stop } = await started("replies", "");
  const { workspace, interactions, faults, rateLimits } = slack;
  const channel = workspace.addChannel("support").id;
  try {
    [faults.latencyMs, rateLimits.enforced] = [0, false];
    const roots = [];
    for (let number = 0; number < 1000; number++) {
      const thread = threadOf(number, 4).map((each, at) => ({ ...each, user: at % 2 === 0 ? client : operator }));
      const [root] = thread.map((each) => workspace.post(channel, each));
      roots.push(root.ts);
      await shown(slack, operator, () => interactions.shortcut(operator, channel, root.ts), "*Next:*");
    }
    [faults.latencyMs, rateLimits.enforced, workspace.subscribed] = [latencyMs, true, true];

    const [arrivals, dismissals] = [[], []];
    for (let round = 0; round < 31; round++) {
      workspace.advance(60_000);
      const text = `Reply number ${round}.`;
      const inbox = () => shown(slack, operator, () => interactions.command(operator, channel, "/ticket"), "T-");
      const [began, before] = [performance.now(), slack.calls.length];
      workspace.post(channel, { user: client, text, thread_ts: roots[(round * 617) % roots.length] });
      // Whoever asks before the read has ended must ask again.
      do await inbox();
      while (!JSON.stringify(workspace.ephemerals).includes(text));
      arrivals.push({ ms: performance.now() - began, calls: slack.calls.length - before });

      await shown(slack, operator, () => interactions.openHome(operator), text);
      const home = workspace.homes.get(operator);
      const dismiss = buttonsOf(home).find((each) => each.text.text === "Nothing to answer");
      dismissals.push(await measured(slack, operator, () => interactions.click(operator, home, dismiss), "T-"));
      if (JSON.stringify(workspace.homes.get(operator)).includes("Needs you")) throw new Error("It was not dismissed");
    }
    print("a reply, until the inbox of 1000 open tickets shows it", arrivals, Infinity, 2);
    print("Nothing to answer, on its row", dismissals);
  } finally {
    await stop();
  }
}

/**
 * Presses everything on a ticket's card and in its dialogs, and submits each form. Each press gets a ticket of its own, and
 * ends with the last change to the screen.
 */
export async function everyClick() {
  const { slack, stop } = await started("every-click", `poll_seconds: 0\nowners: [${people.owner}]\n`);
  const { workspace, interactions, faults, rateLimits } = slack;
  const channel = workspace.addChannel("support").id;
  const times = new Times();
  rateLimits.enforced = false;

  /** Acts, and waits until the screens have stopped changing. With no `what`, Slack answers at once and nothing is timed. */
  async function untilQuiet(what: string | false, size: string, act: () => Promise<unknown>) {
    faults.latencyMs = what ? latencyMs : 0;
    const began = performance.now();
    const acting = act();
    let changed = began;
    const quietMs = faults.latencyMs * 2 + (size === "large" ? 500 : 100);
    const changes = (ms: number) =>
      once(workspace, "change", { signal: AbortSignal.timeout(ms) }).then(
        () => true,
        () => false,
      );
    const isBusy = () => onScreen() === undefined || JSON.stringify(onScreen()).includes("One moment");
    for (let ms = 3000; await changes(ms); ms = isBusy() ? 3000 : quietMs) changed = performance.now();
    await acting;
    if (what) times.add(what, size, changed - began);
  }
  const onScreen = () => workspace.views.at(-1) ?? workspace.ephemerals.at(-1);
  const labelsOn = (source) => buttonsOf(source).map(({ text }) => text.text);
  const filledIn = ({ definition }) =>
    Object.fromEntries(
      definition.blocks
        .filter(({ type, optional, element }) => type === "input" && !optional && !element.initial_option)
        .map(({ block_id, element }) => [block_id, element.options?.[0].value ?? `The ${block_id} that we found`]),
    );

  let threads = 0;
  const pressed = new Set();
  /** Follows the labels from a new card, and then tries whatever the last of them showed. */
  async function explore(size: string, length: number, path: string[]) {
    workspace.views.length = workspace.ephemerals.length = 0;
    const thread = threadOf(threads++, length).map((each, at) => ({ ...each, user: at % 2 === 1 ? client : operator }));
    const [root] = thread.map((each) => workspace.post(channel, each));
    await untilQuiet(path.length === 0 && "Capture as ticket", size, () =>
      interactions.shortcut(operator, channel, root.ts),
    );
    for (const label of path) {
      const button = buttonsOf(onScreen()).find(({ text }) => text.text === label);
      if (button !== undefined)
        await untilQuiet(label === path.at(-1) && label, size, () => interactions.click(operator, onScreen(), button));
    }
    const fresh = labelsOn(onScreen()).filter((label) => !/\d/.test(label) && !pressed.has(size + label));
    for (const label of fresh) pressed.add(size + label);
    if (path.length === 0) {
      const id = /T-\d+/.exec(onScreen().text)[0];
      for (const verb of ["status", "draft", "search", "send"])
        await untilQuiet(`/ticket ${verb}`, size, () =>
          interactions.command(operator, channel, `/ticket ${verb} ${id}`),
        );
    }
    const view = workspace.views.at(-1);
    if (view?.definition.submit)
      await untilQuiet(`${path.at(-1) ?? "/ticket send"}: submit`, size, () =>
        interactions.submit(operator, view, filledIn(view)),
      );
    for (const label of fresh) await explore(size, length, [...path, label]);
  }
  try {
    await explore("small", 4, []);
    await explore("large", 1000, []);
    times.print(`Slack, in ms, at ${latencyMs} a call`);
  } finally {
    await stop();
  }
}
