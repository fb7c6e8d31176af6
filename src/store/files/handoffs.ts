import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/** What the agent may read. The rest of the data folder is closed to it. */
export const givenFolder = "given";
export const caseFileName = `${givenFolder}/case.md`;
export const imagesFolder = `${givenFolder}/images`;

export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

function made(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return realpathSync(folder);
}

/** Files for an agent's shift. They are kept in the data folder, so that no ticket content ends up in a repository. */
export class Handoffs {
  readonly #folder: string;
  readonly #kept: string;

  constructor(home: string) {
    this.#folder = join(home, "handoffs");
    this.#kept = join(home, "agents");
  }

  /** Makes a folder that lasts for the shift, and returns its path. */
  folder(ticket: string, name: string): string {
    return made(join(this.#folder, ticket, name));
  }

  /** The tickets that have files of a shift. */
  tickets(): string[] {
    return namesIn(this.#folder);
  }

  /** Where an agent of the user's own may keep notes on the ticket from one shift to the next. */
  keptFolder(ticket: string): string {
    return made(join(this.#kept, ticket));
  }

  /** The tickets that have such a folder. */
  withKept(): string[] {
    return namesIn(this.#kept);
  }

  removeKept(ticket: string): void {
    rmSync(join(this.#kept, ticket), { recursive: true, force: true });
  }

  /** Returns the file's path. It is written and then renamed, so that a kill never leaves half of it. */
  put(ticket: string, name: string, content: string | Uint8Array, mode = 0o600): string {
    const path = join(this.#folder, ticket, name);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(`${path}.new`, content, { mode });
    renameSync(`${path}.new`, path);
    return path;
  }

  read(ticket: string, name: string): string | undefined {
    const path = join(this.#folder, ticket, name);
    return existsSync(path) ? readFileSync(path, "utf8") : undefined;
  }

  /**
   * After a `redact` or an `erase`: removes these tickets' case files, images and notes, and any other case file that
   * names one of them and so may quote it.
   */
  removeCopiesOf(tickets: readonly string[]): void {
    const onShift = this.tickets();
    for (const each of onShift) {
      const named = new Set([each, ...(this.read(each, caseFileName)?.match(/\bT-\d+/g) ?? [])]);
      if (tickets.some((ticket) => named.has(ticket))) this.remove(each, caseFileName);
    }
    for (const ticket of tickets) {
      this.remove(ticket, imagesFolder);
      if (onShift.includes(ticket)) this.#emptyKept(ticket);
      else this.removeKept(ticket);
    }
  }

  /** The wall shows a working agent this very folder, so a new one would not reach it. A link is never followed. */
  #emptyKept(ticket: string): void {
    const folder = join(this.#kept, ticket);
    if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true, force: true });
  }

  /** Removes the named file, or all of the ticket's files if no name is given. */
  remove(ticket: string, name = ""): void {
    rmSync(join(this.#folder, ticket, name), { recursive: true, force: true });
  }
}
