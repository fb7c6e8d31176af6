import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { binary, cli, writeFiles } from "../support/cli.ts";

const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
const commandsIn = (page: string) =>
  [...readFileSync(join("docs", page), "utf8").matchAll(/```sh\n([\s\S]*?)```/g)].map(([, block]) => block).join("\n");

/** Runs the worked example and then these commands, with an agent that does nothing and a verifier that accepts. */
function afterTheExample(commands: string) {
  const { folder, env } = cli();
  const programs = {
    threadcase: `echo "$1" >> "${folder}/commands"\nexec "${process.execPath}" "${binary}" "$@"`,
    claude: ":",
    codex: "threadcase review T-1 V1 --accept",
  };
  for (const [name, script] of Object.entries(programs)) {
    writeFiles(folder, { [`bin/${name}`]: `#!/bin/sh\n${script}\n` });
    chmodSync(join(folder, "bin", name), 0o755);
  }
  const options = { env: { ...env, TMPDIR: folder, PATH: `${folder}/bin:${env.PATH}` }, encoding: "utf8" } as const;
  const script = `${commandsIn("prove.md")}\ncd "$demo/shop"\necho THEN\n${commands}`;
  const { status, stdout, stderr } = spawnSync("bash", ["-euo", "pipefail", "-c", script], options);
  expect(status, stderr).toBe(0);
  const [example, rest] = stdout.split("\nTHEN\n");
  return { example, rest, typed: readFileSync(join(folder, "commands"), "utf8").split("\n") };
}

test("the worked example runs as written, and reaches draft_ready in at most 10 commands", () => {
  const { example, typed } = afterTheExample("");
  expect(example).toMatch(/T-1 is draft_ready[\s\S]*belum dirilis/);
  expect(typed.indexOf("verify") + 1).toBeLessThanOrEqual(10);
});

const shows = {
  "agents.md": /Stopped \(draft_ready\)[\s\S]*Wrote AGENTS\.md[\s\S]*gh pr create[\s\S]*T-1 is needs_owner_decision/,
  "answers.md": /docs\/delivery\.md:7[\s\S]*T-2 is draft_ready[\s\S]*It is refused/,
  "evals.md": /All 7 trials passed[\s\S]*A trial failed[\s\S]*Regressions: \d[\s\S]*Something got worse/,
  "running.md": /Restored from .*: 1 ticket/,
  "tracing.md":
    /Rests on: V1, C\d+[\s\S]*is a fact since[\s\S]*Reviewed by nobody[\s\S]*evidence\.confirmed E1[\s\S]*D1 is now stale/,
};

test.each(pages.filter((page) => page !== "prove.md" && commandsIn(page) !== ""))(
  "the commands in %s run, and show what it says",
  (page) => {
    expect(afterTheExample(commandsIn(page)).rest).toMatch(shows[page]);
  },
);

test("every link between the pages leads to a file, and to a heading in it", () => {
  for (const page of ["README.md", "CONTRIBUTING.md", ...pages.map((name) => `docs/${name}`)]) {
    for (const [link, path, anchor] of readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = path === "" ? page : resolve(dirname(page), path);
      expect(existsSync(target), `${page} ${link}`).toBe(true);
      if (anchor)
        expect(readFileSync(target, "utf8"), `${page} ${link}`).toMatch(
          new RegExp(`^#+ ${anchor.replaceAll("-", "[ -]")}$`, "im"),
        );
    }
  }
});
