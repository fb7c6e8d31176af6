import { execFile } from "node:child_process";
import { fail, systemCode } from "../errors.ts";
import { flagsToTrust } from "./git-folders.ts";

export type ChildEnvironment = Readonly<Record<string, string | undefined>>;

/** Runs git in a folder, without a shell. A failure is reported as `bad_repository`, with the end of git's message. */
export type Git = (folder: string, args: readonly string[], input?: string | Uint8Array) => Promise<string>;

/** With `latin1`, each character of the output is one byte. */
export function gitWith(environment: ChildEnvironment, timeoutMs = 0, encoding: "utf8" | "latin1" = "utf8"): Git {
  // Optional locks are off so that reading a tree never rewrites its index. The file system monitor is off too (below),
  // so that git checks the files itself and does not rely on a daemon's list of changes.
  const env = {
    ...environment,
    GIT_OPTIONAL_LOCKS: "0",
    GIT_LITERAL_PATHSPECS: "1",
    LC_ALL: "C",
    GIT_TERMINAL_PROMPT: "0",
  };
  return async (folder, args, input) => {
    const trusted =
      flagsToTrust(folder) ??
      fail({ code: "bad_repository", path: folder, reason: "it is a repository inside a worktree, and no submodule" });
    const { error, stdout, stderr } = await new Promise<{ error: Error | null; stdout: string; stderr: string }>(
      (resolve) => {
        const all = ["-C", folder, "-c", "core.fsmonitor=false", ...trusted, ...args];
        const child = execFile(
          "git",
          all,
          { env, encoding, maxBuffer: 2 ** 30, timeout: timeoutMs },
          (error, stdout, stderr) => resolve({ error, stdout, stderr }),
        );
        child.stdin?.on("error", () => undefined).end(input);
      },
    );
    if (error === null) return stdout;
    // The last line often says only that git gave up. The ones before it name the hook or the filter that failed.
    const lines = stderr
      .trim()
      .split("\n")
      .filter((line) => !line.startsWith("hint:"));
    // A remote gives its reason for a refusal before all that.
    const said = lines
      .filter((line, at) => at >= lines.length - 4 || line.startsWith("remote:"))
      .map((line) => line.trim().replace(/^remote: *(?:error: )?|^(?:fatal|error): |\.$/g, ""))
      .filter((line) => /\w/.test(line))
      .join("; ");
    return fail({
      code: "bad_repository",
      path: folder,
      reason: systemCode(error) === "ENOENT" ? "git is not installed" : said || "git failed",
    });
  };
}

export const resolveCommit = async (git: Git, folder: string, name: string): Promise<string | undefined> =>
  (
    await git(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]).catch(
      () => undefined,
    )
  )?.trim();
