import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { usualRecipe } from "../../../src/config/usual-recipe.ts";
import { cli, isAlive, scratch, writeFiles } from "../../support/cli.ts";
import { listening } from "../../support/network.ts";
import { buggy, check, fixed, implementing, oneTicket, repository } from "../../support/operations.ts";

test("start copies and sets up once, run needs no command, and none of the set-up is evidence or a change", async () => {
  const recipe =
    "setup: cat .env >> built.txt\ncopy: [.env, absent.json]\ntest: grep -c KEY built.txt && node check.js";
  const repo = writeFiles(repository({ ...buggy, "check.js": check, "threadcase.yml": recipe }), { ".env": "KEY=1\n" });
  const d = await oneTicket({ repos: [repo] });
  const { worktree, text } = await d.agent("start");
  expect(text).toMatch(/absent\.json was not copied[\s\S]*It is set up/);
  await d.agent("start");
  expect(readFileSync(join(worktree, "built.txt"), "utf8")).toBe("KEY=1\n");
  expect((await d.agent("show")).text).toMatch(/unchanged · worktree/);
  // The worktree's own recipe is an agent's to edit, so it counts for nothing.
  writeFiles(worktree, { "threadcase.yml": "test: 'true'" });
  expect((await d.agent("run")).evidence).toMatchObject({ id: "E1", summary: "Error: expected 9, got 18" });
});

test("the policy's recipe wins, and a set-up that failed is said and tried again", async () => {
  const repo = repository({ "threadcase.yml": "setup: 'true'" }, "Shop");
  const d = await oneTicket({ repos: [repo], policy: `recipes: { ${repo}: { setup: "cat vendor.txt" } }` });
  const { worktree, text } = await d.agent("start");
  expect(text).toMatch(/SET-UP FAILED.*exit 1\.\n> .*vendor\.txt/);
  writeFiles(worktree, { "vendor.txt": "" });
  expect((await d.agent("start")).text).toContain("It is set up.");
});

test.each(["copy: [../secrets]", "copy: /etc/passwd", "tests: npm test", "services: [{ ready: 'true' }]"])(
  "the recipe %j is refused before anything is made",
  async (recipe) => {
    const d = await oneTicket({ repos: [repository({ "threadcase.yml": recipe })] });
    expect([await d.agent("start"), d.ticket().worktrees]).toEqual([{ refused: "bad_settings" }, []]);
  },
);

test("with no recipe, start says what is not installed, and run asks for a command", async () => {
  const repo = writeFiles(repository({ "package-lock.json": "{}", ".gitignore": "node_modules" }), {
    "node_modules/a.js": "",
  });
  const d = await oneTicket({ repos: [repo] });
  expect((await d.agent("start")).text).toMatch(/has node_modules[\s\S]*not installed.*npm ci/);
  expect(await d.agent("run")).toEqual({ refused: "bad_usage" });
});

test("init --agent proposes a recipe from the lock file, and forwards the toolchains' variables", () => {
  const threadcase = cli();
  writeFiles(threadcase.folder, {
    "package.json": "{}",
    "pnpm-lock.yaml": "",
    ".env": "",
    ".git/HEAD": "ref: refs/heads/main\n",
    ".git/objects/.keep": "",
    ".git/refs/.keep": "",
  });
  const texts = Object.fromEntries(threadcase.json("init", "--agent").files.map(({ path, text }) => [path, text]));
  expect(texts["threadcase.yml"]).toContain("setup: pnpm install --frozen-lockfile\ncopy: [.env]\ntest: pnpm test\n");
  expect(texts[".codex/config.toml"]).toMatch(/JAVA_HOME.*VIRTUAL_ENV/);
});

test.each([
  [
    "a build and a linter that the test script does not run",
    { "package-lock.json": "", "package.json": { scripts: { test: "jest", build: "tsc", lint: "eslint ." } } },
    { setup: "npm ci", build: "npm run build", test: "npm test", check: "npm run lint" },
  ],
  [
    "one that it does",
    { "package.json": { scripts: { pretest: "npm run build", test: "jest", build: "tsc" } } },
    { setup: "npm install --no-package-lock", test: "npm test" },
  ],
  [
    "a lock file whose program is not installed",
    { "uv.lock": "", "pyproject.toml": '[project]\n[dependency-groups]\ndev = ["freezegun>=1"]\n' },
    {
      setup: "python3 -m venv .venv && .venv/bin/pip install -e . freezegun pytest",
      test: ".venv/bin/python -m pytest",
    },
  ],
])("the recipe that is proposed for %s", (_, files, recipe) =>
  expect(usualRecipe(writeFiles(scratch(), files), () => false)).toEqual(recipe),
);

describe.each(["auto", "off"])("services, with isolation %s", (isolation) => {
  const policy = `run: { isolation: ${isolation} }`;
  const answers = "echo > /dev/tcp/127.0.0.1/$PORT";
  const untilServerEnds = "until [ -s pid ] && ! kill -0 $(cat pid); do sleep 0.1; done";
  const files = (service) => ({
    ...buggy,
    ".gitignore": "pid",
    "server.js": `require("fs").writeFileSync("pid", String(process.pid));
      require("http").createServer((_, out) => out.end(String(require("./fee.js").fee(2)))).listen(process.env.PORT, "127.0.0.1");`,
    "test/ask.js":
      'fetch("http://127.0.0.1:" + process.env.PORT).then((got) => got.text()).then((fee) => process.exit(Number(fee !== "9")));',
    "threadcase.yml": JSON.stringify({ test: "node test/ask.js", services: [service] }),
  });

  test("start from each run's own tree, the control's too, and are stopped", async () => {
    const d = await implementing(files({ run: "node server.js", ready: answers }), {
      policy,
    });
    expect((await d.agent("start")).text).toContain("first starts `node server.js`, and gets its $PORT");
    expect((await d.agent("run")).evidence.result).toBe("failed");
    d.edit(fixed);
    expect(await d.verify()).toMatchObject({ status: "draft_ready" });
    // Under isolation the id is of another namespace, which ends with the run.
    if (isolation === "off") expect(isAlive(readFileSync(join(d.worktree, "pid"), "utf8"))).toBe(false);
  });

  test.each([
    ["exits", { run: "echo port taken; exit 1", ready: "false" }, "port taken"],
    ["never answers", { run: "sleep 600", ready: "false", timeout: 0.1 }, "did not get ready"],
  ])("one that %s makes the run inconclusive", async (_, service, said) => {
    const d = await implementing(files(service), { policy });
    expect((await d.agent("run")).evidence).toMatchObject({ state: "inconclusive", ending: "service_not_ready" });
    expect((await d.agent("evidence show", { evidence: "E1" })).text).toContain(said);
  });

  test("each has a port of its own, which `start` names and the test gets", async () => {
    const second = { run: "PORT=$PORT2 node server.js", ready: `${answers}2` };
    const recipe = { services: [{ run: "node server.js", ready: answers }, second] };
    const d = await implementing({ ...files({}), "threadcase.yml": JSON.stringify(recipe) }, { policy });
    expect((await d.agent("start")).text).toContain(`\`${second.run}\`, and gets its $PORT2.`);
    expect((await d.run(["bash", "-c", `${answers} && ${answers}2 && test $PORT != $PORT2`])).result).toBe("passed");
  });

  test("a port is none that the system could give to another program while its service starts", async () => {
    const d = await implementing(files({ run: "true" }), { policy });
    expect((await d.run(["sh", "-c", "test $PORT -gt 1023 -a $PORT -lt 32768"])).result).toBe("passed");
  });

  test("one that lost its port to another server proves nothing", async () => {
    const other = `node -e 'require("http").createServer((_, out) => out.end("9")).listen(process.env.PORT, "127.0.0.1")'`;
    const run = `${other} & until ${answers}; do sleep 0.1; done; exec node server.js`;
    const d = await implementing(files({ run, ready: answers }), { policy });
    const ran = await d.run(["sh", "-c", `node test/ask.js && ${untilServerEnds}`]);
    expect(ran).toMatchObject({ state: "inconclusive", ending: "service_not_ready" });
    expect((await d.agent("evidence show", { evidence: "E1" })).text).toMatch(
      /Another server has the port.*EADDRINUSE/s,
    );
  });

  test("a marker that an earlier run left behind is no taken port", async () => {
    const d = await implementing(files({ run: "sleep 600", ready: "test -f fee.js", timeout: 600 }), { policy });
    expect(await d.run(["true"])).toMatchObject({ state: "valid", result: "passed" });
  });

  test.each([
    ["listening", "got 12"],
    ["TypeError: fee is not a function", "TypeError: fee is not a function"],
  ])("where one logs %j, the failing line is %j", async (logged, summary) => {
    const d = await implementing(files({ run: `echo ${logged}; touch pid`, ready: "test -f pid" }), { policy });
    expect(await d.run(["sh", "-c", "echo got 12; exit 1"])).toMatchObject({ summary });
  });

  test.each([answers, "test -s pid", undefined])(
    "one that the test crashes is a failure, with ready: %s",
    async (ready) => {
      const d = await implementing(files({ run: "exec node server.js", ready }), { policy });
      const crashes = `until [ -s pid ]; do sleep 0.1; done; kill -KILL $(cat pid); ${untilServerEnds}; node test/ask.js`;
      expect(await d.run(["sh", "-c", crashes])).toMatchObject({ state: "valid", result: "failed" });
    },
  );
});

describe("with a server that is already on the service's port", () => {
  const listens = `node -e 'require("net").createServer().listen(PORT, "127.0.0.1")'`;
  const answers = "echo > /dev/tcp/127.0.0.1/PORT";

  async function ranWith(run: string, { timeout = 60, ready = answers, wall = "isolation: off" } = {}) {
    const port = await listening(createServer());
    const at = (text) => text.replace("PORT", port);
    const recipe = { services: [{ run: at(run), ready: at(ready), timeout }] };
    const files = { ...buggy, "ready.sh": at(answers), "threadcase.yml": JSON.stringify(recipe) };
    const d = await implementing(files, { policy: `run: { ${at(wall)} }` });
    return { ...(await d.run(["touch", "ran"])), hasRun: existsSync(join(d.worktree, "ran")) };
  }

  test("nothing is run against it, however late the service fails", async () =>
    expect(await ranWith(`sleep 1; ${listens}`)).toMatchObject({ ending: "service_not_ready", hasRun: false }));

  test.each(["isolation: off", "network: true", 'network: ["localhost:PORT"]'])(
    "nor if `ready` is a script that hides the port, with %s",
    async (wall) => {
      const ran = await ranWith(`sleep 0.5; ${listens}`, { ready: "bash ready.sh", wall });
      expect(ran).toMatchObject({ ending: "service_not_ready", hasRun: false });
    },
  );

  test("nor if the service lives on without its port, as a watcher does", async () =>
    expect(await ranWith("sleep 600", { timeout: 0.1 })).toMatchObject({ ending: "service_not_ready", hasRun: false }));

  test("a service that only makes sure of its daemon is fine", async () =>
    expect(await ranWith("true")).toMatchObject({ result: "passed", hasRun: true }));
});

test.each([
  ["setup.py", 'EXTRAS_REQUIRE = {\n    "tests": ["pytest"],\n}\nsetup(extras_require=EXTRAS_REQUIRE)'],
  ["setup.cfg", "[options.extras_require]\ntests =\n    pytest\n"],
])("the tests' extra in %s is proposed", (name, text) =>
  expect(usualRecipe(writeFiles(scratch(), { "setup.py": "", [name]: text }), () => false).setup).toContain(
    "-e '.[tests]'",
  ),
);
