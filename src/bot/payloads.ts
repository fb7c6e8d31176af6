import * as z from "zod";
import type { Asker } from "../slack-api/private-routes.ts";
import type { Place } from "../slack-api/replier.ts";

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

const asker = (user: string, body: { trigger_id?: string; response_url?: string }, onEphemeral = false): Asker => ({
  user,
  triggerId: body.trigger_id,
  responseUrl: body.response_url,
  onEphemeral,
});

export type Clicked = Readonly<{ channel: string; ts: string; direct: boolean }>;

export const shortcutPayload = z
  .object({
    ...routes,
    user: withId,
    channel: withId.extend({ name: text }),
    message: z.object({ ts: z.string(), thread_ts: text }),
  })
  .transform((body): Incoming<Clicked> => {
    const { ts, thread_ts: rootTs = ts } = body.message;
    const channel = body.channel.id;
    return {
      asker: asker(body.user.id, body),
      // Someone who clicked a reply has the thread open. On a root, an ephemeral in the thread could go unseen.
      place: { channel, threadTs: rootTs === ts ? undefined : rootTs },
      input: { channel, ts: rootTs, direct: /^(?:directmessage$|mpdm-)/.test(body.channel.name ?? "") },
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

export const buttonPayload = z
  .object({
    ...routes,
    user: withId,
    channel: withId.optional(),
    container: z.object({ is_ephemeral: z.boolean().optional(), thread_ts: text }).optional(),
    actions: z.tuple([z.object({ value: z.string().default("") })], z.unknown()),
  })
  .transform(
    (body): Incoming<string> => ({
      asker: asker(body.user.id, body, body.container?.is_ephemeral),
      place: body.channel && { channel: body.channel.id, threadTs: body.container?.thread_ts },
      input: body.actions[0].value,
    }),
  );

/** `typed` is undefined where the view reports no text field at all, and empty where the field was cleared. */
export type Submitted = Readonly<{ metadata: string; typed: string | undefined }>;

const values = z.record(z.string(), z.record(z.string(), z.object({ value: z.string().nullish() })));

export const viewPayload = (field: string): z.ZodType<Incoming<Submitted>> =>
  z
    .object({
      user: withId,
      view: z.object({ private_metadata: z.string().default(""), state: z.object({ values }).optional() }),
    })
    .transform(({ user, view }) => {
      const input = view.state?.values[field]?.[field];
      const typed = input === undefined ? undefined : (input.value ?? "");
      return { asker: asker(user.id, {}), place: undefined, input: { metadata: view.private_metadata, typed } };
    });
