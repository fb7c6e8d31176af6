import type { Problem } from "../errors.ts";
import { describeProblem } from "../render/errors/problems.ts";

export type Telling = Readonly<{ of(problem: Problem): void; isMended(): void }>;

/** Says when trouble with a server begins and when it ends, and nothing on the tries in between. */
export function tellingOnce(say: (line: string) => void, server: string): Telling {
  let told: Problem["code"] | undefined;
  return {
    of(problem) {
      if (told !== problem.code) say(`${describeProblem(problem)} This worker keeps trying.`);
      told = problem.code;
    },
    isMended() {
      if (told !== undefined) say(`${server} answers again.`);
      told = undefined;
    },
  };
}
