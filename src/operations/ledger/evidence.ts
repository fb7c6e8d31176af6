import { basename } from "node:path";
import * as z from "zod";
import { fail } from "../../errors.ts";
import { tellingLine } from "../../intake/telling-line.ts";
import { evidenceJson } from "../../render/cli/ticket-json.ts";
import { evidenceLine } from "../../render/ledger/evidence.ts";
import { type Change, chain, type StampedRule, unchanged } from "../../ticket/change.ts";
import { judge } from "../../ticket/claims/claims.ts";
import {
  addCheck,
  addEvidence,
  citing,
  type NewEvidence,
  withdraw as withdrawRule,
} from "../../ticket/claims/evidence.ts";
import { citeOwner } from "../../ticket/claims/owner-decisions.ts";
import { evidenceOf, messageOf, newest } from "../../ticket/lookup.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import { firstLogIn } from "../../ticket/thread/attachments.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { claimId, evidenceId, messageName, someWords, ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncAndUpdate } from "../core/update-ticket.ts";

export function evidenceDone(ticket: Ticket, id = newest(ticket.evidence).id): Done {
  const evidence = evidenceOf(ticket, id);
  return { ticket, said: evidenceLine(ticket, evidence), fields: { evidence: evidenceJson(evidence) } };
}

export const evidenceInput = z
  .strictObject({
    text: someWords.optional().describe("what it shows, in a line"),
    kind: z.enum(["log", "reproduction", "test"]).default("log").describe("what it is, unless it is a commit"),
    file: z.string().min(1).optional().describe("a text or log file to keep, redacted; - for standard input"),
    commit: z.string().min(1).optional().describe("a commit in one of the ticket's or the allowed repositories"),
    message: messageName.optional(),
    confirms: claimId.optional().describe("also confirm this claim on it, or do neither"),
    refutes: claimId.optional().describe("also rule this claim out on it, or do neither"),
    environment: someWords.optional().describe("where it was seen or tried: version, device, server"),
  })
  .refine(
    ({ file, commit, message }) => [file, commit, message].filter(Boolean).length <= 1,
    "Give only one of --file, --commit and --message",
  )
  .refine(
    ({ text, file, commit, message }) => text ?? file ?? commit ?? message,
    "Say what you saw, or give --file, --commit or --message",
  );
type EvidenceInput = z.output<typeof evidenceInput>;

/** Reads the file, commit or message. It comes before the transaction, which does no other I/O. */
export async function evidenceFrom(context: Context, name: string, input: EvidenceInput): Promise<NewEvidence> {
  const { text, kind, environment = null } = input;
  const found = await gather(context, context.store.load(name), input);
  const summary = text === undefined ? shorten(oneLine(found.summary ?? ""), 400) : oneLine(text);
  return { kind, environment, origin: { type: "word" }, ...found, summary };
}

export const addingEvidence =
  (fields: NewEvidence, claims: Pick<EvidenceInput, "confirms" | "refutes">): StampedRule =>
  (ticket, stamp) => {
    const link =
      (stance: "confirms" | "refutes") =>
      (next: Ticket): Change => {
        const claim = claims[stance];
        return claim === undefined ? unchanged(next) : judge(next, claim, stance, [newest(next.evidence).id], stamp);
      };
    return chain(ticket, (next) => addEvidence(next, fields, stamp), link("confirms"), link("refutes"));
  };

export const evidenceAdd = defineOperation({
  name: "evidence add",
  summary: "Record a file, a commit, a message of the thread, or what you saw yourself",
  example: 'evidence add T-1 "Order 1841 has two fee rows" --file orders.log',
  action: "ticket.write",
  input: evidenceInput.safeExtend({ ticket: ticketName }),
  positional: ["ticket", "text..."],
  verbatim: ["file", "commit", "message", "kind"],
  async handle(context, input) {
    const fields = await evidenceFrom(context, input.ticket, input);
    return evidenceDone(await syncAndUpdate(context, input.ticket, addingEvidence(fields, input)));
  },
  answer: doneAnswer,
});

async function gather(
  context: Context,
  ticket: Ticket,
  { file, commit, message }: EvidenceInput,
): Promise<Partial<NewEvidence>> {
  const { store, workspace } = context;
  const redact = await context.redactor();
  if (message !== undefined) {
    const cited = messageOf(ticket, message);
    // Threadcase's own reply rests on the ledger, so it cannot be evidence for it.
    if (cited.own)
      fail({
        code: "bad_usage",
        reason: `Message ${message} is Threadcase's own reply. Cite what a person said.`,
        mistake: "own_post",
      });
    const artifact = firstLogIn(cited.files);
    return {
      origin: citing(cited),
      artifact,
      summary: artifact === null ? cited.text : tellingLine(store.artifacts.read(artifact) ?? "", true),
    };
  }
  if (file !== undefined) {
    const { isOurPage, ...read } = await workspace(context, "readFile", { name: file });
    const text = redact(read.text);
    return {
      ...(isOurPage && { kind: "source" }),
      origin: { type: "file", name: redact(basename(file)) },
      artifact: store.artifacts.put(text),
      summary: tellingLine(text, true),
    };
  }
  if (commit === undefined) return {};
  const found = await workspace(context, "findCommit", { ticket: ticket.id, name: commit });
  if (found !== null)
    return {
      kind: "commit",
      origin: { type: "commit", repo: found.repo, sha: found.sha },
      summary: redact(found.subject),
    };
  return fail({
    code: "bad_usage",
    reason: `No allowed repository has the commit ${redact(commit)}. Fetch it, or add its repository to policy.yml.`,
  });
}

export const evidenceShow = defineOperation({
  name: "evidence show",
  summary: "Print a piece of evidence with its whole output",
  example: "evidence show T-1 E1",
  action: "ticket.read",
  input: z.strictObject({ ticket: ticketName, evidence: evidenceId }),
  positional: ["ticket", "evidence"],
  handle({ store }, input) {
    const ticket = store.load(input.ticket);
    const evidence = evidenceOf(ticket, input.evidence);
    const output =
      evidence.artifact === null
        ? null
        : (store.artifacts.read(evidence.artifact) ?? "[Its output has expired, or its file is gone.]");
    return { ticket, evidence, output };
  },
  answer: ({ ticket, evidence, output }) => ({
    json: { evidence: { ...evidenceJson(evidence), output } },
    text: `${evidenceLine(ticket, evidence)}\n\n${output ?? evidence.summary}`.trimEnd(),
  }),
});

export const withdrawalFields = { evidence: evidenceId, reason: someWords.describe("why it cannot be relied on") };

export const withdraw = defineOperation({
  name: "withdraw",
  summary: "Take evidence back, and with it the facts, status and drafts that rested on it",
  example: 'withdraw T-1 E1 --reason "It ran against the wrong database"',
  action: "ticket.write",
  input: z.strictObject({ ticket: ticketName, ...withdrawalFields }),
  positional: ["ticket", "evidence"],
  async handle(context, { ticket: name, evidence, reason }): Promise<Done> {
    const before = context.store.load(name);
    const ticket = await syncAndUpdate(context, name, (current, stamp) =>
      withdrawRule(current, evidence, reason, stamp),
    );
    const changed = <Item extends { id: string; state: string }>(
      then: readonly Item[],
      now: readonly Item[],
    ): string[] =>
      now.filter(({ state }, at) => state !== then[at]?.state).map(({ id, state }) => `${id} is now ${state}.`);
    const spread = [...changed(before.claims, ticket.claims), ...changed(before.drafts, ticket.drafts)];
    return { ...evidenceDone(ticket, evidence), said: [`${evidence} is withdrawn.`, ...spread].join(" ") };
  },
  answer: doneAnswer,
});

export const attest = defineOperation({
  name: "attest",
  summary: "Record what you saw on a device, for what no command can check. A person only",
  example: 'attest T-1 fail "Pay twice gives two fees" --device "Pixel 8, Android 15" --build 4.2.0',
  action: "evidence.vouch",
  input: z.strictObject({
    ticket: ticketName,
    result: z.enum(["fail", "pass"]).describe("whether you saw the problem (fail) or saw it work (pass)"),
    text: someWords.describe("what you did and saw"),
    device: someWords.max(200).describe("the device and its system"),
    build: someWords.max(200).describe("the build that was installed"),
  }),
  positional: ["ticket", "result", "text..."],
  verbatim: ["result"],
  async handle(context, { ticket: name, result, text: summary, device, build }) {
    const check = { passed: result === "pass", summary, device, build };
    return evidenceDone(await syncAndUpdate(context, name, (before, stamp) => addCheck(before, check, stamp)));
  },
  answer: doneAnswer,
});

export const ownerSaid = defineOperation({
  name: "owner-said",
  summary: "Cite an owner's own reply in the thread as their decision. A person only",
  example: "owner-said T-1 --message 12",
  action: "evidence.vouch",
  input: z.strictObject({
    ticket: ticketName,
    message: messageName,
    decision: claimId.optional().describe("the claim that it confirms, if it is not the reply's own words"),
  }),
  positional: ["ticket"],
  verbatim: ["message"],
  async handle(context, { ticket: name, message, decision }) {
    const { owners } = context.settings.policy;
    return evidenceDone(
      await syncAndUpdate(context, name, (ticket, stamp) =>
        citeOwner(ticket, { message: messageOf(ticket, message), decision, owners }, stamp),
      ),
    );
  },
  answer: doneAnswer,
});

export const operations = [evidenceAdd, evidenceShow, withdraw, attest, ownerSaid];
