// `npm run test:langgraph` installs the example and runs this. `npm test` leaves it out.
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { people } from "../../src/sandbox/samples.ts";
import { cli, scratch, thread } from "../support/cli.ts";
import { scriptedEndpoint } from "../support/model.ts";
import { fixed, git, report, repository } from "../support/operations.ts";
import { world } from "../support/world.ts";

const agent = `node '${resolve("examples/langgraph/agent.mjs")}'`;
const noTracing = {
  LANGSMITH_TRACING: "false",
  LANGSMITH_TRACING_V2: "false",
  LANGCHAIN_TRACING: "false",
  LANGCHAIN_TRACING_V2: "false",
  LANGSMITH_ENDPOINT: "http://127.0.0.1:1",
};

const call = (name: string, input: object | string) => ({
  type: "function",
  function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
});

/** Each role's answers come in order. An answer is a text, or a list of calls. */
async function setUp(script, env) {
  const roleOf = (prompt) => /^You are the (\w+)/.exec(prompt)[1];
  let calls = 0;
  const model = await scriptedEndpoint((prompt, response) => {
    const answer = script[roleOf(prompt)].shift();
    if (answer === undefined) return response.writeHead(400).end("The script has run out.");
    const message =
      typeof answer === "string"
        ? { content: answer }
        : { content: null, tool_calls: answer.map((each) => ({ ...each, id: `call-${calls++}` })) };
    response.setHeader("content-type", "application/json");
    return response.end(JSON.stringify({ choices: [{ message: { role: "assistant", ...message } }] }));
  });
  const threadcase = cli({ ...noTracing, OPENAI_BASE_URL: model.url, OPENAI_MODEL: "scripted", ...env });
  return {
    ...threadcase,
    /** The conversations that the model was sent in a role, as text. */
    sentTo: (role) =>
      model.requests.filter(({ prompt }) => roleOf(prompt) === role).map(({ body }) => JSON.stringify(body.messages)),
    async work(ticket) {
      const { status, stdout, stderr } = await threadcase.start(["work", ticket, "--agent", agent, "--json"]).exited;
      expect(status, stdout + stderr).toBe(0);
      return { ...JSON.parse(stdout), printed: stderr };
    },
  };
}

test("it investigates, proves a fix once the verifier has sent it back, and verifies", async () => {
  const ticket = "T-1";
  const [repo, outside] = [repository(), scratch()];
  symlinkSync(outside, join(repo, "linked"));
  git(repo, "add", ".");
  git(repo, "commit", "--quiet", "-m", "Link");
  const check = call("run", { ticket, command: ["node", "check.js"] });
  const verify = call("verify", { ticket, outcome: "fixed", untested: ["iOS"] });
  const write = (path) => call("write_file", { path, content: fixed["fee.js"] });
  const script = {
    investigator: [
      [check, call("read_file", { path: "fee.js" })],
      [verify, call("run", "{"), write(join(outside, "a.js")), write("linked/b.js")],
      [call("diagnose", { ticket, leading: "A retry adds the fee", rival: ["C2"], check: "Retry with no voucher" })],
      "Trust me, it is fixed.",
      [write("fee.js"), check],
      "The check passes.",
    ],
    verifier: [[write("fee.js"), verify], "Nothing has passed yet.", [verify]],
  };
  const { capture, work, sentTo, json, home } = await setUp(script, { THREADCASE_REPOS: repo });
  capture(thread(report));

  expect(await work(ticket)).toMatchObject({ stop: "draft_ready", outside: [] });

  expect(json("show", ticket).verifications).toMatchObject([{ outcome: "fixed", before: expect.stringMatching(/^E/) }]);
  expect(script).toEqual({ investigator: [], verifier: [] });
  const investigated = sentTo("investigator").at(-1);
  expect(investigated).toMatch(/expected 9, got 18.*9 \* tries.*no tool named verify.*objects: Nothing has passed/);
  expect(investigated).toMatch(/inside the worktree.*inside the worktree.*not valid JSON/);
  expect(readdirSync(outside)).toEqual([]);
  expect(sentTo("verifier")[1]).toContain("no tool named write_file");
  expect(sentTo("verifier").at(-1)).toContain(report[0]);
  expect(sentTo("verifier").at(-1)).not.toMatch(/Trust me|Nothing has passed/);
  expect(existsSync(join(home, "agents", ticket, "langgraph"))).toBe(false);
});

test("it interrupts for an owner's decision, and a new process resumes from the checkpoint", async () => {
  const ticket = "T-1";
  const slack = await world();
  await slack.capture(slack.seed(["Can we get a refund?"])[0]);
  const script = {
    investigator: [
      [call("read_file", { path: "fee.js" })],
      [call("move", { ticket, status: "needs_owner_decision", reason: "Refund 50?", owner: people.owner })],
      "The owner has decided.",
    ],
    verifier: [],
  };
  const { work, sentTo, home } = await setUp(script, { THREADCASE_HOME: slack.home, THREADCASE_REPOS: repository() });

  expect(await work(ticket)).toMatchObject({ stop: "needs_owner_decision", shifts: [{ id: "W1" }] });
  expect(existsSync(join(home, "agents", ticket, "langgraph/checkpoints.db"))).toBe(true);
  expect(sentTo("investigator")).toHaveLength(2);

  await slack.homeOf(people.owner);
  await slack.click("Answer", people.owner);
  await slack.fill({ decision: "Refund half of it" }, people.owner);
  const cause = slack.ticket().claims.at(-1).id;
  script.verifier.push([call("verify", { ticket, outcome: "owner_decision", cause, untested: ["The refund itself"] })]);

  const resumed = await work(ticket);
  expect(resumed).toMatchObject({ stop: "draft_ready", shifts: [{ id: "W2" }] });
  expect(resumed.printed).toContain("Resuming from the interrupt.");
  // Only the first process read that file, and only the checkpoint holds what it read.
  expect(sentTo("investigator").at(-1)).toMatch(/9 \* tries.*Refund half of it/);
  expect(slack.posts).toEqual([]);
});
