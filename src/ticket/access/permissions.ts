import { fail } from "../../errors.ts";
import type { Action } from "../../refusal-codes.ts";
import type { Actor } from "../types/actor.ts";
import { type Status, statuses } from "../types/status.ts";

export const actorName = ({ role, id }: Actor): string => `${role}:${id}`;

/** The actor of whatever a model's answer changes. */
export const modelActor = { role: "system", id: "model" } as const;

export const isModel = (name: string): boolean => name === `${modelActor.role}:${modelActor.id}`;

export const isPerson = (name: string): boolean => /^(?:operator|owner):/.test(name);

/**
 * One agent can come through several doors and shifts, so all agents count as one. A verifier is another. The person
 * at the terminal is the same as the `localOperator` in Slack.
 */
export function isSameActor(a: string, b: string, localOperator?: string): boolean {
  const who = (name: string): string =>
    name.startsWith("agent:") ? "agent" : name === "operator:local" ? `operator:${localOperator ?? "local"}` : name;
  return who(a) === who(b);
}

export type Grant = Readonly<{
  to: readonly Actor["role"][];
  /** Where it is absent, any door. */
  through?: Actor["door"];
  during: readonly Status[];
  /** It can reach any ticket, so it is closed to an agent that `work` started for one. */
  anyTicket?: true;
}>;

const always = statuses;
const open = statuses.filter((status) => status !== "closed");
const workers = ["operator", "agent"] as const;
const nobody: Grant = { to: [], during: [] };

/** Who may do what, and when. Every door asks here, and `threadcase policy` prints it. */
export const grants = {
  "ticket.read": { to: [...workers, "verifier", "reader"], during: always },
  "ticket.write": { to: workers, during: always },
  "reply.write": { to: [...workers, "reader"], during: always },
  "ticket.review": { to: [...workers, "verifier"], during: always },
  "thread.import": { to: workers, during: always, anyTicket: true },
  "thread.read": { to: ["operator", "system"], during: always },
  "repo.work": { to: workers, during: open },
  "repo.run": { to: [...workers, "verifier"], during: open },
  "repo.push": nobody,
  "code.reproduce": { to: workers, during: open },
  "code.edit": { to: workers, during: ["implementing", "verifying", "draft_ready"] },
  "agent.start": { to: workers, through: "cli", during: always, anyTicket: true },
  "agent.queue": { to: ["operator"], during: open },
  "tracker.prepare": { to: workers, during: always },
  "tracker.read": { to: ["operator", "system"], during: always },
  "tracker.submit": { to: ["operator"], during: always },
  "tracker.write": nobody,
  "approval.request": { to: workers, during: open },
  "production.change": nobody,
  "decision.answer": { to: ["owner"], through: "slack", during: always },
  "evidence.vouch": { to: ["operator"], during: always },
  "ticket.close": { to: ["operator"], during: always },
  "text.redact": { to: workers, during: always, anyTicket: true },
  "ticket.erase": { to: ["operator"], during: always },
  "data.keep": { to: [...workers, "system"], during: always, anyTicket: true },
  "data.replace": { to: ["operator"], through: "cli", during: always },
  "policy.change": { to: ["operator"], through: "cli", during: always },
  "worker.admit": { to: ["operator"], through: "cli", during: always },
  "slack.post": { to: ["operator"], through: "slack", during: always },
} as const satisfies Record<Action, Grant>;

export type { Action };

export const grantFor = (action: Action): Grant => grants[action];

export function isGranted({ role, door }: Actor, action: Action): boolean {
  const { to, through = door } = grantFor(action);
  return to.includes(role) && through === door;
}

export const isTimeFor = (action: Action, status: Status): boolean => grantFor(action).during.includes(status);

export const isForPeople = (action: Action): boolean => !grantFor(action).to.includes("agent");

/** The ticket that an action concerns. `holder` is the shift that has it now. */
export type Target = Readonly<{ id: string; status: Status; holder(): string | undefined }>;

export function authorise(actor: Actor, action: Action, target?: Target): void {
  if (!isGranted(actor, action)) fail({ code: "not_permitted", actor, action });
  if (actor.ticket !== undefined && grantFor(action).anyTicket) fail({ code: "outside_shift" });
  if (target === undefined || action === "ticket.read") return;
  const { id: ticket, status } = target;
  if (!isTimeFor(action, status))
    fail({
      code: "gate_unmet",
      ticket,
      gaps: [{ code: status === "closed" ? "reopen_first" : "leading_hypothesis", about: "" }],
    });
  // One agent holds a ticket at a time. People are never locked out.
  if (!["agent", "verifier", "reader"].includes(actor.role)) return;
  const holder = target.holder();
  if (actor.ticket === undefined) {
    if (holder !== undefined) fail({ code: "ticket_held", ticket });
  } else if (actor.ticket !== ticket || actor.id !== holder) fail({ code: "outside_shift" });
}

/** An empty list leaves channels unrestricted. Only ids count: anyone can give a channel an allowed name. */
export function authoriseChannel(allowed: readonly string[], channel: string): void {
  if (allowed.length > 0 && !allowed.includes(channel)) fail({ code: "channel_not_allowed", channel });
}
