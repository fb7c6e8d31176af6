import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { credentialsIn } from "./config/credentials.ts";
import { exporterEnvironment } from "./config/environments.ts";
import type { Environment } from "./config/files.ts";
import { ourPeople } from "./config/policy.ts";
import { loadSettings, type Settings } from "./config/settings.ts";
import type { Context } from "./operations/core/context.ts";
import { localLedger } from "./operations/core/local-ledger.ts";
import type { Door } from "./operations/core/work-context.ts";
import { localWorkspace } from "./operations/workspace/local.ts";
import { Store } from "./store/store.ts";
import type { Actor } from "./ticket/types/actor.ts";

/** What every door shares. A door adds only who is asking, what they did, and what it knows about them. */
export type App = Readonly<{
  settings: Settings;
  store: Store;
  context(actor: Actor, trigger: string, door?: Partial<Door>): Context;
  close(): void;
}>;

/** A door that says nothing confirms nothing, shows no channel, and has no folder. */
export const defaultDoor: Door = {
  folder: undefined,
  environment: {},
  confirm: async () => false,
  canRead: async () => false,
  whyUnchecked: () => undefined,
  isHiddenFrom: async () => false,
  echo: () => undefined,
  input: () => Readable.from([]),
};

/** `echo` tells the user what opening had to do, after an upgrade or a restore. */
export async function openApp(
  env: Environment,
  now: () => Date = () => new Date(),
  echo = defaultDoor.echo,
): Promise<App> {
  const settings = await loadSettings(env);
  const { home, policy, traceText } = settings;
  const store = await Store.open(home, {
    people: ourPeople(policy),
    eventsFile: policy.eventsFile === undefined ? undefined : { path: policy.eventsFile, withDetail: traceText },
  });
  const exporting = exporterEnvironment(env);
  const tracer = exporting && new (await import("./tracing/tracer.ts")).Tracer(exporting);
  const shared = { store, tracer, workspace: localWorkspace };
  const ledger = localLedger(shared);
  const app: App = {
    settings,
    store,
    close() {
      tracer?.close();
      store.close();
    },
    context: (actor, trigger, door = {}) => ({
      ...shared,
      ledger,
      handoffs: store.handoffs,
      settings,
      credentials: credentialsIn(env),
      door: { ...defaultDoor, ...door },
      call: { actor, trigger, runId: randomUUID(), startedAt: now(), now },
      // Made anew each time, because another process may have banned a value since.
      redactor: async (options) =>
        (await import("./intake/secrets/redact.ts")).createRedactor(policy.redact, store.maintenance.bannedValues(), {
          ...options,
          markKey: store.maintenance.markKey(),
        }),
    }),
  };
  if (store.maintenance.sweep.isDue)
    await (await import("./operations/admin/sweep.ts")).sweep(
      app.context({ role: "system", door: "cli", id: "sweep" }, "sweep", { echo }),
    );
  return app;
}
