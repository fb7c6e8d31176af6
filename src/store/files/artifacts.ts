import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { imageFormatIn, imageFormatOf } from "../../ticket/thread/attachments.ts";
import { renameDurably } from "../database/sqlite.ts";

/** An image's name ends in its format, by which viewers and agents know what it is. */
function nameOf(content: string | Uint8Array): string {
  const hash = createHash("sha256").update(content).digest("hex");
  return typeof content === "string" ? hash : `${hash}.${imageFormatOf(content)}`;
}

/** Raw output and logs, already redacted, and images, which cannot be. Each file is named by the hash of its content. */
export class Artifacts {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, "artifacts");
  }

  /** Writes the file durably and returns its hash. Call it before saving the row that refers to the file. */
  put(content: string | Uint8Array): string {
    const hash = nameOf(content);
    const isStored = this.has(hash) && readFileSync(this.path(hash)).equals(Buffer.from(content));
    // If the file exists, reset its age so that it is not pruned before the new row refers to it.
    if (isStored) utimesSync(this.path(hash), new Date(), new Date());
    else {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      const partial = this.path(`${randomUUID()}.partial`);
      try {
        writeFileSync(partial, content, { mode: 0o600, flush: true });
        renameDurably(partial, this.path(hash));
      } finally {
        rmSync(partial, { force: true });
      }
    }
    return hash;
  }

  has(hash: string): boolean {
    return hash !== "" && existsSync(this.path(hash));
  }

  /** The file's text. An image has none. */
  read(hash: string): string | undefined {
    return this.has(hash) && !imageFormatIn(hash) ? readFileSync(this.path(hash), "utf8") : undefined;
  }

  /** What `put` was given. */
  content(hash: string): string | Buffer | undefined {
    return this.has(hash) && imageFormatIn(hash) ? readFileSync(this.path(hash)) : this.read(hash);
  }

  olderThan(ms: number): string[] {
    const cutoff = Date.now() - ms;
    return this.names().filter((name) => (statSync(this.path(name), { throwIfNoEntry: false })?.mtimeMs ?? 0) < cutoff);
  }

  /** Returns false if any of the files could not be removed. */
  remove(names: readonly string[]): boolean {
    for (const name of names) {
      try {
        rmSync(this.path(name), { force: true });
      } catch {
        // The check below reports it.
      }
    }
    return names.every((name) => !existsSync(this.path(name)));
  }

  names(): string[] {
    return existsSync(this.#folder) ? readdirSync(this.#folder) : [];
  }

  path(hash: string): string {
    return join(this.#folder, hash);
  }
}
