import { createServer } from "node:http";
import { expect, test } from "vitest";
import { GitHubReader } from "../../src/github/reader.ts";
import { listening } from "../support/network.ts";

type Answer = [status: number, body: unknown, headers?: object];

/** A server with an answer for each of these paths. It notes the token that came with each request. */
async function serving(answers: Record<string, Answer>) {
  const tokens = [];
  const server = createServer(({ url, headers }, response) => {
    const path = url.replace("/repos/acme/shop", "").split("?")[0];
    const [status, body, more] = answers[path] ?? [404, { message: "Not Found" }];
    tokens.push(headers.authorization);
    response.writeHead(status, { "content-type": "application/json", ...more });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const apiUrl = `http://127.0.0.1:${await listening(server)}`;
  return { apiUrl, tokens, reader: new GitHubReader({ apiUrl, token: "own", timeoutMs: 20_000 }, "acme/shop") };
}

test("a token that may not read checks gets the runs of Actions, and is not sent on to their logs", async () => {
  const log = "2027-01-04T09:00:00.1Z expected 9\n2027-01-04T09:00:01.1Z ##[error]Exit 1\nCleaning up\n";
  const storage = await serving({ "/signed": [200, log] });
  const { reader } = await serving({
    "/pulls/1": [200, { state: "open", merged: false, head: { sha: "abc" } }],
    "/commits/abc/check-runs": [403, { message: "Resource not accessible by personal access token" }],
    "/actions/runs": [200, { workflow_runs: [{ id: 5, name: "CI", conclusion: "failure" }] }],
    "/actions/runs/5/jobs": [200, { jobs: [{ id: 7, name: "build (20.x)", conclusion: "failure" }] }],
    "/actions/jobs/7/logs": [302, "", { location: `${storage.apiUrl}/signed` }],
  });
  const { failed } = await reader.progress({ number: 1 });
  expect(await reader.detailsOf(failed[0])).toEqual({ annotations: [], log: ["expected 9", "##[error]Exit 1"] });
  expect(storage.tokens).toEqual([undefined]);
});

test.each([
  [{ "retry-after": "30" }, "Slow down", { code: "github_limited", seconds: 30 }],
  [{}, "You have exceeded a secondary rate limit", { code: "github_limited", seconds: 60 }],
  [{}, "Must have admin rights", { code: "github_refused" }],
])("a 403 with %j and %j", async (headers, message, problem) => {
  const { reader } = await serving({ "": [403, { message }, headers] });
  await expect(reader.repository()).rejects.toMatchObject({ problem });
});
