import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { credentialsIn } from "../../src/config/credentials.ts";
import { modelSettings } from "../../src/config/model.ts";
import { askModel } from "../../src/model/ask.ts";
import { modelFrom } from "../../src/operations/core/model.ts";
import { isAlive, scratch, writeFiles } from "../support/cli.ts";
import { scriptedEndpoint } from "../support/model.ts";

const question = { prompt: "Is it raining?", schema: z.object({ wet: z.boolean(), why: z.string().nullable() }) };
const answer = { wet: true, why: null };
const says = `echo '${JSON.stringify(answer)}'`;

async function ask(settings, env = {}, cancelled = undefined) {
  const credentials = credentialsIn({ PATH: process.env.PATH, THREADCASE_HOME: scratch(), ...env });
  return askModel(
    await modelFrom(modelSettings.parse(settings), credentials, { environment: ["LLM_KEY"] }),
    question,
    cancelled,
  );
}

test("an endpoint gets one request with a strict schema, no temperature, no tools and only its own key", async () => {
  vi.stubEnv("OPENAI_API_KEY", "for-another-service");
  vi.stubEnv("OPENAI_ORG_ID", "for-another-service");
  onTestFinished(() => vi.unstubAllEnvs());
  const { url, requests } = await scriptedEndpoint(
    () => `<think>{hmm}</think>Here:\n\`\`\`json\n${JSON.stringify(answer)}\n\`\`\``,
  );
  expect(await ask({ url, name: "small" }, { THREADCASE_MODEL_KEY: "own-key" })).toEqual({ answer });
  expect(await ask({ url: `${url}/chat/completions`, name: "small" })).toEqual({ answer });
  expect(requests.map((each) => [each.url, each.headers.authorization])).toEqual([
    ["/v1/chat/completions", "Bearer own-key"],
    ["/v1/chat/completions", undefined],
  ]);
  expect(Object.keys(requests[0].body)).toEqual(["model", "messages", "response_format"]);
  expect(requests[0].body.response_format).toMatchObject({
    type: "json_schema",
    json_schema: { strict: true, schema: { additionalProperties: false, required: ["wet", "why"] } },
  });
  expect(JSON.stringify(requests)).not.toContain("for-another-service");
});

test.each([
  ["invalid_answer", () => ({ wet: "very" })],
  ["invalid_answer", () => "I would rather not."],
  ["invalid_answer", () => ({ wet: true, why: "x".repeat(2 ** 21) })],
  ["invalid_answer", (_, response) => response.end("<html>")],
  ["http_500", (_, response) => response.writeHead(500).end()],
  ["unreachable", (_, response) => response.writeHead(307, { location: "/elsewhere" }).end()],
  ["unreachable", (_, response) => response.destroy()],
  ["timeout", (_, response) => void response.writeHead(200).write("{")],
])("an endpoint that fails with %s is not asked again", async (failure, script) => {
  const { url, requests } = await scriptedEndpoint(script);
  expect(await ask({ url, name: "small", timeout_seconds: failure === "timeout" ? 0.3 : 30 })).toMatchObject({
    failure,
  });
  expect(requests.length).toBeLessThan(2);
});

test("a command gets the prompt in an empty folder, with the variables that the policy allows and no others", async () => {
  const seen = scratch();
  const ours = ["SLACK_BOT_TOKEN", "SLACK_SIGNING_SECRET", "GITHUB_TOKEN", "GH_TOKEN", "THREADCASE_MODEL_KEY"];
  const env = {
    ...Object.fromEntries(ours.map((name) => [name, "not-for-it"])),
    AWS_SECRET_ACCESS_KEY: "not-for-it",
    LLM_KEY: "its",
  };
  const command = `cat /dev/stdin >${seen}/prompt; ls -A >${seen}/files; pwd >${seen}/folder; env >${seen}/env; echo '{noise}' >&2; ${says}`;
  expect(await ask(command, env)).toEqual({ answer });
  const read = (name) => readFileSync(join(seen, name), "utf8");
  expect([read("prompt"), read("files"), existsSync(read("folder").trim())]).toEqual([question.prompt, "", false]);
  expect(read("env")).toContain("LLM_KEY=its");
  expect(read("env")).not.toMatch(/not-for-it|THREADCASE_HOME/);
});

test.each([
  ["no-such-model", { failure: "not_found" }],
  ["echo 'Please log in' >&2; exit 4", { failure: "exit_4", detail: "Please log in" }],
  ["yes '{' | head -c 3000000", { failure: "invalid_answer" }],
  ["true", { failure: "invalid_answer" }],
])("the command %s fails by name", async (command, outcome) => {
  expect(await ask(command)).toMatchObject(outcome);
});

test("a command that hangs is ended with its children", async () => {
  expect(await ask({ command: "sleep 600", timeout_seconds: 0.1 })).toEqual({ failure: "timeout" });
  const [pid, stop] = [join(scratch(), "pid"), new AbortController()];
  const outcome = ask(`sleep 600 & echo $! >${pid}; wait`, {}, stop.signal);
  await expect.poll(() => readFileSync(pid, "utf8")).toMatch(/\d\n/);
  stop.abort();
  expect(await outcome).toEqual({ failure: "cancelled" });
  await expect.poll(() => isAlive(readFileSync(pid, "utf8"))).toBe(false);
});

test.each([
  ["claude --model haiku", /^--print\n--tools\n\n--strict-mcp-config\n.*--model\nhaiku\n$/s],
  [
    "codex exec -m mini",
    /^exec\n--ephemeral\n.*features\.shell_tool=false\n.*-m\nmini\n.*"slug":"mini","tool_mode":null/s,
  ],
])("%s runs without tools, and with the user's own words", async (command, words) => {
  const script = `#!/bin/sh\n[ $1 = debug ] && exec echo '{"models":[{"slug":"mini","tool_mode":"code"}]}'
{ printf '%s\\n' "$@"; cat ../models.json; } >"$0.words"\n${says}`;
  const bin = writeFiles(scratch(), { claude: script, codex: script });
  const program = join(bin, command.split(" ")[0]);
  chmodSync(program, 0o755);
  expect(await ask(command, { PATH: `${bin}:${process.env.PATH}` })).toEqual({ answer });
  expect(readFileSync(`${program}.words`, "utf8")).toMatch(words);
});

test.each([{}, { url: "http://127.0.0.1:1" }, "http://127.0.0.1:1", { command: "claude", name: "haiku" }])(
  "the policy refuses the model %j, and says what it takes",
  (settings) => expect(modelSettings.safeParse(settings).error.message).toContain("either a command"),
);
