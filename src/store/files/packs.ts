import { randomUUID } from "node:crypto";
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { renameDurably } from "../database/sqlite.ts";

const packsIn = (home: string): string => join(home, "packs");

/** The commits that workers have sent, each as a git pack with all that its repository's origin lacks. */
export class Packs {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = packsIn(home);
  }

  /** Writes the file durably. Call it before saving the row that refers to it. */
  async put(ticket: string, commit: string, pack: Uint8Array): Promise<void> {
    await mkdir(join(this.#folder, ticket), { recursive: true, mode: 0o700 });
    const partial = join(this.#folder, ticket, `${randomUUID()}.partial`);
    await writeFile(partial, pack, { mode: 0o600, flush: true });
    renameDurably(partial, join(this.#folder, ticket, commit));
  }

  has(ticket: string, commit: string): boolean {
    return existsSync(join(this.#folder, ticket, commit));
  }

  async read(ticket: string, commit: string): Promise<Uint8Array | undefined> {
    return this.has(ticket, commit) ? readFile(join(this.#folder, ticket, commit)) : undefined;
  }

  /** The tickets that have any. */
  tickets(): string[] {
    return existsSync(this.#folder) ? readdirSync(this.#folder) : [];
  }

  /** Removes one of the ticket's packs, or all of them if no commit is given. */
  remove(ticket: string, commit = ""): void {
    rmSync(join(this.#folder, ticket, commit), { recursive: true, force: true });
  }
}

/** For a backup, and its restore. A pack is named by its commit, so one that is there already is the same. */
export function copyPacks(from: string, to: string): void {
  const filter = (path: string): boolean => !path.endsWith(".partial");
  if (existsSync(packsIn(from))) cpSync(packsIn(from), packsIn(to), { recursive: true, filter });
}
