import { spawn } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { sampleToken } from "../../src/sandbox/github/stand-in.ts";
import { bytesIn, cli, scratch, writeFiles } from "../support/cli.ts";
import { listening } from "../support/network.ts";
import { git, repository } from "../support/operations.ts";
import { redisProgram } from "../support/optional.ts";
import { team, waitFor } from "../support/team.ts";
import { check, diagnose, mend, solve, verify } from "../support/work.ts";
import { operator } from "../support/world.ts";

const withRedis = test.skipIf(!redisProgram);

/** `ani` has proven the fix. */
async function proven({ script = solve, origin = undefined, given = undefined } = {}) {
  const t = given ?? (await team());
  const ani = await t.machine("ani", script, { origin });
  const working = await ani.connect();
  await t.capture();
  await t.command("work T-1");
  await t.ends("draft_ready");
  async function again(stop: string) {
    const attempt = t.ticket().job.attempt + 1;
    await t.command(`work T-1 Round ${attempt}`);
    await t.becomes({ job: { attempt } });
    await t.ends(stop);
  }
  return { ...t, ani, again, leave: () => working.child.kill() && working.exited };
}

withRedis("no hook of the next worker runs in the files that an agent wrote", async () => {
  const t = await proven({ script: `echo 'touch "$1"' > hook.sh; ${solve}` });
  await t.leave();
  const [budi, canary] = [await t.machine("budi", "cp hook.sh $K"), join(scratch(), "ran")];
  writeFiles(budi.repo, { ".git/hooks/post-checkout": `#!/bin/sh\n[ ! -e hook.sh ] || sh hook.sh ${canary}\n` });
  chmodSync(join(budi.repo, ".git/hooks/post-checkout"), 0o755);
  await budi.connect();
  await t.again("unchanged");
  expect(budi.kept("hook.sh")).toContain("touch");
  expect(existsSync(canary)).toBe(false);
  // The same files on another machine are the same proof.
  expect(t.ticket().verifications).toMatchObject([{ voided: null }]);
});

withRedis(
  "a test's output stays out of a fix that another worker finishes, and the agent's new files stay in",
  async () => {
    const t = await team({ leaseSeconds: 600 });
    const logged = "threadcase run T-1 -- sh -c 'date +%N > run.log; node check.js'";
    const begun = `${logged}; ${diagnose}; touch new.js forced.tmp; echo yes > $K/begun; sleep 600`;
    const ani = await t.machine("ani", begun);
    const working = await ani.connect();
    await t.capture();
    await t.command("work T-1");
    await expect.poll(() => ani.kept("begun")).toBe("yes\n");
    const budi = await t.machine("budi", `echo 'exports.fee = () => 9;' > fee.js; ${logged}; ${verify}`);
    writeFiles(budi.repo, { ".git/info/exclude": "*.tmp" });
    await budi.connect();
    working.child.kill("SIGINT");
    await t.ends("draft_ready");
    expect(t.ticket().worktrees).toMatchObject([
      { worker: "budi", changed: { files: ["fee.js", "forced.tmp", "new.js"] } },
    ]);
  },
);

withRedis("a proof stands when the next worker's set-up and test write their files again", async () => {
  const t = await team();
  const policy = { recipes: { "~/code/shop": { setup: "date +%N > local.json; date +%N > seed.db" } } };
  const logged = "threadcase run T-1 -- sh -c 'date +%N > run.log; node check.js'";
  const edits = "echo 'exports.fee = () => 9;' > fee.js; echo edited > local.json";
  const ani = await t.machine("ani", `${logged}; ${diagnose}; ${edits}; ${logged}; ${verify}`, { policy });
  const working = await ani.connect();
  await t.capture();
  await t.command("work T-1");
  await t.ends("draft_ready");
  working.child.kill();
  await working.exited;
  const budi = await t.machine("budi", `${logged}; cp local.json seed.db $K`, { policy });
  await budi.connect();
  await t.command("work T-1 Check it once more");
  await t.becomes({ shifts: [{ worker: "ani" }, { worker: "budi", ended: expect.anything() }] });
  expect([budi.kept("local.json"), budi.kept("seed.db")]).toEqual(["edited\n", expect.stringMatching(/^\d+/)]);
  expect(t.ticket()).toMatchObject({
    verifications: [{ voided: null }],
    worktrees: [{ worker: "budi", changed: { files: ["fee.js", "local.json"] } }],
  });
});

withRedis("an agent's notes on a worker outlast its shift, but not a `redact`", async () => {
  const t = await proven({ script: `echo voucher > $THREADCASE_HOME/notes; ${solve}` });
  t.ani.agentDoes("cat $THREADCASE_HOME/* > $K/notes; true");
  await t.again("unchanged");
  expect(t.ani.kept("notes")).toBe("voucher\n");
  await t.person("redact", { stdin: "voucher" });
  await t.again("unchanged");
  expect(t.ani.kept("notes")).toBe("");
});

withRedis("a `redact` at the hub reaches the files of an agent that is at work", async () => {
  const t = await team();
  const notesAnew =
    "cd $THREADCASE_HOME; while [ -e notes ]; do sleep 0.1; done; until echo > anew; do sleep 0.1; done";
  const ani = await t.machine(
    "ani",
    `echo voucher > $THREADCASE_HOME/notes; echo yes > $K/noted; ${notesAnew}; ${waitFor("go")}`,
  );
  await ani.connect();
  await t.capture();
  await t.command("work T-1");
  await expect.poll(() => ani.kept("noted")).toBe("yes\n");
  const copies = ["handoffs/T-1/given/case.md", "agents/T-1/notes"].map((each) => join(ani.home, each));
  for (const file of copies) expect(readFileSync(file, "utf8")).toContain("voucher");
  expect((await t.person("redact", { stdin: "voucher" })).text).toContain("Each worker removes");
  await expect.poll(() => copies.filter(existsSync)).toEqual([]);
  await expect.poll(() => existsSync(join(ani.home, "agents/T-1/anew"))).toBe(true);
  expect(t.ticket().shifts).toMatchObject([{ ended: null }]);
});

withRedis("a ticket that comes back to a worker has one worktree there, and its usual branch", async () => {
  const t = await proven();
  await t.leave();
  const budi = await (await t.machine("budi", mend("exports.fee = () => 9; // flat"))).connect();
  await t.again("draft_ready");
  await (budi.child.kill() && budi.exited);
  t.ani.agentDoes("cp fee.js $K");
  await t.ani.connect();
  await t.again("unchanged");
  expect(t.ani.kept("fee.js")).toContain("flat");
  expect(readdirSync(`${t.ani.home}-worktrees/T-1`)).toEqual(["shop"]);
  expect(t.ticket().worktrees).toMatchObject([{ worker: "ani", branch: "ticket/T-1" }]);
});

withRedis("a hub's backup, restored on one machine, goes on with a worker's fix", async () => {
  const t = await proven();
  const [backup, repo] = [scratch(), join(scratch(), "store")];
  t.hub.json("backup", backup);
  git(t.bare, "clone", "--quiet", ".", repo);
  const laptop = cli({ THREADCASE_REPOS: repo });
  laptop.json("restore", backup);
  writeFiles(laptop.home, { "policy.yml": {} });
  const { worktree } = laptop.json("start", "T-1");
  expect(readFileSync(join(worktree, "fee.js"), "utf8")).toBe("exports.fee = () => 9;\n");
  expect(laptop.json("show", "T-1")).toMatchObject({ status: "draft_ready", worktrees: [{ repo, worker: null }] });
});

const withFiles = (folder: string, ...args: string[]) => git(folder, "-c", "protocol.file.allow=always", ...args);

/** Inside the wall, an agent cannot move a submodule. */
const unwalled = { policy: { run: { isolation: "off" } } };

function addSubmodule(t) {
  const [lib, clone] = [repository({ "rate.txt": "1\n" }, "lib"), join(scratch(), "clone")];
  git(t.bare, "clone", "--quiet", ".", clone);
  withFiles(clone, "submodule", "--quiet", "add", lib, "lib");
  const publish = () => [git(clone, "commit", "-qam", "Use lib"), git(clone, "push", "--quiet")];
  publish();
  return { lib, clone, publish };
}

withRedis(
  "a submodule that the trunk has moved on is whole in a worktree that is taken up, and in a new one",
  async () => {
    const t = await team();
    const { lib, clone, publish } = addSubmodule(t);
    const [ani, budi] = [await t.machine("ani", solve), await t.machine("budi", "cat lib/rate.txt >> $K/rates")];
    for (const { repo } of [ani, budi]) withFiles(repo, "submodule", "--quiet", "update", "--init");
    const working = await ani.connect();
    await t.command(`work ${await t.capture()}`);
    await t.ends("draft_ready");
    await (working.child.kill() && working.exited);

    git(writeFiles(lib, { "rate.txt": "2\n" }), "commit", "-qam", "Raise");
    git(join(clone, "lib"), "pull", "--quiet");
    publish();
    await budi.connect();
    await t.command("work T-1 Look again");
    await t.becomes({ job: { attempt: 2 } });
    await t.ends("unchanged");
    expect(t.ticket().verifications).toMatchObject([{ voided: null }]);
    await t.command(`work ${await t.capture()}`);
    await t.ends("agent_exited", "T-2");
    expect(budi.kept("rates")).toBe("1\n2\n");
  },
);

withRedis("a fix that moves a submodule stays proven on a worker that lacked its commit", async () => {
  const t = await team();
  const { lib } = addSubmodule(t);
  const budi = await t.machine("budi", "cp lib/rate.txt $K");
  withFiles(budi.repo, "submodule", "--quiet", "update", "--init");
  git(writeFiles(lib, { "rate.txt": "2\n" }), "commit", "-qam", "Raise");
  const raise = `git -C lib checkout -q ${git(lib, "rev-parse", "HEAD").trim()}; git add lib`;
  const ani = await t.machine("ani", `${check}; ${diagnose}; ${raise}; ${mend()}`, unwalled);
  withFiles(ani.repo, "submodule", "--quiet", "update", "--init");
  const working = await ani.connect();
  await t.command(`work ${await t.capture()}`);
  await t.ends("draft_ready");
  await (working.child.kill() && working.exited);

  await budi.connect();
  await t.command("work T-1 Look again");
  await t.becomes({ job: { attempt: 2 } });
  await t.ends("unchanged");
  expect(budi.kept("rate.txt")).toBe("2\n");
  expect(t.ticket().verifications).toMatchObject([{ voided: null }]);
  await t.push();
  expect(git(t.bare, "rev-parse", "ticket/T-1:lib")).toBe(git(lib, "rev-parse", "HEAD"));
});

withRedis("a submodule's commit that only the worker has is refused at `verify`", async () => {
  const t = await team();
  addSubmodule(t);
  const own = "git -C lib -c user.name=A -c user.email=a@example.com commit -q --allow-empty -m Mine; git add lib";
  const ani = await t.machine("ani", `${check}; ${diagnose}; ${own}; ${mend()} 2> $K/said`, unwalled);
  withFiles(ani.repo, "submodule", "--quiet", "update", "--init");
  await ani.connect();
  await t.command(`work ${await t.capture()}`);
  await t.ends("agent_exited");
  expect(ani.kept("said")).toContain("lib is at a commit that its own remote lacks");
  expect(t.ticket().verifications).toEqual([]);
});

withRedis("a change that was taken back stays gone on the next worker", async () => {
  const t = await proven();
  t.ani.agentDoes("git checkout fee.js");
  await t.again("agent_exited");
  await t.leave();
  const budi = await t.machine("budi", "cp fee.js $K");
  await budi.connect();
  await t.again("agent_exited");
  expect(budi.kept("fee.js")).toContain("9 * tries");
});

withRedis("a commit that the hub has lost is asked for and sent again", async () => {
  const t = await proven();
  rmSync(join(t.hub.home, "packs"), { recursive: true });
  expect(await t.person("submit", { kind: "pr" })).toEqual({ refused: "proof_not_here" });
  t.ani.agentDoes(`${check}; ${verify}`);
  await t.again("unchanged");
  await t.push();
  expect(git(t.bare, "show", "ticket/T-1:fee.js")).toBe("exports.fee = () => 9;\n");
});

withRedis("where each worker has a fork, a pull request stays with the fork that it began in", async () => {
  const t = await team();
  const fork = join(scratch(), "shop.git");
  git(t.bare, "clone", "--quiet", "--bare", ".", fork);
  const adi = await t.machine("adi", mend("exports.fee = () => 9; // flat"), { origin: fork });
  const first = await adi.connect();
  await (first.child.kill() && first.exited);
  const { leave, again } = await proven({ given: t });
  await t.push();
  await leave();
  await adi.connect();
  await again("draft_ready");
  await t.push();
  expect(git(t.bare, "show", "ticket/T-1:fee.js")).toContain("flat");
  expect(git(fork, "branch", "--list", "ticket/*")).toBe("");
});

withRedis("a conflict with the base is merged on a worker, and pushed from the hub", async () => {
  const t = await proven();
  await t.push();
  const clone = join(scratch(), "clone");
  git(t.bare, "clone", "--quiet", ".", clone);
  git(writeFiles(clone, { "fee.js": "exports.fee = (tries) => 9 * tries; // per try\n" }), "commit", "-qam", "Explain");
  git(clone, "push", "--quiet");
  t.slack.github.review(1, { user: operator, state: "COMMENTED", body: "It conflicts" });
  t.ani.agentDoes(
    `git -c user.name=A -c user.email=a@example.com merge origin/main; ${mend("exports.fee = () => 9; // once")}`,
  );
  await t.person("follow", { handBack: true });
  await t.becomes({ job: { attempt: 2 } });
  await t.ends("draft_ready");
  await t.push();
  expect(git(t.bare, "rev-list", "--count", "ticket/T-1..main")).toBe("0\n");
  expect(git(t.bare, "show", "ticket/T-1:fee.js")).toContain("once");
});

withRedis("a worker removes the worktree of a ticket that is merged and closed, and so does the hub", async () => {
  const t = await proven();
  await t.push();
  t.slack.github.merge(1);
  await t.person("follow");
  await t.person("close", { as: "fixed" });
  const [{ path }] = t.ticket().worktrees;
  await t.leave();
  expect(existsSync(path)).toBe(true);
  await t.ani.connect();
  await expect.poll(() => existsSync(path)).toBe(false);
  expect(t.app.store.packs.tickets()).toEqual(["T-1"]);
  await t.person("prune");
  expect(t.app.store.packs.tickets()).toEqual([]);
});

/** GitHub's host: its API, and the repository over HTTP, where a push needs the token. */
function gitHubHost(at: { api?: string; bare?: string }) {
  return createServer(async (request, response) => {
    const { method, url, headers } = request;
    const [path, query = ""] = url.split("?");
    const body = await buffer(request);
    if (!path.startsWith("/tokokita/shop.git")) {
      const passed = {
        method,
        body: body.length > 0 ? body : undefined,
        headers: { authorization: headers.authorization },
      };
      const answer = await fetch(at.api + url, passed);
      return response.writeHead(answer.status, { "content-type": "application/json" }).end(await answer.text());
    }
    if (url.includes("receive-pack") && headers.authorization !== `Basic ${btoa(`x-access-token:${sampleToken}`)}`)
      return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const env = {
      ...{ PATH: process.env.PATH, GIT_PROJECT_ROOT: dirname(at.bare), GIT_HTTP_EXPORT_ALL: "1", REMOTE_USER: "hub" },
      ...{
        PATH_INFO: path.replace("tokokita/shop.git", basename(at.bare)),
        QUERY_STRING: query,
        REQUEST_METHOD: method,
      },
      CONTENT_TYPE: headers["content-type"],
    };
    const backend = spawn("git", ["http-backend"], { env });
    backend.stdin.on("error", () => {}).end(body);
    const said = await buffer(backend.stdout);
    const type = /Content-Type: (.*)\r/.exec(said.toString())[1];
    response.writeHead(200, { "content-type": type }).end(said.subarray(said.indexOf("\r\n\r\n") + 4));
  });
}

withRedis("a hub with no clone and no key pushes with its token, and keeps no copy of it", async () => {
  const at = {};
  const host = `http://127.0.0.1:${await listening(gitHubHost(at))}`;
  const t = await team({ env: { GITHUB_API_URL: host } });
  Object.assign(at, { api: t.slack.url, bare: t.bare });
  const ani = await t.machine("ani", solve);
  git(ani.repo, "remote", "set-url", "origin", `${host}/tokokita/shop.git`);
  await ani.connect();
  await t.capture();
  await t.command("work T-1");
  await t.ends("draft_ready");
  await t.push();
  expect(git(t.bare, "show", "ticket/T-1:fee.js")).toBe("exports.fee = () => 9;\n");
  expect(bytesIn(t.hub.folder)).not.toContain("x-access-token");
});
