import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { createEmulator } from "emulate";
import { onTestFinished } from "vitest";
import { perform } from "../../src/operations/core/operation.ts";
import { submit } from "../../src/operations/github/commands.ts";
import { scratch } from "./cli.ts";
import { freePort, listening } from "./network.ts";
import { actors, git, openDoor, proven } from "./operations.ts";

const token = "stand-in-token";

/**
 * GitHub as the `emulate` package has it, behind a relay that records each call. `faults.before` may answer in its
 * place, and `faults.after` may spoil the answer to a POST that it has taken.
 */
export async function gitHub({ isPrivate = true } = {}) {
  const port = await freePort();
  const inner = `http://127.0.0.1:${port}`;
  const repos = [{ owner: "acme", name: "shop", private: isPrivate, auto_init: true }];
  const seed = {
    tokens: { [token]: { login: "acme", scopes: ["repo"] } },
    github: { users: [{ login: "acme" }], repos },
  };
  const emulator = await createEmulator({ service: "github", port, baseUrl: inner, seed });
  onTestFinished(() => emulator.close());

  const calls: string[] = [];
  const faults = { before: undefined, after: undefined };
  const relay = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = (await text(request)) || undefined;
    calls.push(`${method} ${url.split("?")[0]}`);
    if (faults.before?.(request, response)) return;
    const answer = await fetch(inner + url, { method, body, headers: { authorization: headers.authorization } });
    const said = await answer.text();
    if (method === "POST" && faults.after) return faults.after(response);
    response.writeHead(answer.status, { "content-type": "application/json" }).end(said);
  });

  async function api(path: string, method = "GET", fields?: object) {
    const request = { method, body: JSON.stringify(fields), headers: { authorization: `token ${token}` } };
    return (await fetch(`${inner}/repos/acme/shop${path}`, request)).json();
  }
  return {
    env: { GITHUB_API_URL: `http://127.0.0.1:${await listening(relay)}`, GITHUB_TOKEN: token },
    api,
    faults,
    writes: () => calls.filter((call) => !call.startsWith("GET")),
    pulls: () => api("/pulls?state=all"),
    async check(name: string, conclusion: string, summary = "") {
      const head_sha = (await api("/pulls/1")).head.sha;
      return api("/check-runs", "POST", {
        name,
        head_sha,
        status: "completed",
        conclusion,
        output: { title: "", summary },
      });
    },
  };
}

export const answering = (response, status: number, json: object = {}) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(json));

/** Gives the repository an origin on disk that has its first commit as `main`. */
export function bareOrigin(repo: string) {
  const bare = scratch();
  git(bare, "init", "--quiet", "--bare");
  git(repo, "remote", "add", "origin", bare);
  git(repo, "push", "--quiet", "origin", "HEAD:refs/heads/main");
  return { bare, refs: () => git(bare, "for-each-ref", "--format=%(refname)").trim().split("\n") };
}

/** A proven T-1 whose repository has a bare origin, and is `acme/shop` on the stand-in. */
export async function readyToSubmit({
  isPrivate = true,
  env = {},
  policy = "",
  submit: kinds = "pr, issue",
  ...options
} = {}) {
  const github = await gitHub({ isPrivate });
  const d = await proven({
    ...options,
    policy: `submit: [${kinds}]\nrun: { isolation: "off" }\n${policy}`,
    env: { ...github.env, ...env },
  });
  const shown: string[] = [];
  /** Runs `submit` as the person at the terminal. `confirm` answers its questions. */
  async function submitting(input = {}, confirm: (question: string) => unknown = () => true) {
    const door = {
      ...openDoor,
      confirm: async (question) => Boolean(await confirm(question)),
      echo: (said) => shown.push(said),
    };
    const context = d.app.context(actors.person, "test", door);
    return perform(submit, context, { ticket: "T-1", kind: "pr", to: "acme/shop", ...input }).then(
      ({ submission }) => submission,
      (error) => {
        if (error.problem === undefined) throw error;
        return error.problem;
      },
    );
  }
  return { ...d, ...bareOrigin(d.repo), github, shown, submit: submitting };
}
