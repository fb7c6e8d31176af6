import { fstatSync } from "node:fs";
import { isatty } from "node:tty";
import { type App, openApp } from "../app.ts";
import type { Environment } from "../config/files.ts";
import { cliActor } from "../config/settings.ts";
import type { Context } from "../operations/core/context.ts";
import { type Answer, answerTo, type Operation } from "../operations/core/operation.ts";
import { ticketsAreAtHub } from "../render/team/problems.ts";
import type { Actor } from "../ticket/types/actor.ts";
import { Invocation, triggerOf } from "./invocation.ts";
import { write, writeAside } from "./output.ts";
import { terminalDoor } from "./terminal.ts";

// The first test spares a pipe the loading of `tty`.
const atTerminal = (): boolean => [0, 2].every((each) => fstatSync(each).isCharacterDevice()) && isatty(0) && isatty(2);

/** The command line of this process, which opens the data folder itself. */
export class LocalInvocation extends Invocation {
  readonly env: Environment;

  constructor(args: readonly string[], env: Environment) {
    super(args, { write, writeAside });
    this.env = env;
  }

  get actor(): Actor {
    return cliActor(this.env, atTerminal());
  }

  async withApp(work: (app: App) => Promise<void>): Promise<void> {
    const app = await openApp(this.env, undefined, writeAside);
    this.slashCommand = app.settings.policy.command;
    try {
      await work(app);
    } finally {
      app.close();
    }
  }

  /** Does the work as the caller, and prints its answer. */
  perform(name: string, work: (context: Context) => Promise<Answer>): Promise<void> {
    return this.withApp(async (app) => {
      const { store, settings } = app;
      if (settings.policy.workers === undefined && store.locks.isHeld("worker")) writeAside(ticketsAreAtHub(settings));
      return this.answer(await work(app.context(this.actor, triggerOf(name), terminalDoor(this.env))));
    });
  }

  operate(operation: Operation, input: unknown): Promise<void> {
    return this.perform(operation.name, (context) => answerTo(operation, context, input));
  }
}
