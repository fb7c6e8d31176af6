import { fstatSync } from "node:fs";
import { isatty } from "node:tty";
import { type App, openApp } from "../app.ts";
import type { Environment } from "../config/files.ts";
import { cliActor } from "../config/settings.ts";
import type { Context } from "../operations/core/context.ts";
import type { Answer } from "../operations/core/operation.ts";
import type { Actor } from "../ticket/types/actor.ts";
import { printAnswer, printError } from "./output.ts";
import { terminalDoor } from "./terminal.ts";

// The first test spares a pipe the loading of `tty`.
const atTerminal = (): boolean => [0, 2].every((each) => fstatSync(each).isCharacterDevice()) && isatty(0) && isatty(2);

/** One command line as it runs: who typed it, and how it ends. */
export class Invocation {
  readonly env: Environment;
  readonly asJson: boolean;
  status = 0;
  /** What the workspace calls `/ticket`, once the policy has been read. */
  #slashCommand = "/ticket";

  constructor(env: Environment, asJson: boolean) {
    this.env = env;
    this.asJson = asJson;
  }

  get actor(): Actor {
    return cliActor(this.env, atTerminal());
  }

  async answer(answer: Answer): Promise<void> {
    await printAnswer(answer, this.asJson);
    this.status = answer.status ?? 0;
  }

  /** Prints the error, and returns the exit status. */
  refuse(error: unknown): Promise<number> {
    return printError(error, this.asJson, this.#slashCommand);
  }

  async withApp(work: (app: App) => Promise<void>): Promise<void> {
    const app = await openApp(this.env);
    this.#slashCommand = app.settings.policy.command;
    try {
      await work(app);
    } finally {
      app.close();
    }
  }

  /** Opens the data folder, does the work as the caller, and prints its answer. */
  perform(name: string, work: (context: Context) => Promise<Answer>): Promise<void> {
    return this.withApp(async (app) =>
      this.answer(
        await work(app.context(app.actorAt(this.actor), `cli:${name.replace(" ", "_")}`, terminalDoor(this.env))),
      ),
    );
  }
}
