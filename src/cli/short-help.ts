import { columns } from "../render/cli/columns.ts";

const ordinaryDay = [
  ["inbox", "See what needs you"],
  ["list", "List tickets, the latest first"],
  ["search WORDS", "Find earlier tickets, and how they ended"],
  ["capture LINK", "Turn a Slack thread, an export or a paste into tickets"],
  ["show T-1", "Read a ticket"],
  ["work T-1", "Hand it to a coding agent"],
  ["draft T-1", "Draft the reply, to send from Slack"],
  ["submit T-1 pr", "Open a verified fix as a pull request"],
  ["close T-1", "Close it"],
  ["init", "Set Threadcase up"],
  ["doctor", "Check the set-up"],
  ["serve", "Run the bot"],
];

/** What `threadcase --help` lists in place of every command. */
export const shortHelp = `
An ordinary day:
${columns(ordinaryDay).replace(/^/gm, "  ")}

\`threadcase help --all\` lists every command, and \`threadcase help COMMAND\` explains one.`;
