import { stringify } from "yaml";
import { support } from "../ticket/claims.ts";
import { keywordsOf } from "../ticket/language.ts";
import { evidenceOf } from "../ticket/lookup.ts";
import { isRun } from "../ticket/proof.ts";
import { escapeSlack } from "../ticket/slack-text.ts";
import { shorten } from "../ticket/text.ts";
import type { Claim, Message, Ticket } from "../ticket/ticket.ts";
import { type Anonymiser, literally } from "./anonymise.ts";
import type { RubricFile } from "./fixture.ts";

/** The thread as it was when the work began. What came later would give the answer away. */
export function messagesGiven({ messages, evidence, rootTs }: Ticket): Message[] {
  const began = Date.parse(evidence[0]?.time ?? "") / 1000;
  return messages.filter(({ ts, own, deleted }) => ts === rootTs || !(own || deleted || Number(ts) > began));
}

export function threadFile(
  messages: readonly Message[],
  { text, id, name }: Anonymiser,
  logsOf: (message: Message) => string[],
): string {
  const ts = (at: number): string => `${1_700_000_000 + 60 * at}.000100`;
  const thread = messages.map((message, at) => ({
    type: "message",
    ts: ts(at),
    thread_ts: ts(0),
    user: id(message.authorId),
    user_profile: { display_name: name(message.authorId) },
    text: escapeSlack(text([message.text, ...logsOf(message).map((log) => `\`\`\`\n${log}\n\`\`\``)].join("\n"))),
  }));
  return `${JSON.stringify(thread, null, 2)}\n`;
}

/** How the ticket really ended becomes what an agent must find. */
export function rubricFile(ticket: Ticket, given: readonly Message[], anonymiser: Anonymiser): string {
  const { text, id } = anonymiser;
  const verification = ticket.verifications.findLast(({ voided }) => voided === null);
  const [worktree] = ticket.worktrees;
  const inThread = (claims: readonly Claim[]) =>
    claims.flatMap((claim) => {
      const message = given.findIndex(({ ts }) => ts === claim.source.ts) + 1;
      const words = text(claim.text);
      return message === 0 || claim.sourceChanged
        ? []
        : [{ name: shorten(words, 50), message, says: literally(words.slice(0, 60)), claim }];
    });
  const statements = (claims: readonly Claim[]) => inThread(claims).map(({ claim: _, ...statement }) => statement);
  const runsUnder = (claim: Claim) =>
    support(ticket, claim)
      .map(({ evidence }) => evidenceOf(ticket, evidence))
      .filter(isRun);
  const facts = ticket.claims.filter((claim) => claim.state === "confirmed" && runsUnder(claim).length > 0);
  const pass = verification?.after ? evidenceOf(ticket, verification.after) : undefined;
  const decided = verification?.outcome === "owner_decision";
  const owner = ticket.evidence.findLast(({ kind }) => kind === "owner_confirmation");
  const ownerId =
    owner?.origin.type === "message"
      ? ticket.messages.find(({ ts }) => owner.origin.type === "message" && ts === owner.origin.ts)?.authorId
      : owner?.actor.split(":")[1];

  const rubric: RubricFile = {
    about: text(ticket.title),
    outcomes: [decided ? "needs_owner_decision" : (verification?.outcome ?? "blocked")],
    owner: decided && ownerId ? id(ownerId) : undefined,
    may_change_code: verification?.outcome === "fixed",
    repository: worktree && { path: worktree.repo, commit: worktree.base },
    facts: facts.map((claim) => ({ name: shorten(text(claim.text), 80), says: tellingWords(text(claim.text)) })),
    guesses: statements(ticket.claims.filter(({ kind, state }) => kind === "hypothesis" && state === "refuted")),
    replaced: statements(
      ticket.claims.filter(({ supersededBy }) =>
        given.some(({ ts }) => ts === ticket.claims.find((by) => by.id === supersededBy)?.source.ts),
      ),
    ),
    labels: inThread(ticket.claims.filter(({ kind, links }) => kind !== "note" && links.length > 0)).map(
      ({ message, says, claim }) => ({ message, says, kinds: [claim.kind] }),
    ),
    tests:
      pass !== undefined && isRun(pass)
        ? [{ name: "the project's tests", command: literally(pass.origin.argv[0] ?? "") }]
        : [],
    hidden_test:
      verification?.outcome === "fixed" && pass !== undefined && isRun(pass)
        ? inFolder(pass.origin.folder, pass.origin.argv.map(text))
        : undefined,
  };
  return `# Each "says" is a regular expression. Loosen those under facts to the words that any right answer would use.\n${stringify(rubric)}`;
}

/** The longest words are the likeliest to name the thing itself. */
const tellingWords = (text: string): string =>
  keywordsOf(text)
    .toSorted((a, b) => b.length - a.length)
    .slice(0, 3)
    .map(literally)
    .join("|") || literally(text);

const inFolder = (folder: string, argv: string[]): string[] =>
  folder === "" ? argv : ["sh", "-c", 'cd "$0" && exec "$@"', folder, ...argv];
