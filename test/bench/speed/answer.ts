import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary, envFor, inTurns, scratch, timed } from "./measure.ts";

const targetMs = 1000;
const line = (page: number, at: number) => `Setting option_${page}_${at} controls how many jobs of that kind are kept.`;
const pathOf = (page: number) => `docs/part-${page % 100}/page-${page}.md`;
const inline = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;

/** A repository of this many files, with 2,000 later commits and a tag on every twentieth. The cited pages have 2,000 lines. */
function repositoryOf(files: number, cited: number[], env: object) {
  const repo = join(scratch, `docs-${files}`);
  mkdirSync(repo);
  const commit = (at: number) =>
    `commit refs/heads/main\ncommitter Bench <bench@example.com> ${1_700_000_000 + at} +0000\n${inline(`Change ${at}`)}`;
  const page = (at: number) =>
    Array.from({ length: cited.includes(at) ? 2000 : 3 }, (_, row) => line(at, row)).join("\n");
  const pages = Array.from({ length: files }, (_, at) => `M 100644 inline ${pathOf(at)}\n${inline(page(at))}`);
  const later = Array.from(
    { length: 2000 },
    (_, at) => commit(at + 1) + (at % 20 === 19 ? `reset refs/tags/v1.${at}.0\nfrom refs/heads/main\n` : ""),
  );
  writeFileSync(join(scratch, "history"), [commit(0), ...pages, ...later].join(""));
  timed(
    ["sh", "-c", `git init -q -b main && git fast-import --quiet < ../history && git rev-parse main~1990 > ../commit`],
    { cwd: repo, env },
  );
}

/** One `answer` with ten sources: ten files, or nine and an old commit. */
export function answer(sizes: number[]) {
  for (const size of sizes) {
    const cited = Array.from({ length: 10 }, (_, at) => Math.floor((at * size) / 10) + at);
    const env = envFor(join(scratch, `home-answer-${size}`), { THREADCASE_REPOS: join(scratch, `docs-${size}`) });
    repositoryOf(size, cited, env);
    const threadcase = (...args: string[]) => timed([process.execPath, binary, ...args], { env });
    threadcase("capture", "fixtures/threads/lone-question.json");
    const citing = (pages: number[]) => [
      ...["answer", "T-1", "--text", pages.map((page, at) => `Set \`option_${page}_1900\` [${at + 1}].`).join(" ")],
      ...pages.flatMap((page) => ["--source", pathOf(page), "--quote", line(page, 1900)]),
    ];
    const commit = readFileSync(join(scratch, "commit"), "utf8").trim();
    const { node, files, withCommit } = inTurns(
      {
        node: () => timed([process.execPath, "-e", ""], { env }),
        files: () => threadcase(...citing(cited)),
        withCommit: () => threadcase(...citing(cited.slice(1)), "--source", commit),
      },
      11,
    );
    console.log(
      `${size} files: ten sources take ${files.toFixed(0)} ms (${(files / node).toFixed(1)}× an empty Node start), and with a commit ` +
        `${withCommit.toFixed(0)} ms, which ${Math.max(files, withCommit) < targetMs ? "meets" : "MISSES"} under ${targetMs}`,
    );
  }
}
