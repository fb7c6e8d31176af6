import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Channel, Message, User } from "./model.ts";
import { bot, type Workspace } from "./workspace.ts";

export const people = {
  operator: "U0DEWI",
  colleague: "U0BUDI",
  owner: "U0SARI",
  client: "U0RINA",
  otherClient: "U0MAYA",
} as const;

const users: readonly User[] = [
  { id: people.operator, name: "Dewi", role: "operator" },
  { id: people.colleague, name: "Budi", role: "colleague" },
  { id: people.owner, name: "Sari", role: "owner" },
  { id: people.client, name: "Rina", role: "client" },
  { id: people.otherClient, name: "Maya", role: "client" },
];

export function addPeople(workspace: Workspace): void {
  for (const user of users) workspace.users.set(user.id, user);
}

/** Adds messages in Slack's own JSON to the channel of that name, making the channel if need be. */
export function addThread(workspace: Workspace, name: string, messages: readonly Message[]): Channel {
  const channel = [...workspace.channels.values()].find((each) => each.name === name) ?? workspace.addChannel(name);
  for (const message of messages) workspace.post(channel.id, message);
  return channel;
}

/** Invented threads, from `folder`. */
export function addSamples(workspace: Workspace, folder: string): void {
  addPeople(workspace);
  const staff = [people.operator, people.colleague, people.owner];
  workspace.addChannel("support-acme", { external: true, members: [...staff, people.otherClient, bot.user] });
  workspace.addChannel("support-tokokita", { external: true, members: [...staff, people.client, bot.user] });
  workspace.addChannel("alerts", { members: staff });
  const samples = [
    ["support-acme", "export-fails"],
    ["support-acme", "lone-question"],
    ["support-tokokita", "ongkir-dobel"],
    ["alerts", "alert"],
  ] as const;
  for (const [channel, name] of samples) {
    addThread(workspace, channel, JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8")));
  }
}
