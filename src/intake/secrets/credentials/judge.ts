import { type Finder, matchAt, type Span } from "../span.ts";
import type { Candidate, Tie } from "./candidate.ts";
import { type Kind, type Name, namesIn } from "./names.ts";
import { inPositions } from "./positions.ts";
import { inSentence } from "./prose.ts";
import { isRemark } from "./remarks.ts";
import { endOf, inSetting } from "./settings.ts";
import { inTables } from "./tables.ts";
import { type Shape, shapeOf } from "./values.ts";

// The one rule for credentials that have no shape of their own. The surer the name, and the closer the value is tied to
// it, the plainer the value may look: `DB_PASSWORD=bandung` goes, but near the word "token" only a random string does.

/** The fewest characters at which a value of each shape is a secret. A shape that is not listed is never one. */
type Lengths = Partial<Record<Shape, number>>;

const password: Record<Tie, Lengths> = {
  literal: { words: 3, technical: 4, number: 3, chosen: 3, random: 8 },
  assigned: { words: 4, number: 4, chosen: 4, random: 8 },
  stated: { words: 6, number: 4, chosen: 4, random: 8 },
  beside: { number: 6, chosen: 6, random: 8 },
  near: { chosen: 6, random: 8 },
};
const token: Record<Tie, Lengths> = {
  literal: { words: 12, number: 8, chosen: 6, random: 8 },
  assigned: { number: 12, chosen: 8, random: 8 },
  stated: { number: 16, chosen: 10, random: 8 },
  beside: { chosen: 12, random: 10 },
  near: { random: 12 },
};
const code = { number: 3, chosen: 4, random: 8 };
const id = { number: 5, chosen: 5, random: 8 };
const generated = { random: 12 };

const shortestSecret: Record<Kind, Record<Tie, Lengths>> = {
  password,
  secret: {
    ...token,
    literal: { ...password.literal, words: 5, technical: 12 },
    assigned: { ...password.assigned, words: 8 },
  },
  token,
  pin: {
    literal: code,
    assigned: code,
    stated: code,
    beside: { number: 3, random: 8 },
    near: { number: 4, random: 16 },
  },
  "app id": { literal: id, assigned: id, stated: id, beside: id, near: {} },
  opaque: { literal: generated, assigned: generated, stated: { random: 16 }, beside: { random: 16 }, near: {} },
};

function isSecret(candidate: Candidate): boolean {
  const { value, quoted, kind, tie } = candidate;
  const shape = shapeOf(candidate);
  if (value.length < (shortestSecret[kind][tie][shape] ?? Number.POSITIVE_INFINITY)) return false;
  if (shape === "words") return !isRemark(value, tie === "literal" || (quoted && value.includes(" ")));
  // Three digits are more often a status, and more than eight are an order or a phone number.
  return (
    kind !== "pin" ||
    shape !== "number" ||
    (value.replace(/\D/g, "").length <= 8 && !/^(?:[45]0\d|4[12]\d|20[014])$/.test(value))
  );
}

const labels: Record<Kind, string> = {
  password: "password",
  pin: "password",
  secret: "secret",
  opaque: "secret",
  token: "token",
  "app id": "app id",
};

/** In India a postcode is called a PIN code. */
function isPostcode(text: string, name: Name, { value, start }: Candidate): boolean {
  const line = text.slice(Math.max(0, name.start - 80), start + 80);
  return (
    /^[1-9]\d{5}$/.test(value) && /pin ?code/i.test(line) && /address|shipping|deliver|postal|courier|city/i.test(line)
  );
}

const formOf = (value: string): string => value.replace(/[a-z\d]/gi, "x");
const nextInList = /(?:[,;/]? (?:(?:and|dan|or|atau) )?|,|\s{0,4}\n[\s>*•-]{0,6})(?=[a-z\d])/iy;

/** Backup codes come as a list, in which all have the form of the first. */
function* withRestOfList(text: string, first: Candidate): Iterable<Candidate> {
  yield first;
  for (let { end } = first; first.kind === "pin" && first.value.length >= 6; ) {
    const joint = matchAt(nextInList, text, end)?.[0];
    if (joint === undefined) return;
    const start = end + joint.length;
    end = start + first.value.length;
    const value = text.slice(start, end);
    if (!/\d/.test(value) || formOf(value) !== formOf(first.value) || /\w/.test(text.charAt(end))) return;
    yield { ...first, start, end, value };
  }
}

function candidatesFor(text: string, name: Name): Candidate[] {
  const found = inSetting(text, name);
  return found ? [found] : inSentence(text, name);
}

export const credentials: Finder = function* (text) {
  const spanOf = (found: Candidate): Span => ({
    start: found.start,
    end: endOf(text, found),
    label: found.label ?? labels[found.kind],
  });
  yield* [...inPositions(text), ...inTables(text)].filter(isSecret).map(spanOf);
  let done = 0;
  for (const name of namesIn(text)) {
    // A name inside a secret is part of it.
    if (name.start < done) continue;
    const secrets = candidatesFor(text, name)
      .filter((found) => isSecret(found) && !isPostcode(text, name, found))
      .flatMap((found) => [...withRestOfList(text, found)])
      .map(spanOf);
    done = secrets[0]?.end ?? done;
    yield* secrets;
  }
};
