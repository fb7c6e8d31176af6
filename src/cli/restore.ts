import { copyFileSync, existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { loadSettings } from "../config/settings.ts";
import { fail } from "../errors.ts";
import { contentsText } from "../operations/admin/backup.ts";
import { count, listed } from "../render/words.ts";
import { backupAt, restoreBackup } from "../store/maintenance/restore.ts";
import { authorise } from "../ticket/access/permissions.ts";
import type { LocalInvocation } from "./local-invocation.ts";
import { terminalDoor } from "./terminal.ts";

/** This is not defined as an operation, because it must work even when the database cannot be opened. */
export async function restore(invocation: LocalInvocation, given: string): Promise<void> {
  const { env, actor } = invocation;
  const { home, policyPath } = await loadSettings(env);
  const source = backupAt(resolve(given));
  const restored = await restoreBackup(source, home, async (tickets) => {
    authorise(actor, "data.replace");
    const question = `${home} holds ${count(tickets, "ticket")}. Move them aside, and use the backup's?`;
    if (!(await terminalDoor(env).confirm(question))) fail({ code: "not_confirmed" });
  });
  const policy = join(dirname(source), "policy.yml");
  if (existsSync(policy) && !existsSync(policyPath)) copyFileSync(policy, policyPath);

  await invocation.perform("restore", async ({ store, call }) => {
    await store.log(undefined, call, { type: "data.restored", subject: "backup" });
    const next = "Before you send, look at the thread: a later reply is not in the backup.";
    const aside = restored.replaced && `What was there is now ${restored.replaced}.`;
    return {
      status: restored.damaged.length > 0 ? 1 : 0,
      json: { restored, next },
      text: listed([`Restored from ${source}: ${contentsText(restored)}`, aside, `Next: ${next}`], "\n"),
    };
  });
}
