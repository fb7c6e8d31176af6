import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { binary, cli, writeFiles } from "../support/cli.ts";
import { answering, gitHub } from "../support/github.ts";
import { repository } from "../support/operations.ts";
import { hasScript } from "../support/optional.ts";
import { operator, standIn } from "../support/world.ts";

const manifestIn = (link: string) => JSON.parse(new URL(link).searchParams.get("manifest_json"));

test("without a person, init gives the link to create the app and writes nothing", () => {
  const threadcase = cli({ THREADCASE_COMMAND: "/tiket" });
  const [full, draftOnly] = [[], ["--draft-only"]].map((flags) => manifestIn(threadcase.json("init", ...flags).link));
  expect(full.features.slash_commands[0].command).toBe("/tiket");
  expect(full.oauth_config.scopes.bot.filter((scope) => !draftOnly.oauth_config.scopes.bot.includes(scope))).toEqual([
    "chat:write",
  ]);
  expect(existsSync(threadcase.home)).toBe(false);
});

test.skipIf(!hasScript)(
  "init asks again after a wrong answer, keeps what was there, and leaves a set-up that doctor passes",
  async () => {
    const { slack, channel } = await standIn();
    const threadcase = cli({ SLACK_API_URL: slack.apiUrl });
    writeFiles(threadcase.home, { "policy.yml": "# Ours\nredact: [plum]\n", ".env": "PORT=8080\n" });
    chmodSync(threadcase.home, 0o700);
    writeFiles(threadcase.folder, { claude: `#!/bin/sh\necho '{"ready":true}'` });
    chmodSync(join(threadcase.folder, "claude"), 0o755);
    threadcase.env.PATH = `${threadcase.folder}:${threadcase.env.PATH}`;
    const answers = [
      "",
      "y",
      "",
      "maybe",
      "y",
      "xoxp-personal",
      slack.botToken,
      slack.appToken,
      "@dewi",
      operator,
      channel,
      "/nowhere",
      repository(),
      "Claude",
      "claude",
      "y",
    ];
    const { status, stdout } = spawnSync("script", ["-qec", `"${process.execPath}" "${binary}" init`, "/dev/null"], {
      env: threadcase.env,
      input: `${answers.join("\n")}\n`,
      encoding: "utf8",
      timeout: 60_000,
    });
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(
        /Answer y or n[\s\S]*api\.slack\.com\/apps\S*files%3Aread[\s\S]*is a user token[\s\S]*should be a Slack member id[\s\S]*not the top folder[\s\S]*redacted text/,
      ),
    ]);
    expect(readFileSync(join(threadcase.home, "policy.yml"), "utf8")).toMatch(
      /# Ours\nredact[\s\S]*keep_images: true\nmodel:\n {2}command: claude\nagent:\n {2}command: claude\n {2}first_look: true/,
    );
    expect([
      readFileSync(join(threadcase.home, ".env"), "utf8").split("\n").length,
      statSync(join(threadcase.home, ".env")).mode & 0o777,
    ]).toEqual([4, 0o600]);
    expect(await threadcase.start(["doctor"]).exited).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`channel ${channel}: the bot is a member`),
    });
  },
);

test("doctor names every fault at once, each with its cure", async () => {
  const { slack } = await standIn();
  const away = slack.workspace.addChannel("away", { members: [] }).id;
  slack.workspace.scopes = ["channels:read", "chat:write.public"];
  const threadcase = cli({
    SLACK_API_URL: slack.apiUrl,
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_APP_TOKEN: "xapp-wrong",
  });
  writeFiles(threadcase.home, {
    "policy.yml": `channels: [${away}]\nrepositories: [/nowhere]`,
    "threadcase.db": "x".repeat(5000),
  });
  chmodSync(threadcase.home, 0o755);
  const { status, stdout } = await threadcase.start(["doctor"]).exited;
  expect(status).toBe(2);
  for (const cure of [
    "threadcase restore",
    "chmod go-rwx",
    "threadcase init",
    "not a git repository",
    "rejected the token",
    "Without commands",
    "never uses chat:write.public",
    "/invite",
  ]) {
    expect(stdout).toContain(cure);
  }
  expect(cli({ SLACK_BOT_TOKEN: "xoxp-personal" }).run(["doctor"]).stdout).toContain("is a user token");
});

test("doctor --live reports how Slack pages a thread, and only reads", async () => {
  const { slack, channel, seed } = await standIn();
  Object.assign(slack.workspace.paging, { newestFirst: true, repeatRoot: false });
  const [root] = seed(["The zebrafish fails.", "One.", "Two."]);
  slack.workspace.postAsApp("seed", channel, {
    text: "Ours",
    thread_ts: root,
    metadata: { event_type: "threadcase_reply" },
  });
  const threadcase = cli({
    SLACK_API_URL: slack.apiUrl,
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_SIGNING_SECRET: "s",
    THREADCASE_OPERATORS: operator,
  });
  const { stdout } = await threadcase.start([
    "doctor",
    "--live",
    `https://acme.example/archives/${channel}/p${root.replace(".", "")}`,
  ]).exited;
  expect(stdout).toMatch(/3 replies read[\s\S]*newest first, and the root is not repeated[\s\S]*PROBLEM live metadata/);
  expect(stdout).not.toContain("zebrafish");
  expect(new Set(slack.calls.map(({ method }) => method))).toEqual(new Set(["auth.test", "conversations.replies"]));
});

test("doctor checks GitHub's token where the policy lets anything go there", async () => {
  const github = await gitHub();
  async function finding(env: object, submit = ["pr"]) {
    const threadcase = cli({ ...github.env, ...env });
    writeFiles(threadcase.home, { "policy.yml": { submit } });
    const { stdout } = await threadcase.start(["doctor", "--json"]).exited;
    return JSON.parse(stdout).findings.find(({ check }) => check === "GitHub token");
  }
  expect(await finding({}, [])).toBeUndefined();
  expect(await finding({})).toMatchObject({ state: "ok", message: expect.stringContaining("as acme") });
  expect(await finding({ GITHUB_API_URL: "http://127.0.0.1:1" })).toMatchObject({ state: "problem" });
  github.faults.before = (_, response) => answering(response, 401);
  expect(await finding({})).toMatchObject({ state: "problem", message: expect.stringContaining("HTTP 401") });
});
