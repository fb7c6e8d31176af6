import * as z from "zod";
import { details, purposes } from "../ticket/types/reading.ts";
import { claimKinds, type Ticket } from "../ticket/types/ticket.ts";
import type { Question } from "./question.ts";
import { promptAround, type Setting } from "./transcript.ts";

const instructions = `Read a Slack support thread, in English or Indonesian, for an engineer who takes it over without reading it.
Answer with one JSON object that has every field below. Q stands for {"message": 3, "quote": "…"}: one unbroken piece of that message's text, copied exactly, typos included, under 200 characters. A quotation that differs is dropped. Leave a list empty if nothing fits.

"purpose": "problem" (something goes wrong), "question" (how or why), "request" (a feature, a change, a task) or "other" (news, discussion, chat).
"title": at most 75 characters, in the language and the very words of the thread. Name the product, feature, package or function, and what goes wrong or is wanted, with the error's name if there is one. Follow later corrections. No greeting, no person, no outcome, no guess at the cause.

The next four lists of Q are the brief. Put the most telling first, quote nothing twice, and keep to about 8 quotations in all. Prefer exact names, ids, numbers, commands and dates. Leave out courtesies and whatever was taken back.
"problem": what goes wrong or is wanted, the call or step that triggers it, whom it affects, example ids, deadlines, and the client's corrections.
"errors": the telling line of each error message, the main one first. Not stack frames.
"environment": versions, devices, systems.
"tried": what was tried, and what came of it.
"solved": Q in which the client says that it works or that they have their answer, if nothing later takes that back. Otherwise null. "Thanks, I will try" is not solved, and neither is our word alone.
"given": which of "version" (also a device), "logs" (an error, output or screenshot) and "steps" (also code) the client has already supplied.

"search_en", "search_id": up to 8 words or short phrases each, in English and in Indonesian, that another person might use for this same problem or question. Give the plain terms and their everyday variants, also where the thread has none of them. No names, ids or words such as "error".
"claims": up to 15 statements that matter, each {"message", "quote", "kind", "hedged"}. A few words of the sentence are enough. Kinds: symptom, expected, repro, environment, hypothesis (any cause, however sure it sounds), proposal (a remedy or plan), correction, decision, question, note. "hedged" is true if it is said with doubt ("I think", "kayaknya").
"replacements": [{"earlier": Q, "later": Q}] where a later statement corrects, reverses or disproves an earlier one, such as "it is fixed" and then "it happened again". More detail is no replacement.`;

const cited = z.object({ message: z.number(), quote: z.string() });
const claim = cited.extend({ kind: z.enum(claimKinds), hedged: z.boolean() });
const replacement = z.object({ earlier: cited, later: cited });

/** The answer's fields, with each single value and each list passed through one of these. */
const answerWith = (one: typeof ifItFits, list: typeof thoseThatFit) =>
  z.object({
    purpose: one(z.enum(purposes)),
    title: one(z.string()),
    problem: list(cited),
    errors: list(cited),
    environment: list(cited),
    tried: list(cited),
    solved: one(cited.nullable()),
    given: list(z.enum(details)),
    search_en: list(z.string()),
    search_id: list(z.string()),
    claims: list(claim),
    replacements: list(replacement),
  });

const ifItFits = <Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> => schema.nullable().catch(null);

const thoseThatFit = <Item>(schema: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(z.unknown())
    .catch([])
    .transform((items) => items.flatMap((item) => schema.safeParse(item).data ?? []));

const schema = answerWith((value) => value, z.array);

/** A field or an item of the wrong shape drops only itself. An answer with nothing left in it is no answer. */
const lenient = answerWith(ifItFits, thoseThatFit).refine((answer) => Object.values(answer).flat().some(Boolean));

export const readingQuestion = (ticket: Ticket, setting: Setting): Question<z.output<typeof lenient>> => ({
  prompt: promptAround(ticket, setting, instructions, "That was the thread. Answer with the JSON object only."),
  schema,
  lenient,
});
