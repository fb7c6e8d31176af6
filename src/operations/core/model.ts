import type { Credentials } from "../../config/credentials.ts";
import type { ModelSettings } from "../../config/model.ts";
import type { Policy } from "../../config/policy.ts";
import type { Model } from "../../model/ask.ts";
import { shellWords } from "../../render/words.ts";
import type { Call } from "../../store/store.ts";
import { modelActor } from "../../ticket/access/permissions.ts";
import { execute } from "../../worktree/runs/execute.ts";

/** The model that the settings describe, ready for `askModel`. An endpoint gets its key, and a command gets none of ours. */
export async function modelFrom(
  settings: ModelSettings,
  credentials: Credentials,
  { environment }: Pick<Policy, "environment">,
): Promise<Model> {
  if ("url" in settings) return { ...settings, key: await credentials.modelKey() };
  const { env, words } = await credentials.modelLogin(settings.command, environment);
  return {
    ...settings,
    provider: shellWords(words),
    run: (folder, argv, { prompt, timeoutMs, cancelled }) =>
      execute(folder, { argv, env, input: prompt, timeoutMs, cancelled, echo: () => undefined }, true),
  };
}

/** What a model's answer changes is recorded as the model's, whoever asked for it. It has none of a person's rights. */
export const asModel = (call: Call): Call => ({ ...call, actor: { ...modelActor, door: call.actor.door } });
