import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { fail } from "../../errors.ts";

export type Dialogue = Readonly<{
  /** Asks until `objection` has none. An empty answer keeps `current`. */
  ask(
    question: string,
    current: string,
    objection?: (answer: string) => string | undefined,
    secret?: boolean,
  ): Promise<string>;
  tell(line: string): void;
  close(): void;
}>;

export function dialogue(): Dialogue {
  let muted = false;
  const output = new Writable({
    write(chunk, _, done) {
      if (!muted) process.stderr.write(chunk);
      done();
    },
  });
  const reader = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 });
  const lines = reader[Symbol.asyncIterator]();
  const tell = (line: string): void => void process.stderr.write(`${line}\n`);
  return {
    tell,
    close: () => reader.close(),
    async ask(question, current, objection, secret = false) {
      for (;;) {
        reader.setPrompt(`${question}${current && ` [${secret ? "keep the current one" : current}]`}: `);
        reader.prompt();
        muted = secret;
        const { value, done } = await lines.next();
        muted = false;
        if (secret) tell("");
        if (done) fail({ code: "not_confirmed" });
        const answer = String(value).trim() || current;
        const wrong = answer === "" ? undefined : objection?.(answer);
        if (wrong === undefined) return answer;
        tell(wrong);
      }
    },
  };
}

export const agrees = async (ask: Dialogue["ask"], question: string, usual: boolean): Promise<boolean> =>
  /^y/i.test(
    await ask(`${question} (y/n)`, usual ? "y" : "n", (answer) =>
      /^[yn]/i.test(answer) ? undefined : "Answer y or n.",
    ),
  );
