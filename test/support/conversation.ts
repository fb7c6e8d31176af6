import { answerAsOwner, questionMark } from "../../src/operations/ledger/owner-answer.ts";
import { oneTicket, openDoor } from "./operations.ts";

const people = { rina: "U0RINA", dewi: "U0DEWI", budi: "U0BUDI", sari: "U0SARI" };

/** Slack's JSON for a line such as "rina: The export fails". Rina and Dewi are clients; Budi and Sari help them. */
function messageOf(line: string | object) {
  if (typeof line !== "string") return line;
  const [, name, text] = /^(\w+): ([\s\S]*)/.exec(line);
  return { user: people[name], user_profile: { display_name: name[0].toUpperCase() + name.slice(1) }, text };
}

/** A captured thread that can go on: `says` adds messages, and `sends` gives the current draft as our reply. */
export async function conversation(lines: (string | object)[], options = {}) {
  const messages = lines.map(messageOf);
  const d = await oneTicket({ messages, policy: "staff: [U0BUDI, U0SARI]", ...options });
  const draft = async (input = {}) => {
    const answer = await d.person("draft", input);
    return { ...answer.draft, ...answer.reply, preview: answer.text };
  };
  return {
    ...d,
    draft,
    brief: async () => (await d.agent("show")).brief,
    async says(...more) {
      messages.push(...more.map(messageOf));
      await d.capture(messages);
    },
    async sends(input = {}) {
      const sent = await draft(input);
      await d.person("replied");
      return sent;
    },
    answerAsOwner(id: string, decision: string) {
      const context = d.app.context({ role: "stranger", door: "slack", id }, "test", openDoor);
      return answerAsOwner(context, { ticket: "T-1", asked: questionMark(d.ticket().hold.question), decision });
    },
    async edits(at: number, text: string) {
      messages[at] = { ...messages[at], text, edited: { ts: "1800000000.000100" } };
      await d.capture(messages);
    },
  };
}

export const textsOf = (quotes) => quotes.map(({ text }) => text).join("\n");
