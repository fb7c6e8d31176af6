import type { ChildEnvironment } from "../git.ts";

/** What the policy says about the wall, for agents and runs alike. */
export type WallRules = Readonly<{
  isolation: "required" | "off";
  /** More hosts to allow. `true` allows all, and `false` not even the registries. */
  network: boolean | readonly string[];
  readable: readonly string[];
  writable: readonly string[];
  /** Closed even where they lie inside something that is allowed. */
  hidden: readonly string[];
  /** The main checkouts that are allowed for the ticket. */
  repositories: readonly string[];
  /** Where the caches and each command's scratch folder go. */
  root: string;
  /** This machine's own proxy variables, by which the wall reaches an allowed host. */
  proxy: ChildEnvironment;
}>;

/** What one command's job needs, on top of the rules. These paths are open even inside a hidden folder. */
export type Needs = Readonly<{
  /** The ticket's worktrees. */
  own: readonly string[];
  /** A main checkout that it runs in for want of a worktree. What it writes there is thrown away. */
  borrowed?: string | undefined;
  /** A folder with a copy of each of `own`, which it sees in their place. */
  copies?: string;
  readable?: readonly string[];
  writable?: readonly string[];
  /** Kept read-only inside something that is writable. */
  frozen?: readonly string[];
  /** Reached whatever `network` says: an agent's provider and its door. */
  hosts?: readonly string[];
  /** The folders for its home and its temporary files, where the caller must see them too. */
  home?: string;
  temp?: string;
  /** The temporary folder of the agent that asked for the command, which may name a file there. */
  askersTemp?: string | undefined;
}>;

/** `source` is seen at `target`. */
export type Mount = Readonly<{ source: string; target: string }>;

/** A port inside the wall that leads to the same port of an allowed host, for a program that knows no proxy. */
export type Tunnel = Readonly<{ address: string; host: string; port: number }>;

export type GitStandIns = Readonly<{
  covers: readonly Mount[];
  /** What shows through them, read-only. */
  shown: readonly string[];
  /** Files to copy again whenever they change. Otherwise a `git gc` outside would make branches vanish inside. */
  followed: readonly Mount[];
}>;

/** One command's wall, worked out in full. Every path is resolved. */
export type Plan = Readonly<{
  cwd: string;
  argv: readonly string[];
  env: ChildEnvironment;
  readable: readonly string[];
  writable: readonly string[];
  frozen: readonly string[];
  hidden: readonly string[];
  hosts: readonly string[] | "any";
  temp: string;
  /** To make once inside, where a link that an earlier command left in the cache can lead nowhere else. */
  newFolders: readonly string[];
  /** Only Linux can put one thing in the place of another. */
  linux: Readonly<{
    /** Empty folders, in which whatever is allowed still appears. */
    standIns: readonly Mount[];
    copies: readonly Mount[];
    git: GitStandIns;
    /** Writable, but what is written is thrown away. */
    throwaway: readonly string[];
    /** The symbolic links on the way to something that is allowed. */
    links: readonly Mount[];
    tunnels: readonly Tunnel[];
  }>;
}>;

/** What the process that keeps the wall says at its end. `refused` holds each `host:port` that it turned away. */
export type Report = Readonly<{ stood: boolean; refused: readonly string[] }>;
