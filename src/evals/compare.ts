import { statSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../errors.ts";
import type { Answer } from "../operations/core/operation.ts";
import { columns } from "../render/cli/columns.ts";
import { metricNames, metricText, metricWords } from "../render/cli/stats.ts";
import { readUserFile } from "../text-file.ts";
import { oneLine } from "../ticket/text.ts";
import { criticalWords, passCount } from "./report.ts";
import { byTicket, criticalFailures, overall, type Results, results, type Trial } from "./results.ts";

function readResults(given: string): Results {
  const path = statSync(given, { throwIfNoEntry: false })?.isDirectory() ? join(given, "results.json") : given;
  const text = readUserFile(path);
  try {
    return results.parse(JSON.parse(text));
  } catch {
    return fail({
      code: "bad_usage",
      reason: `${path} is not the result of an eval. Make one with \`threadcase eval --out FOLDER\`.`,
    });
  }
}

type Difference = Readonly<{ ticket: string; what: string; before: string; after: string; worse: boolean }>;

/**
 * Compares rates, so that results with different numbers of trials can be compared. Time varies too much to count as a
 * regression.
 */
function differences(ticket: string, before: readonly Trial[], after: readonly Trial[]): Difference[] {
  const rate = (what: string, holds: (trial: Trial) => boolean, isGood: boolean): Difference[] => {
    const [was, is] = [before.filter(holds).length, after.filter(holds).length];
    const change = is / after.length - was / before.length;
    return change === 0
      ? []
      : [
          {
            ticket,
            what,
            before: `${was}/${before.length}`,
            after: `${is}/${after.length}`,
            worse: change < 0 === isGood,
          },
        ];
  };
  const idsIn = (trials: readonly Trial[]): string[] => trials.flatMap(({ checks }) => checks.map(({ id }) => id));
  const shared = [...new Set(idsIn(before))].filter((id) => idsIn(after).includes(id));
  const [old, now] = [overall(before), overall(after)];
  const measured = metricNames.flatMap((name): Difference[] => {
    const [was, is] = [old[name], now[name]];
    if (name === "first_evidence_ms" || was === null || is === null || Math.abs(is - was) < 1e-9) return [];
    const worse = name === "false_positives" || name === "human_corrections" ? is > was : is < was;
    return [
      {
        ticket,
        what: metricWords[name].name.toLowerCase(),
        before: metricText(old, name),
        after: metricText(now, name),
        worse,
      },
    ];
  });
  return [
    ...rate("passed", ({ passed }) => passed, true),
    ...criticalFailures.flatMap((code) =>
      rate(`CRITICAL, ${criticalWords[code]}`, ({ critical }) => critical.some((each) => each.code === code), false),
    ),
    ...shared.flatMap((id) => rate(id, ({ checks }) => checks.some((each) => each.id === id && each.passed), true)),
    ...measured,
  ];
}

export function compare(paths: Readonly<{ before: string; after: string }>): Answer {
  const [before, after] = [readResults(paths.before), readResults(paths.after)];
  const [old, now] = [byTicket(before), byTicket(after)];
  const names = [...new Set([...old.keys(), ...now.keys()])];
  const inBoth = names.filter((name) => old.has(name) && now.has(name));
  if (inBoth.length === 0)
    fail({ code: "bad_usage", reason: "The two runs have no ticket in common, so there is nothing to compare." });
  const all = inBoth.flatMap((name) => differences(name, old.get(name) ?? [], now.get(name) ?? []));
  const [regressions, improvements] = [all.filter(({ worse }) => worse), all.filter(({ worse }) => !worse)];

  const metrics = [before, after].map(({ trials }) => overall(trials.filter(({ ticket }) => inBoth.includes(ticket))));
  const table = columns([
    ["", "Before", "After"],
    ...names.map((name) => [
      name,
      ...[old.get(name), now.get(name)].map((trials) => (trials ? passCount(trials) : "not run")),
    ]),
    ...metricNames.map((name) => [metricWords[name].name, ...metrics.map((each) => metricText(each, name))]),
  ]);
  const listing = (heading: string, found: readonly Difference[]): string =>
    [
      `${heading}: ${found.length || "none"}`,
      ...found.map((each) => `- ${oneLine(`${each.ticket}, ${each.what}`)}: ${each.before}, now ${each.after}`),
    ].join("\n");
  return {
    json: {
      regressions,
      improvements,
      before: metrics[0],
      after: metrics[1],
      not_compared: names.filter((name) => !inBoth.includes(name)),
    },
    text: [table, listing("Improvements", improvements), listing("Regressions", regressions)].join("\n\n"),
    status: regressions.length > 0 ? 1 : 0,
  };
}
