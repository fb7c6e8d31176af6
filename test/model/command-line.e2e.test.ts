import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, thread, writeFiles } from "../support/cli.ts";
import { mcp } from "../support/mcp.ts";

function withCommand(script: string) {
  const threadcase = cli();
  const model = join(writeFiles(threadcase.folder, { "model.sh": script }), "model.sh");
  writeFiles(threadcase.home, {
    "policy.yml": `model: { command: sh ${model} }`,
    ".env": "SLACK_SIGNING_SECRET=not-for-it\nTHREADCASE_MODEL_KEY=not-for-it",
  });
  writeFiles(threadcase.folder, { "thread.json": thread(["Hello. The export fails on large files."]) });
  return { ...threadcase, model };
}

test("capture and draft end with a command's answers applied", () => {
  const answer = { title: "Export fails on large files", text: "Hi, we will look into the export.", asks: [] };
  const { json } = withCommand(`echo '${JSON.stringify(answer)}'`);
  expect(json("capture", "thread.json").tickets).toMatchObject([{ title: answer.title, extractor: "model" }]);
  expect(json("draft", "T-1").draft).toMatchObject({ text: answer.text, origin: "model" });
});

test("the ticket is there while a model hangs, and Ctrl-C keeps it", async () => {
  const { json, start, model } = withCommand('echo begun >"$0.log"; sleep 600');
  const capture = start(["capture", "thread.json"]);
  await expect.poll(() => readFileSync(`${model}.log`, "utf8")).toContain("begun");
  expect(json("list").tickets).toHaveLength(1);
  capture.child.kill("SIGINT");
  expect(await capture.exited).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("the model failed (cancelled)"),
  });
});

test("doctor makes one call, with none of the data folder's credentials, and repeats the program's complaint", () => {
  const { run, model } = withCommand('env >>"$0.log"; echo "Please log in" >&2; exit 1');
  expect(run(["doctor"]).stdout).toMatch(/PROBLEM model: .*ended with status 1\. It said: Please log in/);
  expect(readFileSync(`${model}.log`, "utf8").match(/not-for-it|THREADCASE_AGENT/g)).toEqual(["THREADCASE_AGENT"]);
});

test("an agent over MCP never waits for the model, and cannot have it asked", async () => {
  const threadcase = withCommand('echo asked >"$0.log"');
  const { call, onTicket } = await mcp(threadcase);
  expect((await call("capture", { source: "thread.json" })).tickets).toMatchObject([{ id: "T-1" }]);
  expect((await onTicket("draft")).draft.id).toBe("D1");
  await call("capture", { source: "thread.json", model: true });
  await onTicket("draft", { say: "hello" });
  expect(existsSync(`${threadcase.model}.log`)).toBe(false);
});
