import { numberOf } from "../../ticket/thread/messages.ts";
import type { Message } from "../../ticket/types/thread.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Work } from "../../ticket/workflow/work.ts";
import { describeGaps } from "../errors/gaps.ts";
import { inert } from "../markdown.ts";

/** The commands that take the investigation of ticket `id` further. */
export function workText(id: string, work: Work): string {
  const run = `\`threadcase run ${id} -- COMMAND\``;
  const verify = `\`threadcase verify ${id} --outcome fixed --untested TEXT\``;
  switch (work.work) {
    case "begin":
      return `If the code is at fault, say what you will check first: \`threadcase next ${id} TEXT\`.`;
    case "reproduce":
      return `If the code is at fault, reproduce it: \`threadcase run ${id} --kind reproduction -- COMMAND\`.`;
    case "conclude":
      return concluding(id, work.latest);
    case "start":
      return `Get a worktree: \`threadcase start ${id} --repo NAME\`.`;
    case "change":
      return `Make the change in the worktree, with a test that fails without it. Record the test with ${run}.`;
    case "make_pass":
      return `${work.failure} fails. Make it pass in the worktree. Then ${verify} runs it again and proves the fix.`;
    case "rerun":
      return `Files have changed since ${work.run} ran. When they are final, ${verify} runs it again and proves the fix.`;
    case "verify":
      return `If ${work.pass} shows the fix: ${verify}.`;
    case "verify_again":
      return `${work.lost} no longer holds. Mend what failed, record a new pass with ${run}, and verify again.`;
    case "supply": {
      const [missing] = describeGaps(id, [work.gap]);
      return `${work.verification} holds, but this is still missing. ${missing?.message} \`${missing?.command}\``;
    }
    case "advance":
      return `\`threadcase move ${id} draft_ready\``;
  }
}

const concluding = (id: string, latest: string | undefined): string =>
  [
    latest === undefined
      ? `Do the next check and record it: \`threadcase run ${id} -- COMMAND\`.`
      : `Confirm or refute what ${latest} shows, or run another check.`,
    `Then, to change code, \`threadcase diagnose ${id} HYPOTHESIS --rival HYPOTHESIS --check TEXT\`;`,
    `with no change, \`threadcase verify ${id} --outcome OUTCOME --cause CLAIM --evidence ${latest ?? "E1"} --untested TEXT\`;`,
    `for a product decision, \`threadcase move ${id} needs_owner_decision --reason QUESTION\`.`,
  ].join(" ");

/** For an agent that was given the thread without these messages. */
export function unseenText(ticket: Ticket, messages: readonly Message[]): string | undefined {
  const [first, last] = [messages[0], messages.at(-1)];
  if (first === undefined || last === undefined) return undefined;
  return (
    `THE CLIENT HAS WRITTEN SINCE YOU BEGAN, last: "${inert(last.text, 200).replaceAll('"', "'")}". It may correct the report. ` +
    `Read \`threadcase message ${ticket.id} ${numberOf(ticket, first.ts)}-\`, and check that your cause and your reply still hold.`
  );
}
