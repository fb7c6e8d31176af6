/** A string, which may hold any brace, or a brace. */
const token = /"(?:[^"\\\n]|\\.)*"|[{}]/g;

const mostTries = 50;

/** The first JSON object in a text. Models wrap theirs in a code fence or a sentence, and some think aloud before it. */
export function objectIn(text: string): unknown {
  const answer = text.replace(/^\s*<think>[\s\S]*?<\/think>/, "");
  for (const { index } of [...answer.matchAll(/\{\s*"/g)].slice(0, mostTries)) {
    try {
      return JSON.parse(balancedFrom(answer.slice(index)));
    } catch {
      // These braces were prose, and the next may not be.
    }
  }
  return undefined;
}

function balancedFrom(text: string): string {
  let depth = 0;
  for (const { 0: found, index } of text.matchAll(token)) {
    depth += found === "{" ? 1 : found === "}" ? -1 : 0;
    if (depth === 0) return text.slice(0, index + 1);
  }
  return text;
}
