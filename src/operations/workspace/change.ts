import { localSubjects } from "../../worktree/branch/commit.ts";
import { originOf } from "../../worktree/branch/remote.ts";
import { gitWith } from "../../worktree/git.ts";
import { isSamePath } from "../../worktree/paths.ts";
import { changedFiles, isCheckedOut } from "../../worktree/worktrees.ts";
import type { WorkContext } from "../core/work-context.ts";
import type { Input, Output } from "../core/workspace.ts";
import { recipeFor, repositoryPath, worktreeIn } from "../work/repositories.ts";

export async function describeChange(context: WorkContext, asked: Input<"describeChange">): Output<"describeChange"> {
  const { settings, ledger } = context;
  const git = gitWith(settings.childEnvironment);
  const named = asked.repo && repositoryPath(context, asked.repo);
  const worktree = worktreeIn(context, ledger.load(asked.ticket), named);
  const allowed = settings.policy.repositories.filter((each) => named === undefined || isSamePath(each, named));
  const repo = worktree?.repo ?? (allowed.length === 1 ? allowed[0] : undefined);
  const github = repo && (await recipeFor(settings, repo)).github;
  const target = github || (repo && (await originOf(settings.childEnvironment, git, repo))) || null;
  const found = { repo: worktree?.repo ?? null, target };
  if (worktree === undefined || !isCheckedOut(worktree))
    return { ...found, files: worktree?.changed?.files ?? [], subjects: [], uncommitted: false };
  return {
    ...found,
    files: await changedFiles(git, worktree),
    subjects: await localSubjects(git, worktree, [worktree.base]),
    uncommitted: (await git(worktree.path, ["status", "--porcelain", "--ignore-submodules=dirty"])) !== "",
  };
}
