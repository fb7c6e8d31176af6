import * as z from "zod";
import type { Transport } from "../../config/credentials.ts";
import type { ProxySettings } from "../../config/proxy.ts";
import { count } from "../../render/words.ts";
import type { Connection } from "../../slack-api/connection.ts";
import type { SlackReader } from "../../slack-api/reader.ts";
import { trySocket } from "../../slack-api/socket-check.ts";
import { compareTs, type Permalink } from "../../ticket/thread/identity.ts";
import { replyEventType } from "../../ticket/thread/messages.ts";

export type Finding = Readonly<{ check: string; state: "ok" | "note" | "problem"; message: string }>;

/** Names the proxy by its host alone, since its address may hold a password. */
export function describeProxy(proxy: ProxySettings | undefined): string {
  if (proxy === undefined) return "none is set";
  const { host } = new URL(proxy.httpsProxy || proxy.httpProxy);
  return proxy.noProxy === "" ? host : `${host}, except for ${proxy.noProxy}`;
}

/** `connection` is undefined if the bot token did not get through to Slack. */
export async function transportFinding(
  transport: Transport,
  connection: Connection | undefined,
  isServing: boolean,
): Promise<Omit<Finding, "check">> {
  if (transport.kind === "http") {
    const text = `HTTP on port ${transport.port}. Only a request from Slack can check the signing secret`;
    return { state: "ok", message: text };
  }
  if (connection === undefined) return { state: "note", message: "Socket Mode, not tried until the bot token works" };
  // Slack might send the running bot's next click to this socket.
  if (isServing) return { state: "ok", message: "Socket Mode, not tried while `serve` runs" };
  const others = await trySocket({ ...connection, token: transport.appToken });
  if (others === 0) return { state: "ok", message: "Socket Mode, and the socket opens" };
  const sharing = `Socket Mode, with ${count(others, "other socket")} open. Slack splits clicks between them, so run one Threadcase for this app`;
  return { state: "note", message: sharing };
}

const message = z.object({
  ts: z.string(),
  bot_id: z.string().optional(),
  reply_count: z.number().optional(),
  metadata: z.object({ event_type: z.string(), event_payload: z.record(z.string(), z.unknown()).nullish() }).optional(),
});

/** Checks Threadcase's assumptions about Slack by reading one real thread. The findings contain none of its text. */
export async function liveFindings(slack: SlackReader, { channel, rootTs }: Permalink): Promise<Finding[]> {
  const messages = z.array(message).parse((await slack.messages(channel, rootTs)).messages);
  const replies = messages.filter(({ ts }) => ts !== rootTs);
  const counted = messages.find(({ ts }) => ts === rootTs)?.reply_count ?? 0;
  const own = replies.filter(({ bot_id }) => bot_id === slack.identity.botId);
  const returned = own.some(
    ({ metadata }) => metadata?.event_type === replyEventType && metadata.event_payload?.send_id,
  );
  const finding = (check: string, state: Finding["state"], text: string): Finding => ({
    check: `live ${check}`,
    state,
    message: text,
  });
  return [
    finding(
      "count",
      replies.length === counted ? "ok" : "problem",
      `${replies.length} replies read, and Slack counts ${counted}. If they differ, give the link of the first message`,
    ),
    replies.length < 2
      ? finding("paging", "note", "not checked: choose a thread with two replies or more")
      : finding("paging", "ok", await paging(slack, channel, rootTs)),
    own.length === 0
      ? finding("metadata", "note", "not checked: choose a thread in which Threadcase has replied")
      : finding(
          "metadata",
          returned ? "ok" : "problem",
          returned
            ? "a send's id comes back"
            : "a send's id does not come back, so you must settle each send of unknown outcome yourself",
        ),
    finding(
      "rest",
      "note",
      "not checked, since they need a click or a post: the shortcut on a broadcast or on Grid, ephemerals on a lone message, posting under a deleted root",
    ),
  ];
}

async function paging(slack: SlackReader, channel: string, rootTs: string): Promise<string> {
  const first = await slack.page(channel, rootTs, 1);
  if (first.cursor === undefined) return "Slack returned one page even when asked for one message";
  const second = await slack.page(channel, rootTs, 1, first.cursor);
  const [a = "", b = ""] = [first, second].map(({ ts }) => ts.find((each) => each !== rootTs));
  return `pages run ${compareTs(a, b) < 0 ? "oldest" : "newest"} first, and the root is ${second.ts.includes(rootTs) ? "" : "not "}repeated. Either is handled`;
}
