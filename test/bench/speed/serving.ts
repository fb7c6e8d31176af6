import { execFileSync, spawn } from "node:child_process";
import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { imported } from "./commands.ts";
import { threadOf } from "./data.ts";
import { binary, envFor, percentile, report, scratch } from "./measure.ts";
import { startQuietSlack } from "./slack.ts";

const bareBolt = `const { App } = require("@slack/bolt");
  const { SLACK_BOT_TOKEN: token, SLACK_SIGNING_SECRET: signingSecret, SLACK_API_URL: slackApiUrl } = process.env;
  const app = new App({ token, signingSecret, clientOptions: { slackApiUrl } });
  app.command("/ticket", ({ ack }) => ack());
  app.shortcut("capture_as_ticket", ({ ack }) => ack());
  app.start({ port: 0, host: "127.0.0.1" }).then((server) => console.log("port", server.address().port));`;

let threads = 200_000;

/** Starts Threadcase on this data folder, or with none a Bolt app that only acks. */
export async function started(home?: string) {
  const slack = await startQuietSlack();
  const env = envFor(home, {
    ...{ SLACK_BOT_TOKEN: "xoxb-bench", SLACK_SIGNING_SECRET: "bench", SLACK_API_URL: `${slack.url}/api/`, PORT: "0" },
    ...{ THREADCASE_HOST: "127.0.0.1", THREADCASE_OPERATORS: "U0OPERATOR" },
  });
  const child = spawn(process.execPath, home ? [binary, "serve"] : ["-e", bareBolt], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const port = /port (\d+)/.exec(String((await once(child.stdout, "data"))[0]))[1];
  const agent = new Agent({ keepAlive: true });

  async function ackTime(fields: Record<string, string>) {
    const [body, timestamp] = [String(new URLSearchParams(fields)), String(Math.floor(Date.now() / 1000))];
    const headers = {
      "content-type": "application/x-www-form-urlencoded",
      "x-slack-request-timestamp": timestamp,
      "x-slack-signature": `v0=${createHmac("sha256", "bench").update(`v0:${timestamp}:${body}`).digest("hex")}`,
    };
    const sent = performance.now();
    const [response] = await once(
      request(`http://127.0.0.1:${port}/slack/events`, { method: "POST", headers, agent }).end(body),
      "response",
    );
    await once(response.resume(), "end");
    if (response.statusCode !== 200) throw new Error(`The ack was ${response.statusCode}`);
    return performance.now() - sent;
  }
  const asked = { status: 0, capture: 0 };
  const back = (kind: string) => {
    asked[kind]++;
    return { trigger_id: randomUUID(), response_url: `${slack.url}/response/${kind}` };
  };
  const command = (text: string) =>
    ackTime({
      command: "/ticket",
      text,
      user_id: "U0OPERATOR",
      team_id: "T0TEAM",
      channel_id: "C0SUPPORT",
      ...back("status"),
    });
  return {
    status: (ticket: number) => command(`status T-${ticket}`),
    work: (ticket: number) => command(`work T-${ticket}`),
    capture(length: number) {
      const [message] = threadOf(threads++, 1);
      const from = {
        user: { id: "U0OPERATOR" },
        team: { id: "T0TEAM" },
        channel: { id: `C${String(length).padStart(8, "0")}` },
      };
      const payload = {
        type: "message_action",
        callback_id: "capture_as_ticket",
        message,
        message_ts: message.ts,
        ...from,
      };
      return ackTime({ payload: JSON.stringify({ ...payload, ...back("capture") }) });
    },
    /** Waits until all but this many of a kind have had their card. An ack alone would be easy. */
    async answered(kind: string, outstanding = 0) {
      do await sleep(home ? 2 : 5);
      while (home && slack.replies.failed === 0 && slack.replies[kind] < asked[kind] - outstanding);
      if (slack.replies.failed > 0) throw new Error("A request was answered with an error");
    },
    megabytes: () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024,
    async stop() {
      agent.destroy();
      child.kill();
      await once(child, "exit");
      slack.close();
    },
  };
}

/** 32 connections, each sending its next command as soon as the last is acked, while one long capture follows another. */
async function underLoad(home: string | undefined, tickets: number) {
  const server = await started(home);
  async function flood(count: number) {
    const times = [];
    let sent = 0;
    const connection = async () => {
      while (sent++ < count) times.push(await server.status(1 + ((sent * 7907) % tickets)));
    };
    await Promise.all(Array.from({ length: 32 }, connection));
    return times;
  }
  await Promise.all([flood(500), server.capture(1000)]);
  await Promise.all([server.answered("status"), server.answered("capture")]);

  let [flooding, captures] = [true, 0];
  const capturing = (async () => {
    for (; flooding; captures++) {
      await server.capture(1000);
      await Promise.all([server.answered("capture"), sleep(500)]);
    }
  })();
  const began = performance.now();
  const times = await flood(8000);
  flooding = false;
  await Promise.all([capturing, server.answered("status")]);
  const perSecond = (1000 * times.length) / (performance.now() - began);
  await server.stop();
  return { p99: percentile(times, 0.99), worst: percentile(times, 1), perSecond, captures };
}

export async function acks(sizes: number[]) {
  for (const tickets of sizes) {
    const { home } = imported(tickets);
    const [bare, ours] = [await underLoad(undefined, tickets), await underLoad(home, tickets)];
    report(`ack p99, ${tickets} tickets, beside bare Bolt`, ours.p99, bare.p99, "ms", { atMost: 3 });
    report("  the slowest ack", ours.worst, bare.worst, "ms");
    console.log(
      `  ${ours.perSecond.toFixed(0)} cards a second, with ${ours.captures} captures of 1000 messages meanwhile`,
    );
  }
}

/** Resident memory when idle, and after each thousand captures of ten messages. */
async function overCaptures(home?: string) {
  const server = await started(home);
  const sizes = [server.megabytes()];
  const began = performance.now();
  for (let done = 1; done <= 10_000; done++) {
    await server.capture(10);
    if (home) await server.answered("capture", 3);
    if (done % 1000 === 0) sizes.push(server.megabytes());
  }
  const perSecond = 10_000_000 / (performance.now() - began);
  await server.stop();
  return { sizes, perSecond };
}

export async function memory() {
  const [bare, ours] = [await overCaptures(), await overCaptures(join(scratch, "memory"))];
  report("serve's memory when idle, beside bare Bolt", ours.sizes[0], bare.sizes[0], "MB", { atMost: 1.5 });
  report("  after 10000 captures, which Bolt only acks", ours.sizes[10], bare.sizes[10], "MB", { atMost: 1.5 });
  console.log(
    `  after each thousand: ${ours.sizes.slice(1).map(Math.round).join(", ")} MB, at ${ours.perSecond.toFixed(0)} captures a second`,
  );
}
