// A Promptfoo custom provider. The prompt is the agent's instructions, and the output is Threadcase's grade.
import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default class ThreadcaseProvider {
  #id;
  #config;

  /** `config.agent` is the agent's command. `threadcase`, `fixtures` and `timeout` (in seconds) are optional. */
  constructor({ id = "threadcase", config = {} } = {}) {
    this.#id = id;
    this.#config = config;
  }

  id() {
    return this.#id;
  }

  async callApi(prompt, { vars = {} } = {}, { abortSignal } = {}) {
    if (!vars.ticket) return { error: "Give each test a `ticket` variable: the name of an eval ticket." };
    const { agent, fixtures, timeout, threadcase = "threadcase" } = this.#config;
    const folder = await mkdtemp(join(tmpdir(), "threadcase-prompt-"));
    try {
      const instructions = join(folder, "instructions.md");
      await writeFile(instructions, prompt);
      const options = Object.entries({ only: vars.ticket, instructions, agent, fixtures, timeout });
      const flags = options.filter(([, value]) => value !== undefined).map(([name, value]) => `--${name}=${value}`);
      const { trials, error } = await answerOf([threadcase, "eval", "--json", ...flags].flat(), abortSignal);
      return error ? { error: error.message } : { output: trials[0], metadata: trials[0].metrics };
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
}

/** A failed eval exits 1 and is still an answer. */
function answerOf([program, ...args], signal) {
  return new Promise((resolve) => {
    // The agent's own output is on standard error, and can be long.
    execFile(program, args, { signal, maxBuffer: 2 ** 28 }, (failure, stdout) => {
      try {
        resolve(JSON.parse(stdout));
      } catch {
        resolve({ error: { message: `${program} gave no answer: ${failure?.message}` } });
      }
    });
  });
}
