// The environment and the data folder of the bot in the sandbox.

import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Environment } from "../config/files.ts";
import { packageFile } from "../package-files.ts";
import { sampleTarget, sampleToken } from "../sandbox/github/stand-in.ts";
import { people } from "../sandbox/samples.ts";
import type { Sandbox } from "../sandbox/server.ts";

export const dataFolder = "sandbox-data";
/** It lies beside the data folder, which runs cannot see. */
export const repositoriesFolder = "sandbox-repositories";
const agentScript = "scripted-agent.sh";

const plainPolicy = `staff: [${people.colleague}]\n`;
const policyWithAgent = `${plainPolicy}agent: sh ${agentScript}
repositories: [../${repositoriesFolder}/shop]
recipes:
  ../${repositoriesFolder}/shop: { github: ${sampleTarget}, docs: { docs/: "https://example.com/docs/" } }
submit: [pr]
environment: [GIT_CONFIG_NOSYSTEM]
`;

const policyWithoutWall = `${policyWithAgent}# No wall can be made on this machine. Take this line out before you name another agent.
run: { isolation: off }
`;

/** The PATH is all that is taken from the visitor. With no HOME, git finds none of their settings. */
export const toolEnvironment = ({ PATH }: Environment): Environment => ({
  PATH: [PATH, dirname(process.execPath)].filter(Boolean).join(delimiter),
  GIT_CONFIG_NOSYSTEM: "1",
});

export const botEnvironment = (sandbox: Sandbox, home: string): Environment => ({
  THREADCASE_HOME: home,
  THREADCASE_OPERATORS: `${people.operator},${people.otherOperator}`,
  THREADCASE_OWNERS: people.owner,
  THREADCASE_LOG_LEVEL: "warn",
  SLACK_API_URL: sandbox.apiUrl,
  SLACK_BOT_TOKEN: sandbox.botToken,
  SLACK_APP_TOKEN: sandbox.appToken,
  GITHUB_API_URL: sandbox.url,
  GITHUB_TOKEN: sampleToken,
});

/** Writes the policy, unless the visitor has edited it. Without the sample repository it names no agent. */
export function writePolicy(home: string, hasRepository: boolean, hasWall: boolean): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  copyFileSync(packageFile(`fixtures/sandbox/${agentScript}`), join(home, agentScript));
  const policy = join(home, "policy.yml");
  const isOurs =
    !existsSync(policy) || [plainPolicy, policyWithAgent, policyWithoutWall].includes(readFileSync(policy, "utf8"));
  const withAgent = hasWall ? policyWithAgent : policyWithoutWall;
  if (isOurs) writeFileSync(policy, hasRepository ? withAgent : plainPolicy, { mode: 0o600 });
}

/** Points commands that are run on this data folder at the stand-in for GitHub. */
export function pointAtStandIn(home: string, { url }: Sandbox): void {
  const variables = [`GITHUB_API_URL=${url}`, `GITHUB_TOKEN=${sampleToken}`];
  const file = join(home, ".env");
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  const others = lines.filter((line) => line !== "" && !/^GITHUB_(?:API_URL|TOKEN)=/.test(line));
  writeFileSync(file, `${[...others, ...variables].join("\n")}\n`, { mode: 0o600 });
}
