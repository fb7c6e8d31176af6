import { cues } from "./cues.ts";

const families = Object.entries(cues);

/** What the classifier sees of a sentence's words. Training and classifying share this, so they cannot drift apart. */
export function featuresOf(words: readonly string[]): string[] {
  const text = words.join(" ");
  const found = families.flatMap(([name, cue]) => {
    const at = text.search(cue);
    return at < 0 ? [] : [{ name, opens: at === 0 }];
  });
  return [
    ...new Set([
      "always",
      `length:${Math.min(5, Math.floor(Math.log2(words.length + 1)))}`,
      `first:${words[0]}`,
      `first:${words[0]} ${words[1]}`,
      `last:${words.at(-1)}`,
      ...words,
      ...words.flatMap((word) =>
        word.length > 4 ? [`${word.slice(0, 3)}-`, `${word.slice(0, 5)}-`, `-${word.slice(-3)}`] : [],
      ),
      ...words.slice(1).map((word, at) => `${words[at]} ${word}`),
      ...found.flatMap(({ name, opens }) => (opens ? [`cue:${name}`, `opens:${name}`] : `cue:${name}`)),
      ...(found.length === 0 ? ["cue:none"] : []),
    ]),
  ];
}
