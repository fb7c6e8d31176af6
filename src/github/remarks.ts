// What people have written on a pull request: reviews, comments on lines, and the conversation.

import * as z from "zod";
import type { Remark } from "../ticket/types/permits.ts";
import { text } from "./client.ts";

const written = z.object({
  id: z.number(),
  body: text,
  user: z.object({ login: text, type: text }).catch({ login: "", type: "" }),
  author_association: text,
});
const line = z.number().optional().catch(undefined);

export const reviews = z.array(written.extend({ state: text }));
export const comments = z.array(written.extend({ path: text, line, original_line: line }));

/** On a public repository anyone can comment. */
const strangers = ["NONE", "FIRST_TIMER", "FIRST_TIME_CONTRIBUTOR"];

function remarkOf(kind: string, { id, body, user, author_association }: z.output<typeof written>): Remark {
  const isOutsider = strangers.includes(author_association) && user.type !== "Bot";
  return {
    id: `${kind}:${id}`,
    author: user.login,
    isOutsider,
    place: "",
    text: body,
    asksForChanges: false,
    state: "new",
  };
}

/** A request for changes stands until its author approves, or it is dismissed. Apps fill the conversation with reports. */
export function remarksIn(
  given: z.output<typeof reviews>,
  onLines: z.output<typeof comments>,
  inConversation: z.output<typeof comments>,
): Remark[] {
  const approvedAt = (login: string): number =>
    given.findLastIndex(({ user, state }) => user.login === login && state === "APPROVED");
  const standing = given.filter(
    ({ user, state, body }, at) =>
      at > approvedAt(user.login) && (state === "CHANGES_REQUESTED" || (state === "COMMENTED" && body !== "")),
  );
  return [
    ...standing.map((each) => ({ ...remarkOf("review", each), asksForChanges: each.state === "CHANGES_REQUESTED" })),
    ...onLines.map((each) => {
      const number = each.line ?? each.original_line;
      return { ...remarkOf("line", each), place: number === undefined ? each.path : `${each.path}:${number}` };
    }),
    ...inConversation.flatMap((each) => (each.user.type === "Bot" || each.path ? [] : remarkOf("comment", each))),
  ];
}
