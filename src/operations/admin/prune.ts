import { existsSync } from "node:fs";
import * as z from "zod";
import { fail } from "../../errors.ts";
import { count } from "../../render/words.ts";
import { upgradeCopies } from "../../store/database/migrations.ts";
import { mergedTrees } from "../../ticket/github/following.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import {
  abandonedCopies,
  abandonedScratch,
  removeScratch,
  removeWorktree,
  workAtRisk,
} from "../../worktree/clean-up.ts";
import { gitWith } from "../../worktree/git.ts";
import { isHere } from "../../worktree/worktrees.ts";
import type { Context } from "../core/context.ts";
import { defineOperation } from "../core/operation.ts";
import { removeSent } from "../team/packs.ts";

export const prune = defineOperation({
  name: "prune",
  summary:
    "Remove closed tickets' merged worktrees and old raw output and images, and copies left by a crash. `serve` does this daily",
  example: "prune --days 30 --dry-run",
  action: "data.keep",
  input: z.strictObject({
    days: z.coerce
      .number()
      .min(0)
      .optional()
      .describe("output older than this many days, so 0 takes all; by default as the policy says"),
    dryRun: z.boolean().default(false).describe("only count it"),
  }),
  positional: [],
  async handle(context, { days = context.settings.policy.retentionDays || Number.POSITIVE_INFINITY, dryRun }) {
    const { worktrees: root, home, backups, childEnvironment } = context.settings;
    const files = await pruneOutput(context, days, dryRun);
    const { worktrees, kept } = await pruneWorktrees(context, dryRun);
    const copies = [...abandonedScratch(root), ...[backups, home, upgradeCopies(home)].flatMap(abandonedCopies)];
    for (const path of dryRun ? [] : copies) await removeScratch(childEnvironment, path);
    const { store } = context;
    for (const id of dryRun ? [] : store.handoffs.withKept())
      if (store.find(id)?.status === "closed") store.handoffs.removeKept(id);
    for (const ticket of dryRun ? [] : store.packs.tickets().map((id) => store.find(id)))
      if (ticket?.status === "closed" && isAllMerged(store.load(ticket.id))) await removeSent(context, ticket);
    const removed = !dryRun && files + worktrees.length + copies.length > 0;
    return { files, removed, worktrees, copies: copies.length, kept };
  },
  answer: (pruned) => ({
    json: pruned,
    text: [
      `${pruned.removed ? "Removed" : "To remove"}: ${count(pruned.files, "stored file")}, ${count(pruned.worktrees.length, "worktree")} ` +
        `and ${count(pruned.copies, "abandoned copy", "abandoned copies")}. Branches, cited evidence, and everything of an open ticket stay.`,
      ...pruned.kept.map(({ path, reason }) => `Kept for its ${reason} work: ${path}`),
    ].join("\n"),
  }),
});

/** What its workers sent is in the trunk now, or was taken back. */
const isAllMerged = (ticket: Ticket): boolean =>
  ticket.worktrees.every(({ repo, tree, baseTree }) => tree === baseTree || mergedTrees(ticket, repo).includes(tree));

async function pruneOutput({ store, settings, call }: Context, days: number, dryRun: boolean): Promise<number> {
  const { maintenance } = store;
  const expired = [
    ...new Set([...maintenance.expired(days), ...maintenance.unwantedImages(settings.policy.keepImages)]),
  ];
  if (dryRun || expired.length === 0) return expired.length;
  await store.log(undefined, call, {
    type: "artifacts.pruned",
    subject: `older_than_days:${days}`,
    result: String(expired.length),
  });
  if (!store.artifacts.remove(expired)) fail({ code: "removal_unfinished", left: "files" });
  return expired.length;
}

type Pruned = { worktrees: string[]; kept: { path: string; reason: string }[] };

async function pruneWorktrees({ store, settings, call }: Context, dryRun: boolean): Promise<Pruned> {
  const git = gitWith(settings.childEnvironment);
  const pruned: Pruned = { worktrees: [], kept: [] };
  for (const id of store.closedWithWorktrees()) {
    const ticket = store.load(id);
    for (const worktree of ticket.worktrees.filter((each) => isHere(each) && existsSync(each.path))) {
      const { path, branch } = worktree;
      const reason =
        (await workAtRisk(git, worktree, mergedTrees(ticket, worktree.repo))) ??
        (dryRun ? undefined : await removeWorktree(git, worktree).catch(() => "locked"));
      if (reason !== undefined) pruned.kept.push({ path, reason });
      else pruned.worktrees.push(path);
      if (reason === undefined && !dryRun) await store.log(id, call, { type: "worktree.removed", subject: branch });
    }
  }
  return pruned;
}

export const operations = [prune];
