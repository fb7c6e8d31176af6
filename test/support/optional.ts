import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

/** A file of the public data sets, which are no part of this repository, or undefined where they are absent. */
export const sharedData = (path: string) => [resolve("../shared/data", path)].find(existsSync);

const onPath = (name: string) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));

export const browserPath = [
  process.env.CHROMIUM_PATH ?? "",
  ...["chromium", "chromium-browser", "google-chrome"].flatMap(onPath),
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
].find(existsSync);

/** util-linux's `script` gives a command a terminal. */
export const hasScript =
  spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux") ?? false;

export const hasBubblewrap =
  spawnSync("bwrap", ["--ro-bind", "/", "/", "--unshare-pid", "--unshare-net", "true"]).status === 0;

/** The tests of the wall are written for Linux. */
export const hasWall = hasBubblewrap && spawnSync("socat", ["-V"]).status === 0;

export const hasCargo = spawnSync("cargo", ["--version"]).status === 0;

export const hasOpenssl = spawnSync("openssl", ["version"]).status === 0;

export const redisProgram = ["redis-server", "valkey-server"].flatMap(onPath).find(existsSync);
