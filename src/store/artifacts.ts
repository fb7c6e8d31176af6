import { createHash, randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

/** Raw output and logs, already redacted, in files named by the hash of their content. */
export class Artifacts {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, "artifacts");
  }

  /** On disk, whole, before the row that names it is written (P7). */
  put(text: string): string {
    const hash = createHash("sha256").update(text).digest("hex");
    if (existsSync(this.path(hash))) return hash;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const partial = this.path(`${randomUUID()}.partial`);
    writeFileSync(partial, text, { mode: 0o600, flush: true });
    renameSync(partial, this.path(hash));
    const folder = openSync(this.#folder, "r");
    fsyncSync(folder);
    closeSync(folder);
    return hash;
  }

  read(hash: string): string | undefined {
    return existsSync(this.path(hash)) ? readFileSync(this.path(hash), "utf8") : undefined;
  }

  path(hash: string): string {
    return join(this.#folder, hash);
  }
}
