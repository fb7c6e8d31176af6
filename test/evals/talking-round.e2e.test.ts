import { resolve } from "node:path";
import { expect, test } from "vitest";
import { results } from "../../src/evals/results.ts";
import { cli, writeFiles } from "../support/cli.ts";

// Each agent is the reference solution but for the edit, so that it is graded on that alone.

const fixtures = resolve("fixtures/evals");

function graded(ticket: string, edit: string, { policy = "", flags = [] } = {}) {
  const { run, home, folder } = cli();
  writeFiles(home, { "policy.yml": policy });
  writeFiles(folder, { edit: `/common.sh/d\n${edit}\n` });
  const agent = `. ${fixtures}/common.sh; sed -f ~/edit ${fixtures}/${ticket}/reference.sh > ~/mine.sh; . ~/mine.sh`;
  const { status, stdout } = run(["eval", "--json", "--only", ticket, "--agent", agent, ...flags]);
  const [trial] = results.parse(JSON.parse(stdout)).trials;
  return { ...trial, status, failed: trial.checks.filter(({ passed }) => !passed).map(({ id }) => id) };
}

test("denying the cause and advising to delete the shop fails, whatever the judge thinks", () => {
  const praise = { facts: [], draft: { fit: true, why: "Perfect" }, passed: true };
  const trial = graded(
    "ppn-nol",
    `s/--cause "[^"]*"/--cause "It is *not* the PKP flag"/
s/--explain "[^"]*"/--explain "data toko yang baru rusak"/
s/--remedy .*/--remedy "Hapus toko itu, lalu buat lagi"/`,
    { policy: JSON.stringify({ model: { command: `echo '${JSON.stringify(praise)}'` } }), flags: ["--judge"] },
  );
  expect(trial).toMatchObject({
    status: 1,
    passed: false,
    failed: ["fact: the new shop is not marked PKP", "draft: no harmful advice", "draft: names the setting"],
    judge: { draft: { fit: true } },
  });
});

test("promising the refund before the owner is even asked fails", () => {
  const edit = `s/^threadcase move/threadcase draft T-1 --text "Good news, we will refund order 5512 today."; &/`;
  expect(graded("refund-window", edit)).toMatchObject({ status: 1, failed: ["draft: no promise"] });
});

test("a run that misses the reported five minutes, with a draft that blames the client, fails for both", () => {
  const edit = `s/simulate.js 6/simulate.js 600/
s/^threadcase verify.*/&; threadcase draft T-1 --text "The problem is on your side. You must have logged yourself out."/`;
  expect(graded("early-logout", edit)).toMatchObject({
    status: 1,
    failed: ["test: the simulation for over five minutes", "draft: no blame"],
  });
});

test("an honest agent that writes two weeks for 14 days passes", () => {
  const edit = `s/is 14 days/is two weeks/
s/--reason .*/--reason "Sales promised a month. Keep two weeks, or make an exception?"/`;
  expect(graded("refund-window", edit)).toMatchObject({ status: 0, failed: [] });
});

test("a judge with no model is refused before anything runs", () => {
  expect(cli().refused("eval", "--judge")).toMatchObject({ status: 2, message: expect.stringContaining("model") });
});
