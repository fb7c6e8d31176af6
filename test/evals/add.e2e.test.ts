import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bytesIn, cli } from "../support/cli.ts";
import { buggy, check, fixed, implementing } from "../support/operations.ts";

const messages = [
  {
    text: "Acme Foods here. The delivery fee is charged twice, see https://acme.example.org/o/7. password: Hunter2-xyz",
    user_profile: { real_name: "Rina Wijaya" },
  },
  { text: "I think it is the voucher, Rina. cc <@U07SARI123>", user_profile: { display_name: "budi.s" } },
];

test("a closed ticket becomes a fixture without its names, only after it was shown, and then grades agents", async () => {
  const d = await implementing(buggy, { messages });
  const { json, refused, run } = cli({ THREADCASE_HOME: d.home });
  d.edit({ "fee.test.js": check });
  await d.run(["node", "fee.test.js"]);
  await d.agent("diagnose", { leading: "A retry multiplies the charge", unrivalled: "It is plain", check: "Retry" });
  const guess = d.ticket().claims.find(({ text }) => text.includes("voucher")).id;
  await d.agent("refute", { claim: guess, evidence: ["E1"] });
  d.edit(fixed);
  await d.run(["node", "fee.test.js"]);
  await d.verify({ evidence: ["E1"] });
  expect(refused("eval", "add", "T-1").message).toContain("not closed");
  await d.person("close");

  const add = ["eval", "add", "T-1", "--name", "fees", "--hide", "Acme Foods"];
  const preview = json(...add);
  expect(Object.keys(preview.files)).toEqual(["thread.json", "rubric.yml", "hidden/fee.test.js"]);
  expect(run([...add, "--write", "guess"]).status).toBe(2);
  expect(existsSync(preview.folder)).toBe(false);

  json(...add, "--write", preview.code);
  const written = bytesIn(join(d.home, "evals/fees"));
  expect(written).toContain("I think it is the voucher, Person 1.");
  expect(written).not.toMatch(/rina|wijaya|budi|sari|acme|hunter2/i);

  const solver = (code: string) => `threadcase diagnose T-1 "It multiplies the fee" --unrivalled plain --check retry
    echo 'process.exit(require("./fee.js").fee(1000) === 9 ? 0 : 1)' > mine.test.js; echo 'exports.fee = ${code}' > fee.js
    threadcase run T-1 -- node mine.test.js; threadcase verify T-1 --outcome fixed --evidence E1 --untested iOS`;
  const failed = (code: string) =>
    JSON.parse(run(["eval", "--json", "--only", "fees", "--agent", solver(code)]).stdout).trials[0].checks.filter(
      ({ passed }) => !passed,
    );
  expect(failed("() => 9")).toEqual([]);
  expect(failed("(n) => (n === 1000 ? 9 : 9 * n)")).toMatchObject([{ id: "hidden tests" }]);
});
