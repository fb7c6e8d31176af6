import { fail } from "../errors.ts";

/** The door decides who the actor is; no argument can. */
export type Actor = Readonly<{
  role: "operator" | "owner" | "agent" | "stranger" | "system";
  door: "slack" | "cli";
  id: string;
}>;

export const actorName = ({ role, id }: Actor): string => `${role}:${id}`;

export const isPerson = (name: string): boolean => /^(?:operator|owner):/.test(name);

const operator = ({ role }: Actor): boolean => role === "operator";
const operatorOrAgent = (actor: Actor): boolean => operator(actor) || actor.role === "agent";
const operatorInSlack = (actor: Actor): boolean => operator(actor) && actor.door === "slack";

const table = {
  "ticket.read": operatorOrAgent,
  "ticket.write": operatorOrAgent,
  "thread.import": operatorOrAgent,
  "thread.read": operator,
  "repo.work": operatorOrAgent,
  "evidence.vouch": operator,
  "ticket.close": operator,
  "ticket.erase": operator,
  "decision.answer": ({ role, door }) => role === "owner" && door === "slack",
  "slack.post": operatorInSlack,
} satisfies Record<string, (actor: Actor) => boolean>;

export type Action = keyof typeof table;

export function authorise(actor: Actor, action: Action): void {
  if (!table[action](actor)) fail({ code: "not_permitted", actor, action });
}

export const isForPeople = (action: Action): boolean => table[action] !== operatorOrAgent;

/** An empty list leaves channels unrestricted. Only ids count: anyone can give a channel an allowed name. */
export function authoriseChannel(allowed: readonly string[], channel: string): void {
  if (allowed.length > 0 && !allowed.includes(channel)) fail({ code: "channel_not_allowed", channel });
}
