// What a repository holds at a commit, read from git's objects. Nothing in a checkout can change it.

import { decodeText } from "../../text-file.ts";
import type { ChildEnvironment, Git } from "../git.ts";
import { gitWith, resolveCommit } from "../git.ts";

const largestFile = 10 * 2 ** 20;

/** The text of those paths that are tracked files there. It is null for one that is too large, or is no text. */
export async function textsAt(
  env: ChildEnvironment,
  repo: string,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, string | null>> {
  if (paths.length === 0) return new Map();
  const listed = await gitWith(env)(repo, ["ls-tree", "-z", "--long", commit, "--", ...paths]);
  const files = [...listed.matchAll(/100\d+ blob (\w+) +(\d+)\t([^\0]+)\0/g)]
    .map(([, id = "", size, path = ""]) => ({ id, size: Number(size), path }))
    .filter(({ path }) => paths.includes(path));
  const texts = new Map<string, string | null>(files.map(({ path }) => [path, null]));
  const small = files.filter(({ size }) => size <= largestFile);
  if (small.length === 0) return texts;
  const bytes = await gitWith(env, 0, "latin1")(
    repo,
    ["cat-file", "--batch"],
    small.map(({ id }) => `${id}\n`).join(""),
  );
  let end = -1;
  for (const { path, size } of small) {
    const start = bytes.indexOf("\n", end + 1) + 1;
    end = start + size;
    const text = decodeText(Buffer.from(bytes.slice(start, end), "latin1"));
    texts.set(path, text.includes("\0") ? null : text);
  }
  return texts;
}

export type Landed = Readonly<{
  commit: string;
  message: string;
  tag: string | null;
  isMerged: boolean;
  isReverted: boolean;
}>;

/** A commit, and how far it has come. It is merged if `tip` or any tag holds it. */
export async function commitIn(git: Git, repo: string, tip: string, name: string): Promise<Landed | undefined> {
  const commit = await resolveCommit(git, repo, name);
  if (commit === undefined) return undefined;
  const [message, tag, beyondTip, reverts] = await Promise.all([
    git(repo, ["log", "-1", "--no-show-signature", "--format=%B", commit]),
    firstTagWith(git, repo, commit),
    git(repo, ["rev-list", "--max-count=1", commit, "--not", tip]),
    git(repo, ["rev-list", "--max-count=1", `--grep=This reverts commit ${commit}`, tip, "--not", commit]),
  ]);
  return { commit, message, tag, isMerged: beyondTip === "" || tag !== null, isReverted: reverts !== "" };
}

/** The tag on the earliest commit that holds this one. A final version comes before a candidate or a "nightly". */
async function firstTagWith(git: Git, repo: string, commit: string): Promise<string | null> {
  const format = "--format=%(*committerdate:unix)%(committerdate:unix) %(refname:lstrip=2)";
  const said = await git(repo, ["tag", "--no-column", "--contains", commit, "--sort=version:refname", format]);
  const tags = [...said.matchAll(/^(\d+) (.+)$/gm)]
    .sort((a, b) => Number(a[1]) - Number(b[1]))
    .map(([, , name = ""]) => name);
  return tags.find((name) => /^\D*\d+(?:\.\d+)+$/.test(name)) ?? tags[0] ?? null;
}

/** Those of the words that stand in any file under these folders. */
export async function wordsUnder(
  git: Git,
  repo: string,
  commit: string,
  folders: readonly string[],
  words: readonly string[],
): Promise<string[]> {
  if (folders.length === 0 || words.length === 0) return [];
  const search = [
    "grep",
    "--no-color",
    "--no-line-number",
    "--no-column",
    "-hoIwF",
    ...words.flatMap((word) => ["-e", word]),
  ];
  const found = await git(repo, [...search, commit, "--", ...folders.map((each) => each || ".")]).catch(() => "");
  return [...new Set(found.split("\n"))].filter(Boolean);
}
