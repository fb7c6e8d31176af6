import { remembering } from "../../ticket/remembered.ts";
import { cues } from "./cues.ts";

export type Cue = keyof typeof cues;

const families = Object.entries(cues).map(([name, pattern]) => ({
  name: name as Cue,
  pattern,
  cue: `cue:${name}`,
  opens: `opens:${name}`,
}));

/** The beginnings and the ending of a long word, which its inflected forms share. */
const affixesOf = remembering(20_000, (word) =>
  word.length > 4 ? [`${word.slice(0, 3)}-`, `${word.slice(0, 5)}-`, `-${word.slice(-3)}`] : [],
);

/** What the classifier sees of a sentence's words. Training and classifying share this, so they cannot drift apart. */
export function featuresOf(
  words: readonly string[],
): Readonly<{ features: ReadonlySet<string>; cued: ReadonlySet<Cue> }> {
  const features = new Set([
    "always",
    `length:${Math.min(5, Math.floor(Math.log2(words.length + 1)))}`,
    `first:${words[0]}`,
    `first:${words[0]} ${words[1]}`,
    `last:${words.at(-1)}`,
    ...words,
  ]);
  for (const word of words) for (const affix of affixesOf(word)) features.add(affix);
  for (let at = 1; at < words.length; at++) features.add(`${words[at - 1]} ${words[at]}`);

  const text = words.join(" ");
  const cued = new Set<Cue>();
  for (const { name, pattern, cue, opens } of families) {
    const at = text.search(pattern);
    if (at < 0) continue;
    cued.add(name);
    features.add(cue);
    if (at === 0) features.add(opens);
  }
  if (cued.size === 0) features.add("cue:none");
  return { features, cued };
}
