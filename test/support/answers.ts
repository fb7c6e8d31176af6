import { writeFiles } from "./cli.ts";
import { git, oneTicket, repository } from "./operations.ts";

export const keepJobs = "`keep_jobs` is how many finished job folders to keep.";

export const product = {
  "threadcase.yml": 'docs: { docs/: "https://example.com/docs/" }\n',
  "docs/sync/settings.md": [
    "# Settings",
    "",
    "## Jobs",
    "",
    `${keepJobs} It is unset by default,`,
    "so none are removed. At most 300 can be kept.",
    "",
    "Run `syncd jobs clean --older-than 7d` to remove them by hand, or press Tidy Up.",
    "Copy-on-write is not supported on network drives.",
    "",
  ].join("\n"),
  "notes/internal.md": "Set SYNC_TRACE=1 for a full log.\n",
  "src/jobs/clean.ts": "export function clean(keepJobs) {\n  if (keepJobs === undefined) return;\n}\n",
};

export const question = "Is there a setting that cleans up old job folders? We run 2.4.1 and need only 20.";

export const cited = { source: ["docs/sync/settings.md"], quote: [keepJobs] };
export const reply = { text: "Yes: set `keep_jobs` to 20 [1]. That should be plenty.", ...cited };

export function commit(repo, files, subject, ...tags) {
  writeFiles(repo, files);
  git(repo, "add", "--all");
  git(repo, "commit", "--quiet", "--allow-empty", "-m", subject);
  for (const tag of tags) git(repo, "tag", tag);
  return git(repo, "rev-parse", "HEAD").trim();
}

/** T-1 asks the question, and the policy allows the product's repository. */
export async function asked({ messages = [question], files = {}, repos = [], ...options } = {}) {
  const repo = repository({ ...product, ...files }, "sync");
  const d = await oneTicket({ repos: [repo, ...repos], messages, ...options });
  /** What a refusal names, as "code about". */
  async function faults(input, as = d.agent) {
    const { refused, faults = [] } = await as("answer", { ...cited, ...input });
    return refused === "unbacked" || refused === undefined
      ? faults.map(({ code, about }) => `${code} ${about}`)
      : refused;
  }
  return { ...d, repo, faults };
}
