import type { Unbacked } from "../../errors.ts";
import type { EvidenceKind, Outcome } from "../../ticket/types/ledger.ts";
import type { Source } from "../../ticket/types/sources.ts";
import type { WorkContext } from "./work-context.ts";

type About = Readonly<{ ticket: string }>;
type Timed = About & Readonly<{ timeout: number }>;

type Starting = Timed & Readonly<{ repo?: string | undefined; from?: string | undefined }>;
type Running = Timed &
  Readonly<{ command: readonly string[]; repo?: string | undefined; kind: EvidenceKind; oldCode: boolean }>;
type Verifying = Timed &
  Readonly<{
    outcome: Outcome;
    before?: string | undefined;
    after?: string | undefined;
    untested: readonly string[];
    cause?: string | undefined;
    evidence: readonly string[];
    explain?: string | undefined;
    remedy?: string | undefined;
    forReview: boolean;
  }>;

/** `source` is `[REPO:]PATH`, `[REPO:]COMMIT` or a ticket's id. `isStored` marks a quotation that was checked before. */
export type Citation = Readonly<{ source: string; quote: string; isStored?: boolean | undefined }>;

/** What can be asked of a workspace, and what it answers. Both can be written as JSON. */
export type Tasks = {
  // These three run commands, and record what they observe.
  start: [Starting, Readonly<{ worktree: string; branch: string; said: string }>];
  run: [Running, Readonly<{ evidence: string; notes: readonly string[] }>];
  /** Makes the runs that the verification lacks. */
  verify: [Verifying, null];

  /** Looks each up in the files and the commits of the ticket's repositories. */
  findQuotations: [About & Readonly<{ citations: readonly Citation[] }>, readonly (Source | Unbacked)[]];
  /** Those of the words that the repositories' public docs hold. */
  findPublicWords: [About & Readonly<{ words: readonly string[] }>, readonly string[]];
  findCommit: [About & Readonly<{ name: string }>, Readonly<{ repo: string; sha: string; subject: string }> | null];
  /** `isOurPage` says that it is a page of one of the repositories. */
  readFile: [Readonly<{ name: string }>, Readonly<{ text: string; isOurPage: boolean }>];
  /** For `export`. `target` is the repository on GitHub, and `uncommitted` is about the worktree of `repo`. */
  describeChange: [
    About & Readonly<{ repo: string | undefined }>,
    Readonly<{
      repo: string | null;
      target: string | null;
      files: readonly string[];
      subjects: readonly string[];
      uncommitted: boolean;
    }>,
  ];
  /** Puts an image where the ticket's agent can read it, and gives its path. `content` is in base64. */
  handOutImage: [About & Readonly<{ name: string; content: string }>, string];
};

export type Input<Task extends keyof Tasks> = Tasks[Task][0];
export type Output<Task extends keyof Tasks> = Promise<Tasks[Task][1]>;

/**
 * The one way from an operation to repositories, worktrees and the caller's files. On one machine they are right here
 * (`workspace/local.ts`). For an agent on a worker, the hub leaves each task to that worker (`hub/workspace.ts`).
 */
export type Workspace = <Task extends keyof Tasks>(
  context: WorkContext,
  task: Task,
  input: Input<Task>,
) => Output<Task>;
