import type { Clock } from "../../ticket/clock.ts";
import type { ByRepo, Relation } from "../../ticket/ledger.ts";
import type { SimilarTickets } from "../../ticket/search/match.ts";
import type { Image } from "../../ticket/thread/attachments.ts";
import type { Place } from "../../ticket/turn/tray.ts";
import type { ReadFile } from "./entries.ts";

/** What case.md needs besides the ticket. */
export type Surroundings = Readonly<{
  clock: Clock;
  /** Where the ticket stands today. */
  place: Place;
  /** What the workspace calls `/ticket`. */
  slash: string;
  readFile: ReadFile;
  /** The images that can be looked at. */
  images: readonly Image[];
  /** The paths of the allowed repositories. */
  repositories: readonly string[];
  /** The changed files of each worktree, or null where it is gone or broken. */
  changed: ByRepo<readonly string[] | null>;
  /** These two hold only the tickets that the reader may see. */
  similar: SimilarTickets;
  related: readonly Relation[];
}>;
