import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary, envFor, inTurns, scratch, timed } from "./measure.ts";

const targetMs = 300;

/** A ticket with a worktree, and a way to time a command on it. */
function ticketWith(isolation: string) {
  const [repo, home] = [join(scratch, `shop-${isolation}`), join(scratch, `home-${isolation}`)];
  const env = envFor(home, { THREADCASE_REPOS: repo });
  const threadcase = (...args: string[]) => timed([process.execPath, binary, ...args], { env });
  for (const folder of [repo, home]) mkdirSync(folder);
  writeFileSync(join(home, "policy.yml"), `run: { isolation: ${isolation} }\n`);
  timed(
    [
      "sh",
      "-c",
      "git init -q && git -c user.name=Bench -c user.email=bench@example.com commit -q --allow-empty -m Start",
    ],
    { cwd: repo, env },
  );
  threadcase("capture", "fixtures/threads/ongkir-dobel.json");
  threadcase("start", "T-1");
  return threadcase;
}

/** What the wall adds to a run, and what a command costs an agent through its door. */
export function wall() {
  const [walled, open] = [ticketWith("required"), ticketWith("off")];
  const runs = inTurns(
    { walled: () => walled("run", "T-1", "--", "true"), open: () => open("run", "T-1", "--", "true") },
    31,
  );
  const added = runs.walled - runs.open;
  console.log(
    `a run takes ${runs.walled.toFixed(0)} ms inside the wall and ${runs.open.toFixed(0)} ms without: ` +
      `${added.toFixed(0)} ms more, which ${added <= targetMs ? "meets" : "MISSES"} at most ${targetMs}`,
  );
  const shift = (line: string) => () =>
    walled(
      "work",
      "T-1",
      "--agent",
      `for _ in $(seq 30); do ${line} >/dev/null; done; threadcase move T-1 blocked --reason Done`,
    );
  const shifts = inTurns({ idle: shift("true"), node: shift('node -e ""'), show: shift("threadcase show T-1") }, 3);
  const [node, show] = [shifts.node, shifts.show].map((ms) => (ms - shifts.idle) / 30);
  console.log(`show takes ${show.toFixed(0)} ms through the door, ${(show / node).toFixed(1)}× an empty Node start`);
}
