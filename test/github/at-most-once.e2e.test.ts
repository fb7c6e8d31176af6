import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test } from "vitest";
import { requestOnce } from "../../src/github/client.ts";
import { permitFor, reading } from "../../src/github/guard.ts";
import { requestSubmit, submitConfirmed } from "../../src/operations/github/submit.ts";
import { binary, cli } from "../support/cli.ts";
import { answering, gitHub, readyToSubmit } from "../support/github.ts";
import { actors, git, openDoor } from "../support/operations.ts";

// `emulate` accepts a second pull request for the same branch, so a repeated POST would show.
const onePost = ["POST /repos/acme/shop/pulls"];

test("twenty submits of four previews, at once and then again, open one pull request", async () => {
  const d = await readyToSubmit();
  const context = () => d.app.context(actors.person, "test", openDoor);
  const ids: string[] = [];
  while (ids.length < 4)
    ids.push((await requestSubmit(context(), "T-1", { kind: "pr", to: "acme/shop" })).submission.id);
  const confirm = (at: number) =>
    submitConfirmed(context(), { ticket: "T-1", id: ids[at % 4], title: "" }).then(
      ({ submission }) => submission.state,
      (error) => error.problem.code,
    );
  const outcomes = await Promise.all(Array.from({ length: 20 }, (_, at) => confirm(at)));
  for (const at of ids.keys()) outcomes.push(await confirm(at));
  expect(outcomes.filter((each) => each === "sent")).toHaveLength(1);
  expect(outcomes.slice(-3)).toEqual(Array(3).fill("already_submitted"));
  expect([(await d.github.pulls()).length, d.github.writes()]).toEqual([1, onePost]);
});

test.each([
  ["a reset", (response) => response.destroy()],
  [
    "a timeout, with a garbage collection meanwhile",
    () => [setFlagsFromString("--expose-gc"), runInNewContext("gc")()],
  ],
  ["a 502", (response) => answering(response, 502)],
])("after %s once GitHub has taken it, it is found by its marker", async (_, fault) => {
  const d = await readyToSubmit({ env: { THREADCASE_GITHUB_TIMEOUT_MS: "4000" } });
  d.github.faults.after = fault;
  expect(await d.submit()).toMatchObject({ state: "sent", reason: "found_on_github", opened: { number: 1 } });
  expect(await d.submit()).toMatchObject({ code: "already_submitted" });
  expect([(await d.github.pulls()).length, d.github.writes(), d.ticket().trackers]).toEqual([
    1,
    onePost,
    ["acme/shop#1"],
  ]);
});

test("a process that is killed once GitHub has taken it leaves one pull request, which the next submit finds", async () => {
  const d = await readyToSubmit();
  const { env, folder } = cli({ ...d.github.env, THREADCASE_HOME: d.home, THREADCASE_REPOS: d.repo });
  const command = `echo $$ > pid; exec "${process.execPath}" "${binary}" submit T-1 pr --to acme/shop`;
  const terminal = spawn("script", ["-qec", command, "/dev/null"], { env, cwd: folder });
  onTestFinished(() => void terminal.kill());
  terminal.stdout.on("data", (data) => String(data).includes("[y/N]") && terminal.stdin.write("y\n"));
  d.github.faults.after = () => process.kill(Number(readFileSync(join(folder, "pid"), "utf8")), "SIGKILL");
  await once(terminal, "close");

  expect(d.ticket().submissions).toMatchObject([{ state: "sending" }]);
  expect(await d.submit()).toMatchObject({ state: "sent", reason: "found_on_github" });
  expect([(await d.github.pulls()).length, d.github.writes()]).toEqual([1, onePost]);
});

test("an issue that cannot be found waits for a person, and is still recognised if it appears after their verdict", async () => {
  const d = await readyToSubmit();
  d.github.faults.after = (response) => response.destroy();
  d.github.faults.before = ({ url }, response) => url.includes("/issues?") && answering(response, 200, []);
  expect(await d.submit({ kind: "issue" })).toMatchObject({ state: "unknown" });
  expect((await d.person("inbox")).tickets).toMatchObject([{ tray: "needs_you", reason: "unknown_send" }]);
  expect(await d.submit({}, () => false)).toMatchObject({ kind: "issue", state: "unknown" });

  const listCatchesUp = (question: string) => {
    if (question.includes("Go on?")) d.github.faults.before = undefined;
    return true;
  };
  expect(await d.submit({ kind: "issue" }, listCatchesUp)).toMatchObject({ code: "already_submitted" });
  expect(await d.github.api("/issues")).toHaveLength(1);
});

test("a refusal is a failure with GitHub's reason, and the next try makes no second commit", async () => {
  const d = await readyToSubmit();
  const refusal = { message: "Validation Failed", errors: [{ message: "Drafts are not supported" }] };
  d.github.faults.before = ({ method }, response) => method === "POST" && answering(response, 422, refusal);
  expect(await d.submit()).toMatchObject({ state: "failed", note: "Validation Failed: Drafts are not supported" });
  d.github.faults.before = undefined;
  expect(await d.submit()).toMatchObject({ state: "sent" });
  expect(git(d.bare, "rev-list", "--count", "main..ticket/T-1")).toBe("1\n");
});

test("the guard lets through the listed reads, and one POST of exactly the permitted content", async () => {
  const github = await gitHub();
  const connection = { apiUrl: github.env.GITHUB_API_URL, token: github.env.GITHUB_TOKEN, timeoutMs: 20_000 };
  const outcomeOf = async (allows, method, path, fields = {}) => {
    const { status, message } = await requestOnce(connection, allows, "acme/shop", { method, path, fields });
    return message || status;
  };
  const [issue, denied] = [{ title: "Fee" }, "Denied by Threadcase"];
  const permit = permitFor("/issues", issue);
  expect([
    await outcomeOf(reading, "GET", "/pulls"),
    await outcomeOf(reading, "GET", "/contents/README.md"),
    await outcomeOf(reading, "GET", "/../other/pulls"),
    await outcomeOf(reading, "POST", "/issues", issue),
    await outcomeOf(permit, "PUT", "/pulls/1/merge"),
    await outcomeOf(permit, "POST", "/issues", { title: "Other" }),
    await outcomeOf(permit, "POST", "/issues", issue),
    await outcomeOf(permit, "POST", "/issues", issue),
  ]).toEqual([200, denied, denied, denied, denied, denied, 201, denied]);
  expect(github.writes()).toEqual(["POST /repos/acme/shop/issues"]);
});
