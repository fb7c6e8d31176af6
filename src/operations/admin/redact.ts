import * as z from "zod";
import { fail } from "../../errors.ts";
import { count } from "../../render/words.ts";
import { decodeText, readUpTo } from "../../text-file.ts";
import { formsOf, withoutCutValue } from "../../ticket/erasure.ts";
import { printable } from "../../ticket/text.ts";
import { imagesOf } from "../../ticket/thread/attachments.ts";
import type { Context } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Cleaning, cleanTicket, copiesLines, finishRemoval, ticketsNamed, wouldChange } from "./removal.ts";

const longestValue = 20_000;

async function readValue({ door, call }: Context): Promise<string> {
  if (call.actor.role === "operator") door.echo("Paste the value, then press Enter and Ctrl+D.\n");
  const value = printable(decodeText(await readUpTo(door.input(), longestValue))).trim();
  if (value.length >= 4 && value.length < longestValue && !"[redacted]".includes(value)) return value;
  return fail({
    code: "bad_usage",
    reason:
      "Give the value on standard input, 4 to 20,000 characters long. As an argument it would stay in your shell's history.",
  });
}

/** Words or a short number may well turn up in another thread, and mean something else there. */
const mayBeOrdinary = (value: string): boolean => /^(?:[\p{L}\s]+|\P{L}{1,9})$/u.test(value);

/** Keeps these forms of a value out of one thread from now on, or out of every thread if `thread` is null. */
async function keepOut({ store }: Context, forms: readonly string[], thread: string | null): Promise<void> {
  const { ban, bannedFinder } = await import("../../intake/secrets/banned.ts");
  const known = store.maintenance
    .bannedValues()
    .filter((each) => each.gaps !== null && (each.thread === null || each.thread === thread));
  const isBanned = (form: string): boolean =>
    [...bannedFinder(known)(form)].some(({ start, end }) => end - start === form.length);
  await store.maintenance.ban(forms.filter((form) => !isBanned(form)).flatMap((form) => ban(form, thread)));
}

const question = (others: readonly string[]): string =>
  `It is also in ${ticketsNamed(others, "other ticket")}. Remove it there too, for good?`;

export const redact = defineOperation({
  name: "redact",
  summary:
    "Remove a secret that got through, given on standard input, and keep it out. Only a person can change other tickets",
  example: "redact T-1",
  action: "text.redact",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  async handle(context, input) {
    const { store, call, door } = context;
    const { id, rootTs } = store.head(input.ticket);
    const value = await readValue(context);
    const [{ ban, roughPatternFor }, { createRedactor }] = await Promise.all([
      import("../../intake/secrets/banned.ts"),
      import("../../intake/secrets/redact.ts"),
    ]);
    const forms = formsOf(value);
    const remove = createRedactor(
      [],
      forms.flatMap((form) => ban(form)),
      { onlyBanned: true },
    );
    const cleaning = (shortestCut: number): Cleaning => {
      const text = (words: string): string => remove(withoutCutValue(words, value, shortestCut));
      return { text, reply: text };
    };

    const holds = (name: string): boolean => wouldChange(context, store.load(name), cleaning(name === id ? 4 : 8));
    const found = store.maintenance.holding(forms.map(roughPatternFor).join("|"));
    const others = found.tickets.filter((name) => name !== id && holds(name));

    const isPerson = call.actor.role === "operator";
    const reachesOthers = isPerson && (others.length === 0 || (await door.confirm(question(others))));
    // Keeping it out of later tickets changes those too. An agent may do that only with what cannot be an ordinary word.
    const isEverywhere = reachesOthers || (!isPerson && others.length === 0 && !mayBeOrdinary(value));
    // Before the tickets, so that a capture running beside this cannot bring it back.
    await keepOut(context, forms, isEverywhere ? null : rootTs);

    const tickets = [...(holds(id) ? [id] : []), ...(reachesOthers ? others : [])];
    const replaced: string[] = [];
    for (const name of tickets) replaced.push(...(await cleanTicket(context, name, cleaning(4))));
    const copies = await finishRemoval(context, tickets, [...replaced, ...found.files]);
    if (others.length > 0 && !reachesOthers) fail({ code: "others_hold_value", ticket: id, others: others.length });
    const cut = (text: string): string => text.replaceAll(value, "");
    const isLeftInWords = wouldChange(context, store.load(id), { text: cut, reply: cut });
    const posted = tickets.some((name) => store.head(name).live);
    const withImages = [...new Set([id, ...tickets])].filter((name) => imagesOf(store.load(name)).length > 0);
    const onWorkers = tickets.flatMap((name) =>
      store.team
        .worktreesOf(name)
        .flatMap(({ path, worker, packed }) =>
          worker !== null && packed !== null ? `${path} on ${worker}, and its copy under packs/${name}` : [],
        ),
    );
    return {
      tickets,
      files: new Set(replaced).size,
      isEverywhere,
      posted,
      copies: [...copies, ...onWorkers],
      withImages,
      isLeftInWords,
      isHub: context.settings.policy.workers !== undefined,
    };
  },
  answer: ({ tickets, files, isEverywhere, posted, copies, withImages, isLeftInWords, isHub }) => ({
    json: { tickets, files, copies },
    text: [
      tickets.length + files === 0
        ? "No ticket held that value."
        : `Removed from ${count(tickets.length, "ticket")} (${tickets.join(", ")}) and ${count(files, "file")}.`,
      ...(isLeftInWords ? ["Longer words that contain it are left as they are. To remove one, redact that word."] : []),
      isEverywhere
        ? "It will be kept out of later captures."
        : "It will be kept out of this thread. To keep it out of every later one, run this at a terminal.",
      ...(isHub && tickets.length > 0 ? ["Each worker removes its agents' notes when it next reaches the hub."] : []),
      ...withImages.map(
        (id) => `${id} has images, which cannot be redacted. If one shows the value: threadcase erase ${id}`,
      ),
      `Next: replace the secret itself. It may still be in ${posted ? "Slack, in " : ""}backups, and in any case.md that was copied.`,
      ...copiesLines(copies),
    ].join("\n"),
  }),
});

export const operations = [redact];
