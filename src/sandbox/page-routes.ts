import { readFile } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import * as z from "zod";
import { conclusion, type GitHubStandIn, review } from "./github/stand-in.ts";
import { buttonsOf, type Interactions, type Source } from "./interactions.ts";
import { bot, refuse, type Workspace } from "./workspace.ts";

const inChannel = { user: z.string(), channel: z.string() };
const onPull = { user: z.string(), number: z.number() };
const act = z.discriminatedUnion("type", [
  z.object({ type: z.literal("shortcut"), ...inChannel, ts: z.string(), callback: z.string() }),
  z.object({ type: z.literal("edit"), ...inChannel, ts: z.string(), text: z.string() }),
  z.object({ type: z.literal("home"), user: z.string() }),
  z.object({ type: z.literal("merge"), ...onPull }),
  z.object({ type: z.literal("close_pull"), ...onPull }),
  z.object({ type: z.literal("check"), ...onPull, conclusion }),
  review.extend({ type: z.literal("review"), ...onPull }),
  z.object({ type: z.literal("say"), ...inChannel, text: z.string().trim().min(1), threadTs: z.string().optional() }),
  z.object({
    type: z.literal("click"),
    user: z.string(),
    source: z.string(),
    action: z.string(),
    value: z.string().optional(),
  }),
  z.object({ type: z.literal("submit"), user: z.string(), view: z.string(), typed: z.record(z.string(), z.string()) }),
  z.object({
    type: z.literal("close"),
    user: z.string(),
    view: z.string(),
    typed: z.record(z.string(), z.string()).default({}),
  }),
]);
export type Act = z.infer<typeof act>;

type Parts = Readonly<{ workspace: Workspace; interactions: Interactions; github: GitHubStandIn }>;

/** Carries out what someone did on the page. */
export async function perform({ workspace, interactions, github }: Parts, body: unknown): Promise<void> {
  const done = act.safeParse(body).data ?? refuse("invalid_arguments");
  const own = <Item extends { id: string; user: string }>(items: readonly Item[], id: string): Item =>
    items.find((item) => item.id === id && item.user === done.user) ?? refuse("not_found");
  switch (done.type) {
    case "shortcut":
      return interactions.shortcut(done.user, done.channel, done.ts, done.callback);
    case "home":
      return interactions.openHome(done.user);
    case "merge":
      return github.merge(done.number);
    case "close_pull":
      return github.close(done.number);
    case "check":
      return github.check(done.number, done.conclusion);
    case "review":
      return github.review(done.number, { user: done.user, state: done.state, body: done.body });
    case "edit":
      // As in Slack, emptying a message deletes it.
      if (workspace.find(done.channel, done.ts)?.user !== done.user) refuse("cant_update_message");
      return done.text.trim() === ""
        ? workspace.remove(done.channel, done.ts)
        : workspace.edit(done.channel, done.ts, escaped(done.text));
    case "say":
      return say(workspace, interactions, done);
    case "click": {
      const source = own<Source>(
        [...workspace.ephemerals, ...workspace.views, ...workspace.homes.values()],
        done.source,
      );
      const button = buttonsOf(source).find(
        ({ action_id, value }) => action_id === done.action && value === done.value,
      );
      return interactions.click(done.user, source, button ?? refuse("not_found"));
    }
    case "submit":
      return interactions.submit(done.user, own(workspace.views, done.view), done.typed);
    case "close":
      // The page reports the typing once, where Slack reports each character.
      await interactions.type(done.user, own(workspace.views, done.view), done.typed);
      return interactions.close(done.user, own(workspace.views, done.view));
  }
}

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

async function say(
  workspace: Workspace,
  interactions: Interactions,
  said: Extract<Act, { type: "say" }>,
): Promise<void> {
  const { user, channel, text, threadTs } = said;
  const slackbot = (answer: string): void => workspace.whisper(user, channel, threadTs, answer, []);
  const [command = ""] = text.split(/\s/);
  const { members } = workspace.channel(channel);
  if (!command.startsWith("/")) {
    workspace.post(channel, { user, text: escaped(text), thread_ts: threadTs });
  } else if (threadTs !== undefined) {
    slackbot("Slack does not offer an app's commands inside threads. Type it in the channel's box.");
  } else if (command === "/invite") {
    const name = text.slice(command.length).trim().replace(/^@/, "").toLowerCase() || bot.name.toLowerCase();
    const invited = [...workspace.users.values()].find((each) => each.name.toLowerCase() === name)?.id;
    if (invited === undefined) return slackbot("Nobody here has that name. Try `/invite @Threadcase`.");
    if (members.includes(invited)) return slackbot("They are in this channel already.");
    members.push(invited);
    workspace.post(channel, { user: invited, subtype: "channel_join", text: "was added to the channel." });
  } else if (command === "/leave") {
    if (workspace.screen(user).channels.length === 1) return slackbot("You cannot leave your only channel.");
    members.splice(0, Infinity, ...members.filter((member) => member !== user));
    workspace.post(channel, { user, subtype: "channel_leave", text: "has left the channel." });
  } else if (command === "/ticket") {
    await interactions.command(user, channel, text);
  } else {
    slackbot("The sandbox knows only `/ticket`, `/invite @name` and `/leave`.");
  }
}

/** Sends one user's screen now and after every change, as server-sent events. */
export function streamScreen(workspace: Workspace, user: string, response: ServerResponse): void {
  let due: NodeJS.Timeout | undefined;
  const send = (): void => {
    clearTimeout(due);
    due = setTimeout(() => response.write(`data: ${JSON.stringify(workspace.screen(user))}\n\n`), 10);
  };
  response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" });
  response.on("close", () => {
    clearTimeout(due);
    workspace.off("change", send);
  });
  workspace.on("change", send);
  send();
}

const assets: Readonly<Record<string, string>> = { "/main.js": "text/javascript", "/page.css": "text/css" };

/** Serves the page's files. A link to a thread or a pull request gets the page too, which then opens that. */
export async function sendAsset(folder: string, path: string, response: ServerResponse): Promise<void> {
  const type = assets[path];
  if (type === undefined && !/^\/(?:$|archives\/|pull\/)/.test(path)) return void response.writeHead(404).end();
  const content = await readFile(join(folder, type === undefined ? "index.html" : path));
  const headers = {
    "content-type": `${type ?? "text/html"}; charset=utf-8`,
    "content-security-policy": "default-src 'self'; img-src data:",
  };
  response.writeHead(200, headers).end(content);
}
