// Usage: npm run bench [-- PART… SIZE…], as in `npm run bench -- commands 1000`. All of it takes over an hour.

import { availableParallelism, cpus } from "node:os";
import { answer } from "./speed/answer.ts";
import { clicks, everyClick, replies } from "./speed/clicks.ts";
import { backlog, commands, scaling } from "./speed/commands.ts";
import { acks, memory } from "./speed/serving.ts";
import { team } from "./speed/team.ts";
import { tour } from "./speed/tour.ts";
import { verify } from "./speed/verify.ts";
import { wall } from "./speed/wall.ts";

const parts = {
  commands,
  backlog,
  scaling,
  answer,
  verify,
  wall,
  tour,
  everyClick,
  clicks,
  replies,
  acks,
  memory,
  team,
};
const words = process.argv.slice(2);
const sizes = words.map(Number).filter(Boolean);
const chosen = words.filter((word) => !Number(word));
if (chosen.some((name) => !(name in parts))) throw new Error(`The parts are ${Object.keys(parts).join(", ")}.`);

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
for (const [name, part] of Object.entries(parts)) {
  if (chosen.length === 0 || chosen.includes(name)) await part(sizes.length > 0 ? sizes : [1000, 10_000, 100_000]);
}
