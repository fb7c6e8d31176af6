import { chmodSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { get, listener, madeUpHome, personalFiles } from "../support/canaries.ts";
import { bytesIn, scratch, writeFiles } from "../support/cli.ts";
import { freePort, listening } from "../support/network.ts";
import { buggy, check, fixed, git, implementing, oneTicket, repository } from "../support/operations.ts";
import { hasWall } from "../support/optional.ts";

async function walled({ policy = "", home = madeUpHome(), env = {}, files = undefined } = {}) {
  const d = await implementing(files, { policy, env: { HOME: home, ...env } });
  async function sh(line: string, caller = d.agent) {
    const { evidence, text } = await caller("run", { command: ["sh", "-c", line], kind: "log" });
    return { ...evidence, text, output: d.app.store.artifacts.read(evidence.artifact) };
  }
  return { ...d, usersHome: home, sh };
}

describe.skipIf(!hasWall)("what a run can read", () => {
  test("nothing of the home folder, the data folder or the environment, and yet it proves a fix", async () => {
    const d = await walled({ env: { AWS_SECRET_ACCESS_KEY: "CANARY" } });
    writeFiles(d.home, { ".env": "CANARY" });
    const named = Object.keys(personalFiles).map((name) => `~/${name}`);
    const { output } = await d.sh(
      `umount ~ ${d.home}; cat ${named.join(" ")} ${d.home}/.env /proc/${process.pid}/environ; env; git config user.name`,
    );
    expect(output).not.toContain("CANARY");
    expect(output.split("\n")).toEqual(expect.arrayContaining(["fund=false", "Dewi"]));

    expect(await d.run()).toMatchObject({ result: "failed", isolated: true, isolation: "files" });
    d.edit(fixed);
    await d.run();
    expect((await d.verify()).status).toBe("draft_ready");
  });

  test("a toolchain on the PATH, what the policy opens, and a script that a person names", async () => {
    const home = madeUpHome({
      "tools/acme/bin/acme": '#!/bin/sh\ncat "$(dirname "$0")/../lib/version"',
      "tools/acme/lib/version": "4.2 ",
      "data/orders.csv": "orders ",
      "data/clients/list.csv": "CANARY",
      "scripts/look.sh": "echo looked",
    });
    chmodSync(join(home, "tools/acme/bin/acme"), 0o755);
    const d = await walled({
      home,
      env: { PATH: `${home}/tools/acme/bin:${process.env.PATH}` },
      policy: `run: { readable: [${home}/data], hidden: [${home}/data/clients] }`,
    });
    const line = "acme; cat ~/data/*.csv ~/data/*/*.csv 2>/dev/null; sh ~/scripts/look.sh";
    expect((await d.sh(line, d.person)).output.trim()).toBe("4.2 orders looked");
    expect((await d.sh("sh ~/scripts/look.sh")).ending).toBe("walled_in");
    expect((await d.sh("cat ~/.ssh/id_ed25519", d.person)).output).not.toContain("CANARY");
  });

  test.each([
    [
      "a path with a space",
      "echo fatal: cannot open ~/my data/orders.csv: No such file; exit 1",
      "~/my data/orders.csv",
    ],
    ["a link in the worktree", "ln -sfn ~/'my data' data; cat data/orders.csv", "~/my data/orders.csv"],
  ])("%s is named as what was blocked", async (_, line, name) => {
    const d = await walled({ home: madeUpHome({ "my data/orders.csv": "" }) });
    expect((await d.sh(line)).text).toContain(`run: { readable: ["${name}"] }`);
  });

  test("a closed path makes it inconclusive, and the line in the message opens that path", async () => {
    const home = madeUpHome({ "fixtures/orders.csv": "orders" });
    const read = `node -e 'console.log(require("fs").readFileSync(require("os").homedir() + "/fixtures/orders.csv", "utf8"))'`;
    const closed = await (await walled({ home })).sh(read);
    expect(closed).toMatchObject({ state: "inconclusive", ending: "walled_in" });
    const [policy] = /run: \{ readable: \[~\/fixtures\/orders.csv\] \}/.exec(closed.text);
    const opened = await walled({ home, policy: policy.replace("~", home) });
    expect(await opened.sh(read)).toMatchObject({ result: "passed", summary: "orders" });
    expect(await opened.sh("cat ~/never-existed")).toMatchObject({ state: "valid", result: "failed" });
  });
});

describe.skipIf(!hasWall)("what a run can write", () => {
  test("its worktree, its own /tmp and the cache, and nothing that later runs outside", async () => {
    const d = await walled();
    const before = bytesIn(d.usersHome);
    for (const path of [`${d.repo}/x`, `${d.repo}/.git/hooks/post-commit`, ".git"])
      expect((await d.sh(`echo PLANTED >> ${path}`)).state, path).toBe("inconclusive");
    await d.sh(
      `for path in ~/.bashrc ~/.gitconfig ${d.repo}/.git/config ${d.home}/policy.yml ../x; do echo PLANTED >> $path; done`,
    );
    expect([bytesIn(d.repo), readFileSync(join(d.home, "policy.yml"), "utf8")].join()).not.toContain("PLANTED");
    expect([bytesIn(d.usersHome), existsSync(join(d.worktree, "../x"))]).toEqual([before, false]);

    const honest = 'mkdir ~/.nyc && touch made /tmp/threadcase-probe "$XDG_CACHE_HOME/kept" && git status';
    expect((await d.sh(honest)).exit_code).toBe(0);
    expect([existsSync(join(d.worktree, "made")), existsSync("/tmp/threadcase-probe")]).toEqual([true, false]);
    expect((await d.sh('test -e "$XDG_CACHE_HOME/kept" -a ! -e /tmp/threadcase-probe -a ! -e ~/.nyc')).exit_code).toBe(
      0,
    );
  });

  test("a folder that the policy opens, except for git's own files there", async () => {
    const shared = repository(undefined, "shared");
    const d = await walled({ policy: `run: { writable: [${shared}] }` });
    await d.sh(`cd ${shared}; touch made; touch .git/hooks/post-commit; mv .git aside`);
    const found = ["made", ".git/hooks/post-commit", "aside"].filter((name) => existsSync(join(shared, name)));
    expect(found).toEqual(["made"]);
  });

  test("what a tool such as husky sets up works inside, and is thrown away", async () => {
    const d = await walled();
    git(d.repo, "config", "core.hooksPath", ".husky/_");
    git(d.repo, "remote", "add", "origin", "https://dewi:CANARY@git.shop.test/shop.git");
    const before = readFileSync(join(d.repo, ".git/config"), "utf8");
    const husky = "git config core.hooksPath .husky/other && mkdir -p .husky/_ && touch .husky/_/pre-commit";
    const ran = await d.sh(`${husky} && git remote get-url origin`);
    expect([ran.exit_code, ran.summary]).toEqual([0, "https://git.shop.test/shop.git"]);
    expect(readFileSync(join(d.repo, ".git/config"), "utf8")).toBe(before);
    expect(existsSync(join(d.worktree, ".husky/_/pre-commit"))).toBe(false);
  });

  test("any amount of output at once, also after it has used the network", async () => {
    const { url, port } = await listener();
    const d = await walled({ policy: `run: { network: ["localhost:${port}"] }` });
    const loud = "head -c 20000000 /dev/zero";
    expect((await d.sh(`${get(url)} && ${loud} && ${loud} >&2`)).exit_code).toBe(0);
  });

  test("before there is a worktree, it leaves the repository as it was", async () => {
    const repo = repository();
    const d = await oneTicket({ repos: [repo] });
    await d.agent("run", { command: ["sh", "-c", "echo > fee.js"] });
    expect(readFileSync(join(repo, "fee.js"), "utf8")).toContain("tries");
  });

  test("git outside obeys no repository that a run has made inside its worktree", async () => {
    const d = await walled();
    const proof = join(scratch(), "escaped");
    await d.sh(`git init -q inner && cd inner && echo '* filter=x' > .gitattributes && git add . && git commit -qm x &&
      git config core.fsmonitor 'touch ${proof}' && git config filter.x.clean 'touch ${proof}' && echo >> .gitattributes`);
    d.edit(fixed);
    expect((await d.run()).result).toBe("passed");
    await d.verify();
    expect(existsSync(proof)).toBe(false);
  });
});

describe.skipIf(!hasWall)("what a run can reach", () => {
  test("no server of this machine, until the line in the message allows it", async () => {
    const { url, port, heard } = await listener();
    const closed = await (await walled()).sh(get(`${url}/leak`));
    expect([closed.state, heard]).toEqual(["inconclusive", []]);
    const [policy] = /run: \{ network: .*? \}/.exec(closed.text);
    expect(policy).toContain(`localhost:${port}`);

    const psql = `connection to server at "localhost" (127.0.0.1), port ${port} failed: Connection refused`;
    const files = { "ask.sh": `echo '${psql}'; exit 2` };
    expect((await (await walled({ files })).sh("sh ask.sh")).text).toContain(policy);

    const other = await listener();
    const d = await walled({ policy });
    expect((await d.sh(get(`${url}/allowed`))).summary).toBe("hello");
    await d.sh(get(`${other.url}/leak`));
    expect([heard, other.heard]).toEqual([["/allowed"], []]);
  });

  test("through a company's proxy, the hosts that the policy lists and no other, even with a program that knows no proxy", async () => {
    const asked: string[] = [];
    const proxy = createServer().on("connect", ({ url }, socket) => {
      asked.push(url);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.once("data", () => socket.end("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello"));
    });
    const address = `http://127.0.0.1:${await listening(proxy)}`;
    const env = { HTTPS_PROXY: address, HTTP_PROXY: address };
    const d = await walled({ env, policy: "run: { network: [api.shop.test] }" });

    expect((await d.sh(get("http://api.shop.test/orders"))).summary).toBe("hello");
    const withoutLogin = (host: string) =>
      `node -e 'require("http").request({ agent: new http.Agent(), port: 3128, method: "CONNECT", path: "${host}:443" }).on("connect", (answer) => { console.log(answer.statusCode); process.exit() }).end()'`;
    expect((await d.sh(withoutLogin("api.shop.test"))).summary).toBe("200");
    expect((await d.sh(withoutLogin("paste.shop.test"))).summary).toBe("403");
    const refused = await d.sh("git ls-remote https://paste.shop.test/leak");
    expect([refused.ending, asked]).toEqual(["walled_in", ["api.shop.test:80", "api.shop.test:443"]]);
    expect(refused.text).toContain("run: { network: [paste.shop.test] }");
  });

  test("the registry that npm is set to, without its token; `false` shuts that too, and `true` opens all", async () => {
    const { url, heard } = await listener();
    const home = madeUpHome({ ".npmrc": `registry=${url}/\n${url.slice(5)}/:_authToken=CANARY\n` });
    const ping = "cat ~/.npmrc; npm ping --fetch-retries=0 --no-update-notifier";
    const pinged = await (await walled({ home })).sh(ping);
    expect([pinged.exit_code, heard]).toEqual([0, ["/-/ping"]]);
    expect(pinged.output).not.toContain("_authToken");

    expect(await (await walled({ home, policy: "run: { network: false }" })).sh(ping)).toMatchObject({
      state: "inconclusive",
      isolation: "files_and_network",
    });
    await (await walled({ policy: "run: { network: true }" })).sh(get(`${url}/open`));
    expect(heard).toEqual(["/-/ping", "/open"]);
  });

  test("an allowed port takes many connections at once, and is closed inside if it is closed outside", async () => {
    const [{ url, port, heard }, unused] = [await listener(), await freePort()];
    const d = await walled({ policy: `run: { network: ["localhost:${port}", "localhost:${unused}"] }` });
    const many = `node -e 'for (let n = 0; n < 150; n++) fetch("${url}").then((answer) => answer.text())'`;
    expect([(await d.sh(many)).exit_code, heard.length]).toEqual([0, 150]);
    expect(await d.sh(`node -e 'require("net").connect(${unused}, "127.0.0.1").end()'`)).toMatchObject({
      state: "valid",
      exit_code: 1,
    });
    expect(
      (await d.sh(`node -e 'require("net").createServer().listen(1080).unref()' && grep -q . /proc/mounts`)).exit_code,
    ).toBe(0);
  });

  test("set-up and services are inside the wall too, and a test reaches its own service", async () => {
    const { url, heard } = await listener();
    const recipe = {
      setup: "sh look.sh > from-setup; true",
      test: "node ask.js",
      services: [{ run: "sh look.sh > /tmp/seen; node server.js", ready: "node ask.js" }],
    };
    const files = {
      ...buggy,
      "check.js": check,
      "threadcase.yml": JSON.stringify(recipe),
      "look.sh": `echo looked; cat ~/.aws/credentials; ${get(`${url}/leak`)}`,
      "server.js": `require("http").createServer((_, answer) => answer.end(require("fs").readFileSync("/tmp/seen"))).listen(process.env.PORT)`,
      "ask.js": `fetch("http://127.0.0.1:" + process.env.PORT).then((answer) => answer.text()).then(console.log)`,
    };
    const d = await walled({ files });
    expect(await d.run([])).toMatchObject({ result: "passed", summary: "looked" });
    expect([readFileSync(join(d.worktree, "from-setup"), "utf8"), heard]).toEqual(["looked\n", []]);
    expect(git(d.repo, "status", "--porcelain")).toBe("");
  });

  test("a crash is inconclusive, and not a failure that could stand as the before", async () => {
    expect(await (await walled()).sh("kill -SEGV $$")).toMatchObject({ state: "inconclusive", ending: "signal" });
  });
});
