import type { Clock } from "../../ticket/clock.ts";
import type { SimilarTickets } from "../../ticket/search/match.ts";
import type { Image } from "../../ticket/thread/attachments.ts";
import type { Step } from "../../ticket/turn/step.ts";
import type { Relation } from "../../ticket/types/ticket.ts";
import type { ReadFile } from "./entries.ts";

/** What case.md needs besides the ticket. */
export type Surroundings = Readonly<{
  clock: Clock;
  /** Where the ticket stands today, and what it needs. */
  step: Step;
  /** What the workspace calls `/ticket`. */
  slash: string;
  readFile: ReadFile;
  /** The images that can be looked at. */
  images: readonly Image[];
  /** The paths of the allowed repositories. */
  repositories: readonly string[];
  /** The reader is taking a first look, and can only draft the reply. */
  isReadOnly?: boolean;
  /** The paths of the worktrees that are gone or broken. */
  gone: readonly string[];
  /** These two hold only the tickets that the reader may see. */
  similar: SimilarTickets;
  related: readonly Relation[];
}>;
