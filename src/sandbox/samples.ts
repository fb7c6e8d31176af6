import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Channel, Message, User } from "./model.ts";
import { bot, type Workspace } from "./workspace.ts";

export const people = {
  operator: "U0DEWI",
  otherOperator: "U0ANDI",
  colleague: "U0BUDI",
  owner: "U0SARI",
  client: "U0RINA",
  otherClient: "U0MAYA",
} as const;

const users: readonly User[] = [
  { id: people.operator, name: "Dewi", role: "operator" },
  { id: people.otherOperator, name: "Andi", role: "operator" },
  { id: people.colleague, name: "Budi", role: "colleague" },
  { id: people.owner, name: "Sari", role: "owner" },
  { id: people.client, name: "Rina", role: "client", team: "T0TOKOKITA" },
  { id: people.otherClient, name: "Maya", role: "client", team: "T0ACME" },
];

export function addPeople(workspace: Workspace): void {
  for (const user of users) workspace.users.set(user.id, user);
}

/** Adds messages in Slack's own JSON to the channel of that name, unless it has them. Makes the channel if need be. */
export function addThread(workspace: Workspace, name: string, messages: readonly Message[]): Channel {
  const channel = [...workspace.channels.values()].find((each) => each.name === name) ?? workspace.addChannel(name);
  const known = new Set(workspace.messages(channel.id).map(({ ts }) => ts));
  for (const message of messages) if (!known.has(message.ts)) workspace.post(channel.id, message);
  return channel;
}

/** Adds the sample people, and the invented threads in `folder`. */
export function addSamples(workspace: Workspace, folder: string): void {
  addPeople(workspace);
  const staff = [people.operator, people.otherOperator, people.colleague, people.owner];
  workspace.addChannel("help-acme", { external: true, members: [...staff, people.otherClient, bot.user] });
  workspace.addChannel("support-acme", { external: true, members: [...staff, people.otherClient, bot.user] });
  workspace.addChannel("support-tokokita", { external: true, members: [...staff, people.client, bot.user] });
  workspace.addChannel("alerts", { members: staff });
  // The other operator is not in it, so its tickets are hidden from him.
  const trusted = [people.operator, people.owner, people.otherClient, bot.user];
  workspace.addChannel("acme-security", { kind: "private", external: true, members: trusted });
  const samples = [
    ["help-acme", "free-delivery", 1],
    ["support-acme", "labels-stuck", 3],
    ["support-acme", "export-fails", 2],
    ["support-acme", "lone-question", 1],
    ["support-tokokita", "ongkir-dobel", 1],
    ["alerts", "alert", 1],
    ["acme-security", "payroll-access", 1],
  ] as const;
  for (const [channel, name, hoursAgo] of samples) {
    const messages: Message[] = JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
    addThread(workspace, channel, endingAt(workspace.now() / 1000 - hoursAgo * 3600, messages));
  }
}

/**
 * Shifts a thread's timestamps so that its last message is at the given second. A card shows how long a ticket has
 * waited, so the samples must look recent.
 */
function endingAt(second: number, messages: readonly Message[]): Message[] {
  const shift = Math.floor(second) - Number.parseInt(messages.at(-1)?.ts ?? "0", 10);
  const moved = (ts: string): string => ts.replace(/^\d+/, (seconds) => String(Number(seconds) + shift));
  return messages.map((message) => ({
    ...message,
    ts: moved(message.ts),
    thread_ts: message.thread_ts && moved(message.thread_ts),
    edited: message.edited && { ts: moved(message.edited.ts) },
  }));
}
