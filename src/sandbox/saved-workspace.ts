// What of a workspace outlasts a restart. As in Slack after a reload, private answers and open dialogs do not.

import { readFileSync, renameSync, writeFileSync } from "node:fs";
import * as z from "zod";
import { conclusion, review } from "./github/stand-in.ts";
import type { Workspace } from "./workspace.ts";

const saved = z.object({
  /** Stored tickets link to their threads by the sandbox's address, so it starts on the same port again. */
  port: z.number(),
  guests: z.array(z.object({ id: z.string(), name: z.string(), role: z.literal("guest") })),
  channels: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      kind: z.enum(["public", "private", "im"]),
      external: z.boolean(),
      archived: z.boolean(),
      members: z.array(z.string()),
      messages: z.array(z.looseObject({ ts: z.string() })),
    }),
  ),
  publicEffects: z.array(
    z.object({
      via: z.string(),
      channel: z.string(),
      threadTs: z.string().optional(),
      text: z.string(),
      pings: z.boolean(),
    }),
  ),
  pullRequests: z
    .array(
      z.object({
        number: z.number(),
        title: z.string(),
        body: z.string(),
        head: z.string(),
        base: z.string(),
        sha: z.string(),
        diff: z.string(),
        merged: z.boolean(),
        closed: z.boolean().default(false),
        reviews: z.array(review).default([]),
        checks: z.array(z.object({ sha: z.string(), conclusion })).default([]),
      }),
    )
    .default([]),
});
export type Saved = z.infer<typeof saved>;

/** Throws if the file is not one that `keepSaved` wrote. */
export const readSaved = (file: string): Saved => saved.parse(JSON.parse(readFileSync(file, "utf8")));

export function restore(workspace: Workspace, { guests, channels, publicEffects, pullRequests }: Saved): void {
  for (const guest of guests) workspace.users.set(guest.id, guest);
  for (const { messages, ...channel } of channels) {
    workspace.addChannel(channel.name, channel);
    for (const message of messages) workspace.post(channel.id, message);
  }
  for (const effect of publicEffects) workspace.publicEffects.push({ ...effect, threadTs: effect.threadTs });
  workspace.pullRequests.push(...pullRequests);
}

/** Writes the file now and with each change, before the app hears of it, so that no ticket is ahead of its thread. */
export function keepSaved(workspace: Workspace, file: string, port: number): void {
  let written: string | undefined;
  const save = (): void => {
    const text = JSON.stringify({
      port,
      guests: [...workspace.users.values()].filter(({ role }) => role === "guest"),
      channels: [...workspace.channels.values()].map((each) => ({ ...each, messages: workspace.messages(each.id) })),
      publicEffects: workspace.publicEffects,
      pullRequests: workspace.pullRequests,
    });
    if (text === written) return;
    writeFileSync(`${file}.new`, text, { mode: 0o600 });
    renameSync(`${file}.new`, file);
    written = text;
  };
  workspace.on("change", save);
  save();
}
