import { describeProblem } from "../../render/problems.ts";
import type { PrivateMessage } from "../../slack-api/replier.ts";
import { footnote, section, warning, words } from "./blocks.ts";

const usage = [
  "Choose *Capture as ticket* in the ⋮ menu of any message to make a ticket of its thread. Then:",
  "`/ticket status T-1` shows what is known, and the next step",
  "`/ticket draft T-1` shows the reply draft again",
  "`/ticket send T-1` lets you edit the reply, confirm it and post it in the thread",
  "`/ticket list` shows the latest tickets",
].join("\n");

export function help({ canPost, unknown }: { canPost: boolean; unknown: string | undefined }): PrivateMessage {
  return {
    text: "How to use /ticket: status, draft, send, list, help",
    blocks: [
      ...(unknown === undefined ? [] : [section(`"${words(unknown, 60)}" is not a command, so nothing was done.`)]),
      section(usage),
      footnote("Leave out T-1 for the ticket you last worked on. Only you see these answers."),
      ...(canPost ? [] : [warning(describeProblem({ code: "draft_only" }, "slack"))]),
    ],
  };
}
