// Works out what would go to GitHub. It runs for the preview and again on confirmation, and writes nothing anywhere.

import { basename } from "node:path";
import { fail } from "../../errors.ts";
import type { GitHubReader } from "../../github/reader.ts";
import { changeTitle, issueTitle, trackerBody } from "../../render/cli/tracker.ts";
import type { Preview } from "../../render/github/preview.ts";
import { checkNew, openPullRequest, pullRequestGaps } from "../../ticket/github/submitting.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { SubmissionKind } from "../../ticket/types/permits.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { demand, gap, refuse } from "../../ticket/workflow/gaps.ts";
import { ancestryOf, type FileDiff, localSubjects, verifiedDiff } from "../../worktree/commit.ts";
import { gitWith } from "../../worktree/git.ts";
import { originOf, pushAddress, remoteTip } from "../../worktree/remote.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import { isCheckedOut } from "../../worktree/worktrees.ts";
import type { Context } from "../core/context.ts";
import { recipeFor, routedRepositories, worktreeIn } from "../work/repositories.ts";
import { readerFor, signedInGit } from "./connect.ts";

/** What a person asked for. `repo` is a repository's path, and `to` is `owner/name`. */
export type Wish = Readonly<{
  kind: SubmissionKind;
  repo?: string | undefined;
  to?: string | undefined;
  base?: string | undefined;
}>;

const longestDiff = 2_000_000;

export async function propose(context: Context, ticket: Ticket, wish: Wish): Promise<Preview> {
  const { policy, childEnvironment } = context.settings;
  const worktree = worktreeIn(ticket, wish.repo);
  if (wish.kind === "pr") demand(ticket, pullRequestGaps(ticket, worktree));
  const routed = routedRepositories(policy, ticket.channel);
  const source = worktree?.repo ?? wish.repo ?? (routed.length === 1 ? routed[0] : undefined);
  const repo = source && (await allowedRepository(gitWith(childEnvironment), policy.repositories, source));
  const { target, owner } = await targetOf(context, repo, wish.to);
  const changed = wish.kind === "pr" ? worktree : undefined;
  checkNew(ticket, { target, push: changed ?? null });

  const github = await readerFor(context, target);
  const { isPublic, defaultBranch } = await github.repository();
  if (changed !== undefined)
    return proposePullRequest(context, ticket, changed, {
      github,
      target,
      owner,
      isPublic,
      defaultBranch,
      base: wish.base,
    });
  const body = trackerBody(ticket, { isPublic, files: [] });
  const proposal = { kind: wish.kind, target, isPublic, body, push: null, addsTo: null };
  return {
    proposal,
    title: issueTitle(ticket, isPublic),
    files: [],
    warnings: isPublic ? [{ code: "public", about: target }] : [],
  };
}

/** The repository on GitHub, and the owner of `origin`, which differs from the repository's for a fork. */
async function targetOf(context: Context, repo: string | undefined, to: string | undefined) {
  const { settings, credentials } = context;
  const [host, ...path] = (repo && (await originOf(gitWith(settings.childEnvironment), repo)))?.split("/") ?? [];
  // The same name on GitHub as on another host may be a stranger's repository.
  const isOnGitHub = path.length === 2 && (host === "github.com" || host === (await credentials.github()).host);
  const named = to ?? (repo && (await recipeFor(settings, repo)).github);
  const target =
    named || (isOnGitHub ? path.join("/") : fail({ code: "no_github_repository", repo: repo && basename(repo) }));
  return { target, owner: String(isOnGitHub ? path[0] : target.split("/")[0]) };
}

type Destination = Readonly<{
  github: GitHubReader;
  target: string;
  owner: string;
  isPublic: boolean;
  defaultBranch: string;
  base: string | undefined;
}>;

async function proposePullRequest(
  context: Context,
  ticket: Ticket,
  worktree: Worktree,
  to: Destination,
): Promise<Preview> {
  const { github, target, isPublic } = to;
  const { repo, branch, tree } = worktree;
  if (!isCheckedOut(worktree)) refuse(ticket, [gap("worktree")]);
  const git = signedInGit(context);
  const head = `${to.owner}:${branch}`;
  const base =
    to.base ??
    ticket.submissions.findLast((each) => each.state === "sent" && each.push?.repo === repo)?.push?.base ??
    to.defaultBranch;
  const remote = await pushAddress(git, repo);
  const [baseTip, pushed] = [await remoteTip(git, repo, base), await remoteTip(git, repo, branch)];
  if (baseTip === undefined && base !== to.defaultBranch)
    fail({ code: "bad_repository", path: repo, reason: `origin has no branch ${base}` });
  const { fork, parents } = await ancestryOf(git, worktree, baseTip ?? worktree.base, pushed);
  // Our own record comes first, since a list on GitHub may not show a new pull request yet.
  const addsTo = openPullRequest(ticket, repo, target) ?? (await github.openPullRequestOn(head)) ?? null;

  const files =
    (await verifiedDiff(context.credentials.signInEnvironment(), worktree, addsTo && pushed ? pushed : fork)) ??
    refuse(ticket, [gap("current_tree")]);
  if (files.length === 0 && addsTo === null) refuse(ticket, [gap("changed_tree")]);
  await checkForSecrets(context, worktree, files);

  const subjects = await localSubjects(git, worktree, [...parents, worktree.base]);
  const inherited = (await localSubjects(git, worktree, parents)).length - subjects.length;
  const redact = await context.redactor();
  const shown = { isPublic, files: files.map(({ path }) => path), subjects: subjects.map(redact) };
  const leftOut = Object.entries(worktree.written).filter(([, [left, original]]) => left !== null && original === null);
  const warnings = [
    ["public", isPublic && target],
    ["no_base", baseTip === undefined && base],
    ["inherited", inherited > 0 && String(inherited)],
    ["folded", subjects.length > 0 && String(subjects.length)],
    [
      "left_out",
      leftOut
        .slice(0, 8)
        .map(([path]) => path)
        .join(", "),
    ],
    [
      "binary",
      files
        .filter(({ isBinary }) => isBinary)
        .slice(0, 8)
        .map(({ path }) => path)
        .join(", "),
    ],
  ] as const;
  const push = { repo, remote, branch, head, base, tree, parents };
  return {
    proposal: { kind: "pr", target, isPublic, body: trackerBody(ticket, shown), push, addsTo },
    title: changeTitle(ticket, shown),
    files,
    warnings: warnings.flatMap(([code, about]) => (about ? { code, about } : [])),
  };
}

async function checkForSecrets(context: Context, { path }: Worktree, files: readonly FileDiff[]): Promise<void> {
  const texts = files.filter(({ isBinary }) => !isBinary);
  if (texts.reduce((sum, { patch }) => sum + patch.length, 0) > longestDiff)
    fail({
      code: "bad_repository",
      path,
      reason:
        "its diff is over 2 MB, which is too much to review here. `export` prepares the commands to push it yourself",
    });
  const [{ lineWithSecret, textIn }, redact] = await Promise.all([
    import("../../intake/secrets/patch.ts"),
    context.redactor(),
  ]);
  const places = files.flatMap((file) => {
    const line = lineWithSecret(file.isBinary ? textIn(file.patch) : file.patch, redact);
    return line === undefined ? [] : `${redact(file.path)}:${line}`;
  });
  if (places.length > 0) fail({ code: "secret_in_diff", places: places.slice(0, 10) });
}
