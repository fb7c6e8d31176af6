import { markerOf, type SubmitOutcome } from "../ticket/github/submission.ts";
import type { Submission } from "../ticket/types/permits.ts";
import { type Connection, openedShape, requestOnce } from "./client.ts";
import { permitFor } from "./guard.ts";

/** The only function that writes to GitHub's API. `submission` must be stored in state `sending`. */
export async function createOnce(connection: Connection, submission: Submission): Promise<SubmitOutcome> {
  const { target, title, push } = submission;
  const body = `${submission.body}\n\n${markerOf(submission)}`;
  const path = push === null ? "/issues" : "/pulls";
  // Only a fork's branch needs its owner's name.
  const head = push?.head.replace(`${target.split("/")[0]}:`, "");
  const fields = push === null ? { title, body } : { title, body, head, base: push.base, draft: true };
  const permit = submission.state === "sending" ? permitFor(path, fields) : () => false;

  const { status, data, message } = await requestOnce(connection, permit, target, { method: "POST", path, fields });
  const made = openedShape.safeParse(data).data;
  if (made !== undefined) return { state: "sent", opened: { number: made.number, url: made.html_url }, reason: null };
  // After a server error, a timeout or a broken answer, GitHub may still have done it.
  const isRefused = status !== null && status >= 300 && status < 500 && status !== 408;
  return { state: isRefused ? "failed" : "unknown", reason: status ? `http_${status}` : "no_answer", note: message };
}
