import * as z from "zod";
import type { Channel } from "../../ticket/types/thread.ts";
import { nameIn, optional, optionalText, profile } from "../messages/slack-message.ts";
import { badSource, isObject } from "./json.ts";

type ListedChannel = Readonly<{ id: string; team: string | undefined; info: Channel }>;

/** What one list of users or of channels says. */
export type List = Readonly<{
  names: readonly (readonly [id: string, name: string])[];
  channels: readonly ListedChannel[];
  /** The workspace of each channel and each member. */
  teams: readonly (string | undefined)[];
}>;

const flag = optional(z.boolean());
const idForm = /^[\w-]{1,40}$/;
const id = z.string().regex(idForm);
const user = profile.extend({ id, team_id: optional(id), profile: optional(profile), is_stranger: flag });
const channel = z.object({
  id,
  name: optionalText,
  is_private: flag,
  is_ext_shared: flag,
  is_archived: flag,
  context_team_id: optional(id),
});

export const listFile = /^(?:users|org_users|channels|groups|mpims|dms)\.json$/;

/** Reads one list, by the name of its file in lower case. */
export function readList(name: string, json: unknown, source: string): List {
  const hasId = (entry: unknown): boolean => isObject(entry) && typeof entry.id === "string" && idForm.test(entry.id);
  // A plain test comes first, because the schema would describe the fault of every entry.
  if (!Array.isArray(json) || !json.every(hasId))
    return badSource(source, 'it should be a list of entries, each with an "id"');

  if (name.endsWith("users.json")) {
    const people = z.array(user).parse(json);
    return {
      names: people.map((each) => [each.id, nameIn(each.profile) ?? nameIn(each) ?? each.id]),
      channels: [],
      teams: people.map((each) => (each.is_stranger ? undefined : each.team_id)),
    };
  }
  const channels = z
    .array(channel)
    .parse(json)
    .map((each) => ({
      id: each.id,
      team: each.context_team_id,
      info: {
        name: each.name ?? null,
        private: each.is_private ?? name !== "channels.json",
        external: each.is_ext_shared ?? null,
        archived: each.is_archived ?? false,
      },
    }));
  return {
    names: channels.map(({ id, info }) => [id, info.name ?? id]),
    channels,
    teams: channels.map(({ team }) => team),
  };
}

/** An export does not name its workspace, so we take the one that most of its channels and users belong to. */
export function teamOf(lists: readonly List[]): string | undefined {
  const counts = new Map<string, number>();
  for (const team of lists.flatMap(({ teams }) => teams))
    if (team !== undefined) counts.set(team, (counts.get(team) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}
