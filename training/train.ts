// Fits the extractor's weights to the sentences in this folder, by multinomial logistic regression. It is seeded.
import { readdirSync, writeFileSync } from "node:fs";
import { labels } from "../src/intake/claims/classify.ts";
import { featuresOf } from "../src/intake/claims/features.ts";
import { wordsOf } from "../src/ticket/thread/spoken.ts";
import { readSentences } from "./sentences.ts";

const epochs = 30;
const decay = 0.001;
// Leaving features out at random keeps any one from carrying a sentence. The cue families stay in more often, since
// they must carry the words that training never saw.
const kept = (feature: string) => (/^(?:cue|opens|always)/.test(feature) ? 0.8 : 0.6);

let seed = 20_260_314;
function random() {
  seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
  return seed / 2 ** 32;
}

function fit(examples) {
  const counts = new Map();
  for (const { features } of examples)
    for (const feature of features) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  const weights = new Map(
    [...counts]
      .filter(([feature, count]) => count >= 2 || !feature.includes(" "))
      .map(([feature]) => [feature, labels.map(() => 0)]),
  );
  for (let epoch = 0; epoch < epochs; epoch++) {
    const rate = 0.1 / (1 + epoch * 0.3);
    const shuffled = examples.map((example) => [random(), example]).sort(([a], [b]) => a - b);
    for (const [, { features, label }] of shuffled) {
      const rows = features
        .filter((feature) => weights.has(feature) && random() < kept(feature))
        .map((feature) => weights.get(feature));
      const odds = labels.map((_, at) => Math.exp(rows.reduce((sum, row) => sum + row[at], 0)));
      const total = odds.reduce((sum, each) => sum + each);
      for (const row of rows) {
        for (const [at, each] of labels.entries())
          row[at] += rate * (Number(each === label) - odds[at] / total - decay * row[at]);
      }
    }
  }
  // What was left out in training is all there in use, so it is scaled down to weigh the same.
  return [...weights].map(([feature, row]) => [feature, row.map((weight) => Math.round(100 * weight * kept(feature)))]);
}

/** One fit depends on its shuffles by about a point of accuracy. The mean of several does not. */
function averaged(examples, fits = 6) {
  const all = Array.from({ length: fits }, () => fit(examples));
  return all[0].map(([feature], at) => [
    feature,
    labels.map((_, label) => Math.round(all.reduce((sum, each) => sum + each[at][1][label], 0) / fits)),
  ]);
}

const examples = readdirSync("training")
  .filter((name) => name.endsWith(".tsv"))
  .sort()
  .flatMap((name) => readSentences(`training/${name}`))
  .map(({ text, label }) => ({ features: [...featuresOf(wordsOf(text)).features], label }));

/** Accuracy on each fifth of the sentences when the weights are fitted to the rest. */
function crossValidate() {
  let right = 0;
  for (let fold = 0; fold < 5; fold++) {
    const weights = new Map(fit(examples.filter((_, at) => at % 5 !== fold)));
    for (const { features, label } of examples.filter((_, at) => at % 5 === fold)) {
      const scores = labels.map((_, at) =>
        features.reduce((sum, feature) => sum + (weights.get(feature)?.[at] ?? 0), 0),
      );
      right += Number(labels[scores.indexOf(Math.max(...scores))] === label);
    }
  }
  return right / examples.length;
}

const telling = averaged(examples)
  .filter(([, row]) => row.some((weight) => Math.abs(weight) >= 10))
  .sort(([a], [b]) => (a < b ? -1 : 1));
const lines = telling.map(([feature, row]) => `${JSON.stringify(feature)}:${JSON.stringify(row)}`);
writeFileSync("src/intake/claims/weights.json", `{\n${lines.join(",\n")}\n}\n`);
console.log(
  `${telling.length} features from ${examples.length} sentences. Five-fold accuracy: ${crossValidate().toFixed(3)}`,
);
