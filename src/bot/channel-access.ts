import { fail, type Problem, problemIn } from "../errors.ts";
import type { Door } from "../operations/core/work-context.ts";
import type { Channels } from "../slack-api/membership.ts";
import type { SlackReader } from "../slack-api/reader.ts";
import { isSlackChannel } from "../ticket/thread/identity.ts";

/** The channel that a person acted in. It counts only where Slack does not say who is in it. */
export type Presence = Readonly<{
  channel: string;
  /** Given if they were there when a dialog opened, and may have left since. It tries a private message to them there. */
  stillThere?: () => Promise<boolean>;
}>;

const passes = ({ code }: Problem): boolean => code === "rate_limited" || code === "slack_unreachable";

/**
 * Which channels one person may read during one request: those that they are in, and public ones. Slack is asked anew
 * for each request, so leaving a channel counts at once. Two lists answer for any number of channels. Where Slack does
 * not answer, a channel counts as private and the person as no member.
 */
export function channelAccess(
  { membership, identity }: SlackReader,
  user: string,
  presence?: Presence,
): Pick<Door, "canRead" | "whyUnchecked"> {
  let unchecked: Problem | undefined;

  /** With no list, each channel is asked about on its own. After a rate limit that would only earn another. */
  const channelsOf = once(
    (whom: string | undefined): Promise<Channels | undefined> =>
      membership.channelsOf(whom).catch((error: unknown) => {
        const problem = problemIn(error);
        if (problem === undefined || problem.code === "rate_limited") throw error;
        if (passes(problem)) unchecked ??= problem;
        return undefined;
      }),
  );

  async function askSlack(channel: string): Promise<boolean> {
    const theirs = await channelsOf(user);
    if (theirs?.has(channel)) return true;
    const bots = theirs && (await channelsOf(undefined));
    // This comes after the lists, so that a channel which does not exist costs the same calls as a hidden one.
    if (!isSlackChannel(channel)) return false;
    if (bots === undefined) return (await membership.isPublic(channel)) || membership.isMember(channel, user);
    if (bots.has(channel)) return !bots.get(channel);
    return (await membership.wasLatelyPublic(channel)) || fail({ code: "not_in_channel" });
  }

  async function withoutSlack(channel: string, problem: Problem): Promise<boolean> {
    if (passes(problem)) unchecked ??= problem;
    if (channel !== presence?.channel) return false;
    if (presence.stillThere === undefined) return true;
    // An app without the scope can never list a channel's members, and must still be able to save and to send.
    if (problem.code === "missing_scope" && identity.canPost) return presence.stillThere();
    unchecked ??= problem;
    return false;
  }

  return {
    canRead: once((channel: string) =>
      askSlack(channel).catch((error: unknown) => {
        const problem = problemIn(error);
        if (problem === undefined) throw error;
        return withoutSlack(channel, problem);
      }),
    ),
    whyUnchecked: () => unchecked,
  };
}

/** For someone other than the asker. Throws if Slack does not answer, since "they cannot see it" would be a guess. */
export async function isHiddenFrom(slack: SlackReader, user: string, channel: string): Promise<boolean> {
  // An app without these scopes can never tell, and an owner can still answer from inside the channel.
  if (["channels:read", "groups:read"].some((scope) => slack.identity.scopes?.includes(scope) === false)) return false;
  const { canRead, whyUnchecked } = channelAccess(slack, user);
  if (await canRead(channel)) return false;
  const problem = whyUnchecked();
  return problem === undefined || fail(problem);
}

/** Asks once for each key, and gives the same answer from then on. */
function once<Key, Answer>(ask: (key: Key) => Promise<Answer>): (key: Key) => Promise<Answer> {
  const answers = new Map<Key, Promise<Answer>>();
  return (key) => {
    const answer = answers.get(key) ?? ask(key);
    answers.set(key, answer);
    return answer;
  };
}
