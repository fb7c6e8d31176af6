import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRedactor } from "../../src/intake/secrets/redact.ts";
import { toTranscript } from "../../src/intake/transcript.ts";
import { escapeSlack } from "../../src/ticket/slack-text.ts";
import { readSentences } from "../../training/sentences.ts";
import { sharedData } from "../support/optional.ts";

const redact = createRedactor();

/** The claims that a real capture makes of a text, sent as the reporter's reply in a thread. */
export function claimsOf(text: string) {
  const messages = [
    { ts: "1.1", user: "U1", text: "Hello." },
    { ts: "2.1", user: "U1", text: escapeSlack(text) },
  ];
  const raw = {
    rootTs: "1.1",
    channelInfo: { name: null },
    names: new Map(),
    files: new Map(),
    readBy: null,
    messages,
  };
  return toTranscript(raw, redact, () => "").messages[1].statements;
}

export const kindsOf = (text: string) => [...new Set(claimsOf(text).map(({ kind }) => kind))].sort();

/** Half of a public set, chosen by each text's hash. The cues were written while looking at the `tuning` half alone. */
export function publicSet(name: string, half: "tuning" | "held-out") {
  const path = sharedData(`labelled/${name}.jsonl`);
  const rows =
    path &&
    readFileSync(path, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return rows?.filter(({ text }) => createHash("sha256").update(text).digest()[0] % 2 === Number(half === "held-out"));
}

const share = (rows, test) => rows.filter(test).length / rows.length;

export function f1(rows, isTrue, isFound) {
  const [precision, recall] = [share(rows.filter(isFound), isTrue), share(rows.filter(isTrue), isFound)];
  return { f1: (2 * precision * recall) / (precision + recall), precision, recall };
}

/** A sentence is right only when all its claims have its one kind, or when it is small talk and has none. */
export function chatScores() {
  const rows = readSentences("test/bench/chat-held-out.tsv").map((row) => ({
    ...row,
    claims: claimsOf(row.text),
    kinds: kindsOf(row.text),
  }));
  const right = ({ label, kinds }) => (kinds.join() || "smalltalk") === label;
  const spoken = rows.filter(({ label }) => label !== "smalltalk");
  return {
    count: rows.length,
    all: share(rows, right),
    en: share(
      rows.filter(({ language }) => language === "en"),
      right,
    ),
    id: share(
      rows.filter(({ language }) => language === "id"),
      right,
    ),
    hedge: share(spoken, ({ hedged, claims }) => claims.some((claim) => claim.hedged) === hedged),
    lost: share(spoken, ({ claims }) => claims.length === 0),
  };
}

export function intentionScores(half) {
  const rows = publicSet("intentions", half)?.map((row) => ({ ...row, kinds: kindsOf(row.text) }));
  const kinds = { symptom: "problem discovery", question: "information seeking", proposal: "solution proposal" };
  return (
    rows &&
    Object.entries(kinds).map(([kind, label]) => ({
      kind,
      count: rows.length,
      ...f1(
        rows,
        (row) => row.label === label,
        (row) => row.kinds.includes(kind),
      ),
    }))
  );
}

export function pairScores(half) {
  const pairs = publicSet("indonesian-informal", half)?.map(({ text, formal }) => [kindsOf(text), kindsOf(formal)]);
  const telling = (kinds) => kinds.filter((kind) => kind !== "note").join();
  return (
    pairs && {
      count: pairs.length,
      same: share(pairs, ([a, b]) => a.join() === b.join()),
      sameButNotes: share(pairs, ([a, b]) => telling(a) === telling(b)),
      onlyNotes: share(pairs, ([a]) => telling(a) === ""),
    }
  );
}

export function smallTalkScores(half) {
  const rows = publicSet("info-types", half)?.map((row) => ({ ...row, dropped: claimsOf(row.text).length === 0 }));
  return (
    rows && {
      count: rows.length,
      ...f1(
        rows,
        ({ label }) => label.includes("Social Conversation"),
        ({ dropped }) => dropped,
      ),
    }
  );
}
