// Works out what would go to GitHub. It runs for the preview and again on confirmation, and writes nothing there.

import { fail } from "../../errors.ts";
import type { GitHubReader } from "../../github/reader.ts";
import { changeTitle, issueTitle, trackerBody, withTemplate } from "../../render/cli/tracker.ts";
import type { Preview } from "../../render/github/preview.ts";
import { chain } from "../../ticket/change.ts";
import { noteTrees } from "../../ticket/claims/evidence.ts";
import { isOpen, pullRequestsOf } from "../../ticket/github/following.ts";
import { newRemarks } from "../../ticket/github/remarks.ts";
import { trackerIdOf } from "../../ticket/github/submission.ts";
import { checkNew, openPullRequest, pullRequestGaps } from "../../ticket/github/submitting.ts";
import { isRun } from "../../ticket/proof/runs.ts";
import { voidVerification } from "../../ticket/proof/verification.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { SubmissionKind } from "../../ticket/types/permits.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { demand, gap, refuse } from "../../ticket/workflow/gaps.ts";
import { isAncestor } from "../../worktree/branch/base.ts";
import {
  commitsSince,
  type FileDiff,
  forkOf,
  localSubjects,
  parentsFor,
  signOffsOn,
  templateAt,
  verifiedDiff,
} from "../../worktree/branch/commit.ts";
import { pushAddress } from "../../worktree/branch/remote.ts";
import { gitWith } from "../../worktree/git.ts";
import { changeFrom, isCheckedOut } from "../../worktree/worktrees.ts";
import type { Context } from "../core/context.ts";
import { repositoryHere } from "../team/clones.ts";
import { worktreeHere } from "../team/packs.ts";
import { routedRepositories, worktreeIn } from "../work/repositories.ts";
import { readerFor, signedInGit } from "./connect.ts";
import { baseTipOf, branchFor, targetOf } from "./destination.ts";

/** What a person asked for. `repo` is a repository's path, and `to` is `owner/name`. */
export type Wish = Readonly<{
  kind: SubmissionKind;
  repo?: string | undefined;
  to?: string | undefined;
  base?: string | undefined;
}>;

const longestDiff = 2_000_000;

export async function propose(context: Context, ticket: Ticket, wish: Wish): Promise<Preview> {
  const { policy } = context.settings;
  const worktree = worktreeIn(context, ticket, wish.repo);
  if (wish.kind === "pr") demand(ticket, pullRequestGaps(ticket, worktree));
  const routed = routedRepositories(policy, ticket.channel);
  const source = worktree?.repo ?? wish.repo ?? (routed.length === 1 ? routed[0] : undefined);
  const repo = source && (await repositoryHere(context, ticket, source));
  const changed = wish.kind === "pr" ? worktree : undefined;
  const earlier = pullRequestsOf(ticket).find((pull) => isOpen(pull) && pull.push.repo === changed?.repo);
  const { target, owner } = await targetOf(context, repo, wish.to ?? earlier?.target);
  checkNew(ticket, { target, push: changed ?? null });

  const github = await readerFor(context, target);
  const { isPublic, defaultBranch } = await github.repository();
  if (changed !== undefined && repo !== undefined) {
    const here = await worktreeHere(context, ticket, changed, repo);
    const to = { github, target, owner, isPublic, defaultBranch, base: wish.base };
    return proposePullRequest(context, ticket, changed, here, to);
  }
  const body = trackerBody(ticket, { isPublic, files: [] });
  const proposal = { kind: wish.kind, target, isPublic, body, push: null, addsTo: null };
  return {
    proposal,
    title: issueTitle(ticket, isPublic),
    files: [],
    warnings: isPublic ? [{ code: "public", about: target }] : [],
  };
}

type Destination = Readonly<{
  github: GitHubReader;
  target: string;
  owner: string;
  isPublic: boolean;
  defaultBranch: string;
  base: string | undefined;
}>;

/** The ledger knows the change by `worktree`, and git reads it from `here`. They differ for one that a worker made. */
async function proposePullRequest(
  context: Context,
  ticket: Ticket,
  worktree: Worktree,
  here: Worktree,
  to: Destination,
): Promise<Preview> {
  const { github, target, isPublic } = to;
  const { repo, tree } = worktree;
  const { path } = here;
  if (!isCheckedOut(here)) refuse(ticket, [gap("worktree")]);
  const git = signedInGit(context);
  const base =
    to.base ??
    ticket.submissions.findLast((each) => each.state === "sent" && each.push?.repo === repo)?.push?.base ??
    to.defaultBranch;
  const remote = await pushAddress(git, here.repo);
  const baseTip = await baseTipOf(context, { repo: here.repo, target, base });
  if (baseTip === undefined && base !== to.defaultBranch)
    fail({ code: "bad_repository", path: repo, reason: `${target} has no branch ${base}` });
  const fork = await forkOf(git, here, baseTip ?? worktree.base);
  await checkBase(context, ticket, worktree, here, fork);
  const onOrigin = await branchFor(context, ticket, worktree, here, fork);
  const parents = await parentsFor(git, here, fork, onOrigin);
  const { branch, pushed } = onOrigin;
  const head = `${to.owner}:${branch}`;
  // Our own record comes first, since a list on GitHub may not show a new pull request yet.
  const addsTo = openPullRequest(ticket, repo, target) ?? (await github.openPullRequestOn(head)) ?? null;

  // Against the last push, a merge of the base would show as all that others have done since.
  const since = addsTo && pushed && parents.length === 1 ? pushed : fork;
  const files =
    (await verifiedDiff(context.credentials.signInEnvironment(), here, since)) ?? refuse(ticket, [gap("current_tree")]);
  if (files.length === 0 && addsTo === null) refuse(ticket, [gap("changed_tree")]);
  await checkForSecrets(context, worktree, files);

  const subjects = await localSubjects(git, here, [...parents, worktree.base]);
  const inherited = (await localSubjects(git, here, parents)).length - subjects.length;
  const redact = await context.redactor();
  const shown = { isPublic, files: files.map(({ path }) => path), subjects: subjects.map(redact) };
  const body = withTemplate(trackerBody(ticket, shown), addsTo ? "" : await templateAt(git, path, baseTip ?? fork));
  const earlier = pullRequestsOf(ticket).find(({ push }) => push.repo === repo);
  const repeats = earlier?.progress.state === "merged" && (await isAncestor(git, path, fork, `${earlier.commit}^`));
  const warnings = Object.entries({
    public: isPublic && target,
    no_base: baseTip === undefined && base,
    merged_before: repeats && trackerIdOf(earlier.target, earlier.opened),
    inherited,
    behind: await commitsSince(git, here, fork, baseTip ?? fork),
    folded: subjects.length,
    remarks: addsTo && earlier && newRemarks(earlier.progress).length,
    ...filesToMention(ticket, worktree, files),
  } satisfies Record<Warning["code"], unknown>);
  const push = { repo, remote, branch, head, base, tree, parents, signOffs: await signOffsOn(git, here, fork) };
  return {
    proposal: { kind: "pr", target, isPublic, body, push, addsTo },
    title: changeTitle(ticket, shown, addsTo !== null),
    files,
    warnings: warnings.flatMap(([code, about]) =>
      about ? { code: code as Warning["code"], about: String(about) } : [],
    ),
  };
}

type Warning = Preview["warnings"][number];

function filesToMention({ evidence }: Ticket, { written }: Worktree, files: readonly FileDiff[]) {
  const some = (paths: readonly string[]): string => paths.slice(0, 8).join(", ");
  const made = new Set(evidence.filter(isRun).flatMap(({ origin }) => origin.made ?? []));
  const pushed = files.map(({ path }) => path);
  const leftOut = Object.entries(written).flatMap(([path, [left, original]]) => (left && !original ? path : []));
  return {
    left_out: some(leftOut.filter((path) => !pushed.includes(path))),
    made: some(pushed.filter((path) => made.has(path))),
    binary: some(files.flatMap(({ path, isBinary }) => (isBinary ? path : []))),
  };
}

/**
 * The control must have been the pull request's own base. If the branch has taken in commits of it that were not known
 * then, the proof is void. Our own earlier commit is no other's fix.
 */
async function checkBase(
  context: Context,
  ticket: Ticket,
  { repo }: Worktree,
  here: Worktree,
  fork: string,
): Promise<void> {
  const { path, base, tree } = here;
  const git = gitWith(context.settings.childEnvironment);
  const isOwn = ticket.submissions.some(({ commit }) => commit === fork);
  if (fork === base || isOwn || (await isAncestor(git, path, fork, base))) return;
  const seen = { [repo]: { tree, ...(await changeFrom(git, here, fork)) } };
  await context.store.change(ticket.id, context.call, (current) =>
    chain(
      current,
      (next) => noteTrees(next, seen),
      (next) => voidVerification(next, "base_moved"),
    ),
  );
  fail({ code: "base_moved", ticket: ticket.id });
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
