#!/usr/bin/env node
// The `threadcase` binary. It is built for a Node far older than the rest, so that it can say when Node is too old.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { processEnvironment } from "../config/process-environment.ts";

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);

const shiftToken = processEnvironment().THREADCASE_SHIFT;

if (shiftToken) void import("../door/client.ts").then(({ callDoor }) => callDoor(shiftToken, process.argv.slice(2)));
else if (major >= 24 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) launch();
else {
  process.stderr.write(
    `Threadcase needs Node 20.19, 22.12, 24 or later, and this is ${process.version}. Get one from https://nodejs.org, then install Threadcase again.\n`,
  );
  process.exitCode = 1;
}

/**
 * Compiling the program takes longer than most commands do, so V8's compiled code is saved beside it. V8 saves only the
 * functions that have run, which is why each command has a cache of its own, written when it first succeeds.
 */
function launch(): void {
  const file = join(__dirname, "program.js");
  const [word = ""] = process.argv.slice(2).filter((each) => each !== "--json");
  const command = /^[a-z-]+$/.test(word) ? word : "other";
  const cache = join(__dirname, `${command}-${process.version}-${process.arch}.cache`);
  const cachedData = ignoringErrors(() => readFileSync(cache));
  const script = new Script(readFileSync(file, "ascii"), { filename: file, cachedData });
  if (cachedData === undefined || script.cachedDataRejected) {
    process.on("exit", (status) => {
      if (status === 0) ignoringErrors(() => replaceFile(cache, script.createCachedData()));
    });
  }
  script.runInThisContext()(requireLate, __dirname);
}

/** Node's module for child processes takes a twentieth of a short command's time to load, and most start none. */
function requireLate(name: string): unknown {
  return name === "node:child_process" || name === "node:tty"
    ? new Proxy({}, { get: (_, key) => require(name)[key] })
    : require(name);
}

/** Writes and then renames, so that a command which starts meanwhile never reads half a file. */
function replaceFile(path: string, content: Buffer): void {
  writeFileSync(`${path}.${process.pid}`, content);
  renameSync(`${path}.${process.pid}`, path);
}

/** The cache is optional. If it cannot be read or written, the command still works and is only slower. */
function ignoringErrors<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
