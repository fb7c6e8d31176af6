import type { Policy } from "../../../config/policy.ts";
import type { Clock } from "../../../ticket/clock.ts";
import type { Similar } from "../../../ticket/search/match.ts";
import type { Step } from "../../../ticket/turn/step.ts";
import type { Relation, TicketHead } from "../../../ticket/types/ticket.ts";
import type { ModelState } from "../../handlers/model-work.ts";
import type { News } from "../news.ts";
import type { Queue } from "./job.ts";

export type Related = TicketHead & Pick<Relation, "type">;

export type CardOptions = Readonly<{
  canPost: boolean;
  note: string | undefined;
  step: Step;
  similar: readonly Similar[];
  related: readonly Related[];
  /** The owner who was asked cannot see the ticket. */
  ownerIsOutside: boolean;
  queue: Queue;
  policy: Pick<Policy, "submit" | "agent">;
  news: News;
  model: ModelState | undefined;
  clock: Clock;
}>;
