import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../app.ts";
import { problemIn } from "../errors.ts";
import { loggable } from "../log.ts";
import type { Context } from "../operations/core/context.ts";
import { english, type Ui } from "../render/slack/en.ts";
import { indonesian } from "../render/slack/id.ts";
import type { Connection } from "../slack-api/connection.ts";
import type { SlackReader } from "../slack-api/reader.ts";
import type { ShownMenus } from "../slack-api/replies/menus.ts";
import type { PrivateMessage } from "../slack-api/replies/message.ts";
import { Replier } from "../slack-api/replies/replier.ts";
import { actorName } from "../ticket/access/permissions.ts";
import type { Actor } from "../ticket/types/actor.ts";
import type { Language } from "../ticket/types/ticket.ts";
import type { Gap } from "../ticket/workflow/gaps.ts";
import { channelAccess, isHiddenFrom } from "./channel-access.ts";
import type { ModelWork } from "./handlers/model-work.ts";
import { type Dialog, type Dialogs, subjectIn } from "./memory/dialogs.ts";
import type { LiveCards } from "./memory/live-cards.ts";
import type { Incoming, Submitted } from "./payloads.ts";
import { modal, notice } from "./views/blocks.ts";

export type Services = Readonly<{
  app: App;
  connection: Connection;
  slack: SlackReader;
  menus: ShownMenus;
  dialogs: Dialogs;
  cards: LiveCards;
  modelWork: ModelWork;
  /** Aborts when the bot is told to stop. */
  stopping: AbortSignal;
}>;

/** One thing that one person did in Slack. */
export type Request = Services & Readonly<{ context: Context; reply: Replier; ui: Ui; inChannel: string | undefined }>;

export const system: Actor = { role: "system", door: "slack", id: "threadcase" };

export const uiIn = (language: Language, { settings }: App): Ui =>
  ({ en: english, id: indonesian })[language](settings.policy.command);

/** Needs no network, so it can come before an ack. For a submit, `openedIn` is the channel where its dialog opened. */
export function requestFor(
  services: Services,
  trigger: string,
  { asker, place }: Incoming<unknown>,
  openedIn?: string,
): Request {
  const { app, connection, slack, menus } = services;
  const { operators, language: workspaceLanguage } = app.settings.policy;
  // Installing the app or owning its token makes nobody an operator. Only the policy does.
  const actor: Actor = {
    role: operators.includes(asker.user) ? "operator" : "stranger",
    door: "slack",
    id: asker.user,
  };
  const language =
    app.store.userState.languageOf(asker.user) ??
    workspaceLanguage ??
    (/^i[dn]\b/.test(slack.users.knownLocale(asker.user) ?? "") ? "id" : "en");
  const [reply, ui] = [new Replier(connection, asker, place, menus), uiIn(language, app)];
  const presence =
    openedIn === undefined
      ? place && { channel: place.channel }
      : { channel: openedIn, stillThere: () => reply.reaches(openedIn, notice(ui.working)) };
  return {
    ...services,
    context: app.context(actor, `slack:${trigger}`, {
      // The click of a verified user is itself the confirmation.
      confirm: async () => true,
      ...channelAccess(slack, asker.user, presence),
      isHiddenFrom: (user, channel) => isHiddenFrom(slack, user, channel),
    }),
    reply,
    ui,
    inChannel: presence?.channel,
  };
}

/** Looks people's locales up the first time, but never for long: a click allows a dialog for only three seconds. */
export async function learnLocales({ slack }: Services, users: readonly string[]): Promise<void> {
  const unknown = users.filter((user) => slack.users.knownLocale(user) === undefined);
  if (unknown.length > 0) await Promise.race([slack.users.names(unknown), sleep(500, undefined, { ref: false })]);
}

/** The dialog that a submit or a close comes from. */
export const dialogOf = ({ dialogs, context }: Request, { metadata }: Pick<Submitted, "metadata">): Dialog =>
  dialogs.about(context.call.actor.id, subjectIn(metadata));

/** A dialog that was just closed, with what had been typed into it. */
export const asClosed = (request: Request, { metadata, values }: Submitted): Submitted => ({
  metadata,
  values: { ...values, ...dialogOf(request, { metadata }).finish() },
});

export const stillNeeds = (ui: Ui, ticket: string, gaps: readonly Gap[]): string =>
  [ui.refused(ticket), ...gaps.map((gap) => `• ${ui.gap(gap)}`)].join("\n");

/** Words a failure for the person, and logs it without its prose. */
export function explain({ connection, context, ui }: Request, error: unknown): string {
  const { runId, trigger } = context.call;
  const problem = problemIn(error);
  connection.log[problem ? "info" : "error"]({ run_id: runId, trigger, ...loggable(error) }, "request ended early");
  if (problem === undefined) return ui.unexpected(runId);
  if (problem.code === "gate_unmet") return stillNeeds(ui, problem.ticket, problem.gaps);
  return ui.problem(problem);
}

/** Shows a message where the person is looking: in their open dialog, or else as an ephemeral. */
export async function show({ reply, ui }: Request, message: PrivateMessage): Promise<void> {
  if (!(await reply.update(modal(ui, "Threadcase", message.blocks)))) await reply.replace(message);
}

/** Opens a dialog at once, to be filled when the work is done. False, and the person is told, when Slack refuses. */
export async function openDialog({ reply, ui }: Request): Promise<boolean> {
  if (reply.hasDialog || (await reply.open(modal(ui, "Threadcase", notice(ui.working).blocks)))) return true;
  await reply.tell(notice(ui.noDialog));
  return false;
}

/** However the work ends, the person hears of it. A card that they clicked stays as it is. */
export async function answering(request: Request, work: () => Promise<void>): Promise<void> {
  const { runId, trigger, actor } = request.context.call;
  request.connection.log.debug({ run_id: runId, trigger, actor: actorName(actor) }, "request began");
  try {
    await work();
  } catch (error) {
    const message = notice(explain(request, error));
    if (!(await request.reply.update(modal(request.ui, "Threadcase", message.blocks))))
      await request.reply.tell(message);
  }
}
