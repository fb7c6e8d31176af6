import * as z from "zod";
import { policyRows, policyTable } from "../../render/cli/policy.ts";
import { withoutWall } from "../../render/ledger/wall.ts";
import { actorName } from "../../ticket/access/permissions.ts";
import type { ImageRule } from "../../ticket/thread/attachments.ts";
import { statuses } from "../../ticket/types/status.ts";
import { defineOperation } from "../core/operation.ts";

const imagesText = (rule: ImageRule): string =>
  rule === true ? "kept" : rule === false || rule.length === 0 ? "not kept" : `kept in ${rule.join(", ")}`;

const hostsText = (network: boolean | readonly string[]): string =>
  network === true
    ? "every host"
    : ["an agent's provider", ...(network ? ["the registries", ...network] : [])].join(", ");

export const policy = defineOperation({
  name: "policy",
  summary: "Print who may do what at which status, and what this installation allows",
  example: "policy --status investigating",
  action: "ticket.read",
  input: z.strictObject({ status: z.enum(statuses).optional().describe("only what is allowed at this status") }),
  positional: [],
  handle({ settings, call: { actor } }, { status }) {
    const { operators, owners, channels, repositories, run, keepImages } = settings.policy;
    const isolated = run.isolation !== "off";
    const actions = policyRows().filter((row) => status === undefined || row.statuses.includes(status));
    return {
      you: actorName(actor),
      actions,
      operators,
      owners,
      channels,
      repositories,
      keep_images: keepImages,
      isolated,
      network: run.network !== false,
      hosts: run.network,
    };
  },
  answer: (found) => ({
    json: found,
    text: [
      policyTable(found.actions),
      "",
      `You are ${found.you}. An agent that \`work\` started may change only its own ticket, and no other agent may meanwhile.`,
      `Operators: ${found.operators.join(", ") || "none in Slack"}`,
      `Owners: ${found.owners.join(", ") || "whoever a question names"}`,
      `Channels: ${found.channels.join(", ") || "any that the bot is in"}`,
      `Repositories: ${found.repositories.join(", ") || "none"}`,
      `Images, which are not redacted: ${imagesText(found.keep_images)}`,
      `Agents and runs: ${found.isolated ? `inside the wall, which allows ${hostsText(found.hosts)}` : withoutWall}`,
    ].join("\n"),
  }),
});

export const operations = [policy];
