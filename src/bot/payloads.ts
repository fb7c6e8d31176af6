import * as z from "zod";
import { type SlackMessage, slackMessage } from "../intake/messages/slack-message.ts";
import type { Asker } from "../slack-api/private-routes.ts";
import type { Place } from "../slack-api/replies/replier.ts";

/** Who asked and where, with what they asked for. */
export type Incoming<Input> = Readonly<{ asker: Asker; place: Place | undefined; input: Input }>;

const text = z.string().min(1).optional().catch(undefined);
const withId = z.object({ id: z.string() });
const routes = {
  trigger_id: text,
  response_url: z
    .url({ protocol: /^https?$/ })
    .optional()
    .catch(undefined),
};

const asker = (user: string, body: { trigger_id?: string; response_url?: string }, on: Partial<Asker> = {}): Asker => ({
  user,
  triggerId: body.trigger_id,
  responseUrl: body.response_url,
  onEphemeral: false,
  viewId: undefined,
  ...on,
});

export type Clicked = Readonly<{ channel: string; rootTs: string; message: SlackMessage; direct: boolean }>;

export const shortcutPayload = z
  .object({
    ...routes,
    user: withId,
    channel: withId.extend({ name: text }),
    message: slackMessage,
  })
  .transform((body): Incoming<Clicked> => {
    const { ts, thread_ts: rootTs = ts } = body.message;
    const channel = body.channel.id;
    // A thread's first message, and a reply that was also sent to the channel, show in both places.
    const inChannelToo = rootTs === ts || body.message.subtype === "thread_broadcast";
    return {
      asker: asker(body.user.id, body),
      place: inChannelToo ? { channel, orThreadTs: body.message.thread_ts } : { channel, threadTs: rootTs },
      input: {
        channel,
        rootTs,
        message: body.message,
        direct: /^(?:directmessage$|mpdm-)/.test(body.channel.name ?? ""),
      },
    };
  });

export const commandPayload = z
  .object({ ...routes, user_id: z.string(), channel_id: z.string(), text: z.string().default("") })
  .transform(
    (body): Incoming<string> => ({
      asker: asker(body.user_id, body),
      place: { channel: body.channel_id },
      input: body.text,
    }),
  );

const picked = z.object({ value: z.string() }).transform(({ value }) => value);
const choice = z
  .object({
    value: z.string().nullish(),
    selected_option: picked.nullish(),
    selected_options: z.array(picked).nullish(),
    selected_user: z.string().nullish(),
  })
  .transform(
    (each) => each.selected_option ?? each.selected_options?.join(" ") ?? each.selected_user ?? each.value ?? "",
  );

/** A control's value is its verb, then its ticket, then whatever else the verb needs. */
export type Pressed = Readonly<{
  words: readonly string[];
  onHome: boolean;
  /** The id of the control's block, if the control is a menu. */
  menuBlock: string | undefined;
}>;

const control = z.looseObject({ type: text, block_id: text });

export const controlPayload = z
  .object({
    ...routes,
    user: withId,
    channel: withId.optional(),
    container: z.object({ is_ephemeral: z.boolean().optional(), thread_ts: text }).optional(),
    view: withId.extend({ type: z.string() }).optional(),
    actions: z.tuple([control], z.unknown()),
  })
  .transform(
    ({ view, container, channel, actions: [pressed], ...body }): Incoming<Pressed> => ({
      asker: asker(body.user.id, body, {
        onEphemeral: container?.is_ephemeral ?? false,
        viewId: view?.type === "modal" ? view.id : undefined,
      }),
      place: channel && { channel: channel.id, threadTs: container?.thread_ts },
      input: {
        words: choice.parse(pressed).split(" "),
        onHome: view?.type === "home",
        menuBlock: pressed.type === "static_select" ? pressed.block_id : undefined,
      },
    }),
  );

/** `values` has each input by its block's id. One that was left blank is empty. */
export type Submitted = Readonly<{ metadata: string; values: Readonly<Record<string, string>> }>;

export const viewPayload = z
  .object({
    user: withId,
    view: z.object({
      id: text,
      private_metadata: z.string().default(""),
      state: z.object({ values: z.record(z.string(), z.record(z.string(), choice)) }).optional(),
    }),
  })
  .transform(({ user, view }): Incoming<Submitted> => {
    const values = Object.entries(view.state?.values ?? {}).map(([block, inputs]) => [
      block,
      Object.values(inputs).join(""),
    ]);
    return {
      asker: asker(user.id, {}, { viewId: view.id }),
      place: undefined,
      input: { metadata: view.private_metadata, values: Object.fromEntries(values) },
    };
  });

/** One change to a text box. `time` is Slack's, in seconds. */
export const typingPayload = z
  .object({
    user: withId,
    view: z.object({ private_metadata: z.string().default("") }),
    actions: z.tuple(
      [z.object({ block_id: z.string(), value: z.string().nullish(), action_ts: z.coerce.number().catch(0) })],
      z.unknown(),
    ),
  })
  .transform(({ user, view, actions: [{ block_id, value, action_ts }] }) => ({
    user: user.id,
    metadata: view.private_metadata,
    values: { [block_id]: value ?? "" },
    time: action_ts,
  }));

export const homePayload = z
  .object({ event: z.object({ user: z.string(), tab: text }) })
  .transform(
    ({ event }): Incoming<boolean> => ({ asker: asker(event.user, {}), place: undefined, input: event.tab === "home" }),
  );

const inThread = z.object({ ts: z.string(), thread_ts: text });

/** The thread that a message event concerns. An edit or a deletion names its message one level down. */
export const messageEventPayload = z
  .object({
    event: inThread.partial().extend({
      channel: z.string(),
      message: inThread.optional().catch(undefined),
      previous_message: inThread.optional().catch(undefined),
      deleted_ts: text,
    }),
  })
  .transform(({ event }) => {
    const { channel, message, previous_message: previous, thread_ts, deleted_ts, ts = "" } = event;
    return { channel, ts: message?.thread_ts ?? previous?.thread_ts ?? thread_ts ?? message?.ts ?? deleted_ts ?? ts };
  });
