// Preloaded into the binary. It counts each write, commit, rename, child process and request, before and after, and
// sends itself SIGKILL at the step that KILL_AT names. With KILL_FROM, counting starts once that file exists.
const childProcess = require("node:child_process");
const fs = require("node:fs");
const Sqlite = require("better-sqlite3");

const { KILL_AT, KILL_FROM } = process.env;
let steps = 0;
function step() {
  if ((KILL_FROM === undefined || fs.existsSync(KILL_FROM)) && ++steps === Number(KILL_AT))
    process.kill(process.pid, "SIGKILL");
}

function count(owner, name, beforehand = step) {
  const original = owner[name];
  owner[name] = function (...args) {
    beforehand();
    const result = original.apply(this, args);
    if (result instanceof Promise) return result.finally(step);
    step();
    return result;
  };
}

const never = () => {};
// The addon's own classes, because the binary has its own copy of the JavaScript around them.
const database = new Sqlite(":memory:");
const native = database[Object.getOwnPropertySymbols(database)[0]];
// A statement begins where the last step ended, and BEGIN and COMMIT are statements too.
count(Object.getPrototypeOf(database.prepare("SELECT 1")), "run", never);
for (const name of ["exec", "backup", "close"]) count(Object.getPrototypeOf(native), name);
for (const name of ["writeFileSync", "renameSync"]) count(fs, name);
count(childProcess, "spawn");
count(globalThis, "fetch");
