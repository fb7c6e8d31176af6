import type { TeamProblem } from "../../errors.ts";
import { oneLine, shorten } from "../../ticket/text.ts";

type Wordings = { [Code in TeamProblem["code"]]: (problem: Extract<TeamProblem, { code: Code }>) => string };

// Each names the cause, then the way out.
export const teamProblemsInEnglish: Wordings = {
  worktree_elsewhere: ({ ticket, worker }) =>
    `The worktree of ${ticket} is on the worker ${worker}, so nothing can be run in it here. Hand the ticket to the agent with an instruction. With its repository in this machine's policy, \`threadcase start ${ticket}\` takes it over.`,
  proof_not_here: ({ ticket, worker }) =>
    `The latest files of ${ticket} have not come from the worker ${worker}. Hand the ticket to the agent, and tell it to verify again.`,
  worker_exists: ({ name }) =>
    `There is a worker named ${name} already. For a new token, run \`threadcase worker revoke ${name}\` first.`,
  worker_not_found: ({ name }) => `There is no worker named ${name}. \`threadcase worker list\` shows them.`,
  already_working: ({ home }) =>
    `Another worker is running on ${home}. For more tickets at once, raise \`agent.at_once\` in its policy.yml.`,
  bad_worker_token: ({ isRevoked }) =>
    `${isRevoked ? "This worker's token was revoked" : "The hub does not know this worker's token"}. ` +
    "Run `threadcase worker add NAME` on the hub, and put what it prints in THREADCASE_WORKER_TOKEN.",
  token_in_use: ({ name }) =>
    `The worker ${name} is online with this token on another machine, or from another data folder. Stop that one, or get this one a token of its own with \`threadcase worker add NAME\` on the hub.`,
  other_version: ({ hub, worker }) =>
    `The hub runs Threadcase ${hub}, and this worker runs ${shorten(oneLine(worker), 40)}. Install the same version on both.`,
  upload_too_large: ({ megabytes }) =>
    `This is more than the ${megabytes} MB that a worker may send to the hub at once. Take large files out of the change, or have git ignore them.`,
  lease_lost: ({ ticket }) => `This worker no longer holds ${ticket}, so nothing was recorded. Stop working on it.`,
  outcome_unknown: ({ ticket }) =>
    `The hub restarted while it recorded this. Look at \`threadcase show ${ticket}\`, and repeat only what is missing.`,
  hub_unreachable: ({ address, reason }) =>
    /CERT|SIGNATURE/.test(reason)
      ? `The certificate of ${address} is not trusted (${reason}). For a private authority, set NODE_EXTRA_CA_CERTS in the environment.`
      : `No hub answers at ${address} (${reason}). Check the address, and that \`threadcase serve\` runs there with \`workers\` in its policy.`,
  other_redis: ({ address }) =>
    `The hub does not use the Redis at ${address}, so no ticket arrives. REDIS_URL must lead to the server and the database of \`workers.redis\`.`,
  hub_failed: ({ address, status }) =>
    `${address} answered HTTP ${status}. Check that it is the hub, and look at its log.`,
  redis_unreachable: ({ address, reason }) =>
    `Redis at ${address} cannot be used (${reason}). No agent starts until it can. Check that it runs, and its address and password.`,
};

/** Those that a person can meet in Slack. */
export const teamProblemsInIndonesian: Pick<Wordings, "worktree_elsewhere" | "proof_not_here"> = {
  worktree_elsewhere: ({ ticket, worker }) =>
    `Worktree ${ticket} ada di worker ${worker}, jadi tidak ada yang bisa dijalankan di sini. Serahkan tiketnya ke agen dengan instruksi.`,
  proof_not_here: ({ ticket, worker }) =>
    `Berkas terbaru ${ticket} belum sampai dari worker ${worker}. Serahkan tiketnya ke agen, dan minta verifikasi ulang.`,
};

/** An empty inbox on a worker must not be taken for the team's. */
export const ticketsAreAtHub = ({ home }: Readonly<{ home: string }>): string =>
  `This machine is a worker, and the team's tickets are at its hub. This command sees only those in ${home}.\n`;
