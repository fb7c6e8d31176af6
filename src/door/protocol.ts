// How the `threadcase` on an agent's PATH talks to its door. It posts a line of JSON with its `Call`, and reads lines
// of JSON back. If the door asks for standard input, that follows in the same request.

export type Call = Readonly<{ args: readonly string[]; folder: string }>;

export type Frame = Readonly<{ out: string } | { aside: string } | { wantsInput: true } | { status: number }>;

export const paths = { commandLine: "/command-line", mcp: "/mcp" };

/** A shift's token starts with its door's port, so that it is all that an agent has to pass on. */
export const portIn = (token: string): number => Number.parseInt(token, 10);
