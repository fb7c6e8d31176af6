import { basename } from "node:path";
import { linesOf } from "./lines.ts";
import { missingIn, ranNoTests } from "./missing.ts";

/** Programs that only look, and whose failure means "nothing here". */
const looksOnly = /^(?:[ef]?grep|rg|ag|git|ls|cat|find|fd|head|tail|wc|sed|awk|sort|which|stat|file|tree|cd|echo)$/;

/** `words` are those of one program, and `programs` has several where it is a shell line. */
function programsIn(argv: readonly string[]): string[][] {
  const [shell = "", flag, line = ""] = argv;
  if (!/^(?:ba)?sh$/.test(shell) || flag !== "-c") return [[...argv]];
  const words = line.match(/(?:'[^']*'|"[^"]*"|[^\s'"|&;]|(?<=>)&)+|[|&;]+/g) ?? [];
  const programs: string[][] = [[]];
  for (const word of words) {
    if (/^[|&;]/.test(word)) programs.push([]);
    else programs.at(-1)?.push(word.replace(/["']/g, ""));
  }
  return programs.filter(({ length }) => length > 0);
}

/**
 * Whether a command that failed tested nothing: it only searched, found no test to run, or named a path that is not
 * there. `exists` tells whether the folder that it ran in has a path.
 */
export function onlyExplored(argv: readonly string[], output: string, exists: (path: string) => boolean): boolean {
  const programs = programsIn(argv);
  if (programs.every(([program = ""]) => looksOnly.test(basename(program)))) return true;
  const lines = linesOf(output);
  const missing = lines.flatMap((line) => missingIn(line) ?? []);
  const named = programs.flatMap((words) => words.slice(1)).filter((word) => /^[^-\s]*\w[./]\S*\w\/?$/.test(word));
  const isMistyped = (path: string): boolean =>
    !exists(path) && missing.some((said) => said.includes(path.replace(/^\.\/|\/$/g, "")));
  // Python says so in one line if the runner itself is not installed.
  const lacksRunner = lines.length === 1 && /\bNo module named [\w.]+$/.test(String(lines));
  return lacksRunner || ranNoTests(lines) || named.some(isMistyped);
}
