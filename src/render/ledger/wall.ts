import type { WallObstacle } from "../../errors.ts";
import type { Blocked } from "../../ticket/types/ledger.ts";
import { code } from "../markdown.ts";

const inYaml = (name: string): string => (/^[\w~/][\w./@+-]*$/.test(name) ? name : JSON.stringify(name));

/** The line of policy.yml that would allow it, if any would. */
export const policyLine = ({ setting, names }: Blocked): string | null =>
  setting && `run: { ${setting}: [${names.map(inYaml).join(", ")}] }`;

/** What the wall blocked, and the way out. */
export function blockedText(blocked: Blocked): string {
  const line = policyLine(blocked);
  const way =
    line === null
      ? "No policy line allows that. Write only in the ticket's worktree, if it has one, or under $TMPDIR. `start` checks out submodules itself, and commits are made outside `run`"
      : `A person can allow it under \`run.${blocked.setting}\` in policy.yml: ${code(line, 600)}`;
  return `The wall blocked ${blocked.names.map((name) => code(name, 200)).join(", ")}. ${way}`;
}

export const withoutWall = "not isolated, since the policy has `run.isolation: off`";

export const wallRemedies: Record<WallObstacle, (detail: string) => string> = {
  unsupported: (system) => `It needs Linux or macOS, and this is ${system}. On Windows, use WSL 2`,
  not_installed: (packages) =>
    `Install what it needs: \`sudo apt install ${packages}\`, or the same with dnf or pacman`,
  apparmor: (detail) =>
    `AppArmor keeps bubblewrap from starting (${detail}). Allow it: ` +
    "`echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap " +
    "&& sudo apparmor_parser -r /etc/apparmor.d/bwrap`",
  container: (detail) =>
    `The container keeps bubblewrap from starting (${detail}). Start it with ` +
    "`--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`",
  namespaces: (detail) =>
    `Bubblewrap cannot start (${detail}). It needs user namespaces: ` +
    "`sudo sysctl user.max_user_namespaces=15000`, and on Debian `kernel.unprivileged_userns_clone=1` too",
  other: (detail) => `It failed to start (${detail}). Check the paths under \`run\` in policy.yml`,
  nested: (detail) => `macOS refused it (${detail}). Start Threadcase outside any other sandbox`,
};
