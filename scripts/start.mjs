// `npm start`: the one case in which Threadcase reads the checkout's own .env.
import { existsSync } from "node:fs";

if (existsSync(".env")) process.env.THREADCASE_ENV_FILE ??= ".env";
process.argv.splice(2, 0, "up");
await import("../dist/main.js");
