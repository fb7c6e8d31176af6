import type { WorkContext } from "../core/work-context.ts";
import type { Input, Output, Tasks, Workspace } from "../core/workspace.ts";

type Loaders = {
  [Task in keyof Tasks]: () => Promise<(context: WorkContext, input: Input<Task>) => Output<Task>>;
};

/** Each loads on demand, since most commands need none. */
const loaders: Loaders = {
  start: async () => (await import("./start.ts")).startWork,
  run: async () => (await import("./run.ts")).runCommand,
  verify: async () => (await import("../proof/missing-runs.ts")).runWhatIsMissing,
  findQuotations: async () => (await import("./quotations.ts")).findQuotations,
  findPublicWords: async () => (await import("./quotations.ts")).findPublicWords,
  findCommit: async () => (await import("./files.ts")).findCommit,
  readFile: async () => (await import("./files.ts")).readFile,
  handOutImage: async () => (await import("./files.ts")).handOutImage,
  describeChange: async () => (await import("./change.ts")).describeChange,
};

/** The repositories and worktrees of this machine. */
export const localWorkspace: Workspace = async (context, task, input) => (await loaders[task]())(context, input);
