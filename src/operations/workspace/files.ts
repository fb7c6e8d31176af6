import { readLogFile } from "../../intake/log-file.ts";
import { imagesFolder } from "../../store/files/handoffs.ts";
import { isPage } from "../../ticket/answer/public-docs.ts";
import { gitWith, resolveCommit } from "../../worktree/git.ts";
import { isInside } from "../../worktree/paths.ts";
import { isHere } from "../../worktree/worktrees.ts";
import { readablePath } from "../core/context.ts";
import type { WorkContext } from "../core/work-context.ts";
import type { Input, Output } from "../core/workspace.ts";

export async function readFile(context: WorkContext, { name }: Input<"readFile">): Output<"readFile"> {
  const { settings, door } = context;
  const path = readablePath(context, name);
  const isOurs = [settings.worktrees, ...settings.policy.repositories].some((each) => isInside(each, path));
  return { text: await readLogFile(path, door.input, door.wall !== undefined), isOurPage: isPage(path) && isOurs };
}

export async function findCommit(
  { settings, ledger }: WorkContext,
  { ticket, name }: Input<"findCommit">,
): Output<"findCommit"> {
  const git = gitWith(settings.childEnvironment);
  // The worktrees come first: only there is HEAD the ticket's own work.
  for (const { repo, path } of [
    ...ledger.load(ticket).worktrees.filter(isHere),
    ...settings.policy.repositories.map((each) => ({ repo: each, path: each })),
  ]) {
    const sha = await resolveCommit(git, path, name);
    if (sha !== undefined) return { repo, sha, subject: await git(path, ["log", "-1", "--format=%s", sha]) };
  }
  return null;
}

export async function handOutImage(
  { handoffs }: WorkContext,
  { ticket, name, content }: Input<"handOutImage">,
): Output<"handOutImage"> {
  return handoffs.put(ticket, `${imagesFolder}/${name.replaceAll("/", "-")}`, Buffer.from(content, "base64"));
}
