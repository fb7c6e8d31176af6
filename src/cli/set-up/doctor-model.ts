import * as z from "zod";
import { credentialsIn } from "../../config/credentials.ts";
import type { Environment } from "../../config/files.ts";
import type { Settings } from "../../config/settings.ts";
import { createRedactor } from "../../intake/secrets/redact.ts";
import { askModel } from "../../model/ask.ts";
import { modelFrom } from "../../operations/core/model.ts";
import { modelFailureText } from "../../render/errors/model-failures.ts";
import { listed } from "../../render/words.ts";
import type { ModelFailure } from "../../ticket/model/failure.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { Finding } from "./doctor-live.ts";

const question = {
  prompt: 'This checks a connection. Answer with this JSON object only: {"ready": true}',
  schema: z.object({ ready: z.boolean() }),
};

const remedies: Partial<Record<ModelFailure, string>> = {
  not_found: "It runs in an empty folder, so put it on the PATH or give its whole path.",
  timeout: "Raise its timeout_seconds if it is only slow.",
  http_401: "Set THREADCASE_MODEL_KEY.",
};

/** One real call, which holds nothing from any thread. */
export async function modelFinding({ policy }: Settings, env: Environment): Promise<Finding> {
  const [check, { model }] = ["model", policy];
  if (model === undefined)
    return { check, state: "ok", message: "none is set, so no thread's text leaves this machine for one" };
  const started = performance.now();
  const outcome = await askModel(await modelFrom(model, credentialsIn(env), policy), question);
  if ("answer" in outcome)
    return { check, state: "ok", message: `it answered in ${((performance.now() - started) / 1000).toFixed(1)} s` };
  const { failure, detail } = outcome;
  const said = detail && `It said: ${shorten(oneLine(createRedactor(policy.redact)(detail)), 300)}`;
  return {
    check,
    state: "problem",
    message: listed([`It failed: ${modelFailureText(failure)}.`, remedies[failure], said], " "),
  };
}
