/** A `reader` is an agent that takes an unasked look. It can draft a reply, and can change nothing else. */
export const roles = ["operator", "owner", "agent", "verifier", "reader", "system", "stranger"] as const;

export const doors = ["slack", "cli", "mcp"] as const;

/** The door decides who the actor is; no argument can. */
export type Actor = Readonly<{
  role: (typeof roles)[number];
  door: (typeof doors)[number];
  id: string;
  /** For an agent that `work` started: the one ticket that it may change. Its id is then that of its shift. */
  ticket?: string;
}>;
