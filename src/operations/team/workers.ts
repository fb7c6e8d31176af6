import { createHash, randomBytes } from "node:crypto";
import * as z from "zod";
import type { Settings } from "../../config/settings.ts";
import { tokenPrefix } from "../../config/team.ts";
import { fail } from "../../errors.ts";
import { columns } from "../../render/cli/columns.ts";
import { type ShownWorker, workerJson, workerText } from "../../render/team/workers.ts";
import type { Store } from "../../store/store.ts";
import { clockOf } from "../core/context.ts";
import { defineOperation } from "../core/operation.ts";

/** A token is long and random, so a plain hash is enough. */
export const hashOfToken = (token: string): string => createHash("sha256").update(token).digest("hex");

export function shownWorkers({ team }: Store): ShownWorker[] {
  const leases = team.leases();
  return team.workers().map((each) => ({ ...each, busy: leases.filter(({ worker }) => worker === each.name).length }));
}

const noHub = ({ policyPath }: Settings): string =>
  `This machine is no hub. Run this command on the hub, or make it one with \`workers\` in ${policyPath}.`;

const name = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d][a-z\d._-]{0,39}$/, "should be up to 40 letters, digits, dots and dashes, such as budi-mac")
  .describe("what the machine is called in evidence and in Slack");

const add = defineOperation({
  name: "worker add",
  summary: "On the hub: let a machine work tickets, and print its token once. A person only",
  example: "worker add budi-mac",
  action: "worker.admit",
  input: z.strictObject({ name }),
  positional: ["name"],
  verbatim: ["name"],
  async handle({ store, call }, { name }) {
    const token = tokenPrefix + randomBytes(32).toString("hex");
    const unseen = { revokedAt: null, seenAt: null, onlineUntil: null, atOnce: 0, repositories: [] };
    const worker = { name, tokenHash: hashOfToken(token), addedAt: call.now().toISOString(), ...unseen };
    if (!(await store.team.add(worker))) fail({ code: "worker_exists", name });
    await store.log(undefined, call, { type: "worker.added", subject: name });
    return { name, token };
  },
  answer: ({ name, token }, { settings }) => ({
    json: { worker: { name }, token },
    text: `${name} is added. This is its token, which is shown only now:\n\n${token}\n`,
    next:
      `${settings.policy.workers ? "" : `${noHub(settings)} `}` +
      "On the worker, set THREADCASE_WORKER_TOKEN and REDIS_URL, and run `threadcase worker --hub URL` (see docs/team.md).",
  }),
});

const revoke = defineOperation({
  name: "worker revoke",
  summary: "On the hub: end a worker's token. Its tickets go back to the queue. A person only",
  example: "worker revoke budi-mac",
  action: "worker.admit",
  input: z.strictObject({ name }),
  positional: ["name"],
  verbatim: ["name"],
  async handle({ store, call }, { name }) {
    if (!(await store.team.revoke(name, call.now().toISOString()))) fail({ code: "worker_not_found", name });
    await store.log(undefined, call, { type: "worker.revoked", subject: name });
    return name;
  },
  answer: (name) => ({ json: { worker: { name, state: "revoked" } }, text: `${name} is revoked.` }),
});

const list = defineOperation({
  name: "worker list",
  summary: "On the hub: show the workers, what each has, and when it was last seen",
  example: "worker list",
  action: "ticket.read",
  input: z.strictObject({}),
  positional: [],
  handle: ({ store }) => shownWorkers(store),
  answer: (workers, context) => ({
    json: { workers: workers.map((each) => workerJson(each, clockOf(context))) },
    text:
      columns(workers.map((each) => [each.name, workerText(each, clockOf(context))])) ||
      (context.settings.policy.workers
        ? "There is no worker. `threadcase worker add NAME` adds one."
        : noHub(context.settings)),
  }),
});

export const operations = [add, revoke, list];
