import { fail } from "../../errors.ts";
import { authorised } from "../../operations/core/operation.ts";
import { unescapeSlack } from "../../ticket/slack-text.ts";
import { parseTicketName } from "../../ticket/thread/identity.ts";
import type { Language } from "../../ticket/types/ticket.ts";
import { type Request, uiIn } from "../request.ts";
import { notice } from "../views/blocks.ts";
import { help } from "../views/help.ts";
import { handToAgent, stopAgent } from "./hand-over.ts";
import { showInbox, showList, showSearch, showSimilar } from "./inbox.ts";
import { previewPullRequest, wishIn } from "./pull-request.ts";
import { askToSend } from "./send.ts";
import { showDraft, showStatus } from "./tickets.ts";

const languageNames: Readonly<Record<string, Language>> = {
  en: "en",
  english: "en",
  inggris: "en",
  id: "id",
  indonesia: "id",
  indonesian: "id",
};

/** These are only ever suggested. A send takes its own word, exactly. */
const likelyMeant = {
  status: ["show", "lihat"],
  draft: ["draf"],
  send: ["kirim"],
  work: ["kerjakan"],
  stop: ["hentikan"],
  list: ["daftar"],
  search: ["find", "cari"],
  similar: ["mirip", "serupa"],
  language: ["bahasa"],
  help: ["bantuan"],
  pr: ["submit", "push", "pull"],
};

/** The command takes plain words and no flags or quotes, which Slack's clients rewrite as people type. */
export async function runCommand(request: Request, text: string): Promise<void> {
  const { app, context, reply, slack, ui } = request;
  const [first = "", ...others] = unescapeSlack(text)
    .replace(/[`*"“”\u200b]|(?<!\p{L})['‘’]|['‘’](?!\p{L})/gu, " ")
    .trim()
    .split(/\s+/);
  const [verb, rest] = [first.toLowerCase(), others.join(" ")];
  const named = (): string =>
    rest || (context.store.userState.focusOf(context.call.actor) ?? fail({ code: "no_current_ticket" }));

  // An owner may choose a language, and see their questions. Beyond that a stranger learns nothing, not even whether a ticket exists.
  const language =
    verb === "language" && Object.hasOwn(languageNames, rest.toLowerCase())
      ? languageNames[rest.toLowerCase()]
      : undefined;
  if (language !== undefined) {
    await context.store.userState.setLanguage(context.call.actor.id, language);
    return reply.tell(notice(uiIn(language, app).help.languageSet));
  }
  if (verb === "" || verb === "inbox") return showInbox(request);
  await authorised(context, "ticket.read", undefined, () => undefined);
  switch (verb) {
    case "status":
      return showStatus(request, named());
    case "list":
      return showList(request, rest);
    case "search":
      return showSearch(request, rest);
    case "similar":
      return showSimilar(request, named());
    case "draft":
      return showDraft(request, named());
    case "send":
      return askToSend(request, named());
    case "work":
      // The instruction is everything after the ticket, exactly as it was typed.
      return handToAgent(request, others[0] ?? named(), unescapeSlack(text).replace(/^\s*\S+\s*\S*\s*/, ""));
    case "stop":
      return stopAgent(request, named());
    case "pr":
      return previewPullRequest(request, others[0] ?? named(), wishIn(request, others.slice(1)));
    case "help":
    case "language":
      return reply.tell(help(ui, slack.identity.canPost));
    default:
      if (rest === "" && parseTicketName(first).by !== "key") return showStatus(request, first);
      return reply.tell(help(ui, slack.identity.canPost, { typed: first, suggestion: nearest(verb), rest }));
  }
}

const nearest = (typed: string): string | undefined =>
  Object.entries(likelyMeant).find(([verb, others]) => [verb, ...others].some((word) => isSlipOf(typed, word)))?.[0];

/** The same but for one letter added, dropped or changed, or two swapped. */
function isSlipOf(typed: string, word: string): boolean {
  const less = (text: string): string[] => [text, ...[...text].map((_, at) => text.slice(0, at) + text.slice(at + 1))];
  return typed.length < 12 && less(typed).some((shorter) => less(word).includes(shorter));
}
