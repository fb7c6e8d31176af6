import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const caseFileName = "case.md";

/** The files that a shift needs. They lie in the data folder, so that no ticket content can reach a repository (P6). */
export class Handoffs {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, "handoffs");
  }

  /** Returns the file's path. */
  put(ticket: string, name: string, text: string, mode = 0o600): string {
    const path = join(this.#folder, ticket, name);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, text, { mode });
    return path;
  }

  read(ticket: string, name: string): string | undefined {
    const path = join(this.#folder, ticket, name);
    return existsSync(path) ? readFileSync(path, "utf8") : undefined;
  }

  remove(ticket: string): void {
    rmSync(join(this.#folder, ticket), { recursive: true, force: true });
  }

  /** A shift that is running, or that crashed, has left a copy of its ticket's text here. */
  removeCaseFiles(): void {
    for (const ticket of existsSync(this.#folder) ? readdirSync(this.#folder) : [])
      rmSync(join(this.#folder, ticket, caseFileName), { force: true });
  }
}
