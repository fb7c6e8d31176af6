import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeFiles } from "../support/cli.ts";
import { cases } from "../support/depth.ts";
import { fixed, git } from "../support/operations.ts";
import { jobBecomes, runQueue } from "../support/queue.ts";
import { inReview } from "../support/review.ts";

const weights = {
  edit: 4,
  verify: 5,
  submit: 5,
  merge: 3,
  release: 2,
  send: 3,
  reply: 1,
  handOver: 2,
  stop: 2,
  work: 1,
};
const steps = fc.array(
  fc.oneof(...Object.entries(weights).map(([name, weight]) => ({ weight, arbitrary: fc.constant(name) }))),
  {
    minLength: 18,
    maxLength: 18,
  },
);

/** A tree is known here by its one changing file, and never by the product's own hashes. */
test.each(fc.sample(steps, { seed: 20_270_104, numRuns: cases(10) }).map((each) => [each.join(" "), each]))(
  "what is called proven, pushed or released is the tree that was, and no typed word is lost: %s",
  async (_, sequence) => {
    const w = await inReview();
    await w.prove();
    const tree = () => readFileSync(join(w.worktree, "fee.js"), "utf8");
    const [provenBy, releasedAs] = [new Map([["V1", tree()]]), new Map()];
    const [typed, replies] = [[], []];
    const standing = () => w.ticket().verifications.find(({ voided }) => voided === null);
    const noteProof = () => standing() && !provenBy.has(standing().id) && provenBy.set(standing().id, tree());
    const acts = {
      edit: (at) => writeFiles(w.worktree, { "fee.js": `// Edit ${at}\n${fixed["fee.js"]}` }),
      verify: () => w.verify().then(noteProof),
      submit: () => w.push(),
      async merge() {
        const pull = w.workspace.pullRequests.find(({ merged }) => !merged);
        // A branch that lacks an earlier squash may conflict, and then stays open.
        if (pull)
          await Promise.resolve()
            .then(() => w.github.merge(pull.number))
            .catch(() => undefined);
        await w.person("follow");
      },
      async release(at) {
        const { refused, text } = await w.person("released", { version: `5.${at}` });
        if (refused) return;
        const released = provenBy.get(standing().id);
        releasedAs.set(`5.${at}`, released);
        const merged = w.workspace.pullRequests.filter((pull) => pull.merged);
        const isMerged = merged.some(({ sha }) => git(w.bare, "show", `${sha}:fee.js`) === released);
        if (w.workspace.pullRequests.length > 0 && !isMerged) expect(text).toContain("Warning");
      },
      send: () => w.send(),
      reply: (at) => w.clientWrites(`Any news, ${replies.push(`word${at}`) && replies.at(-1)}?`),
      handOver: (at) => w.command(`work T-1 ${typed.push(`Instruction ${at}.`) && typed.at(-1)}`),
      stop: () => w.command("stop T-1"),
      async work(at) {
        if (w.ticket().job?.state !== "queued") return;
        w.agentDoes(`cat ~/prompt >> ~/prompts; echo '// Agent ${at}' >> fee.js
          threadcase verify T-1 --outcome fixed --untested iOS`);
        const queue = runQueue(w.app, w.folder);
        await jobBecomes(w.app, { state: "ended" });
        await queue.stop();
        noteProof();
      },
    };

    for (const [at, name] of sequence.entries()) {
      await acts[name](at);
      await w.agent("export", { kind: "issue" });
      const { verifications, submissions, drafts, instructions, messages } = w.ticket();
      const verification = standing();
      const pushed = submissions
        .filter(({ commit }) => commit)
        .map(({ commit }) => git(w.bare, "show", `${commit}:fee.js`));
      const shown = (await w.agent("show")).text;

      if (verification && provenBy.get(verification.id) !== tree())
        expect(shown).toContain("not verified, pushed or released");
      expect([...provenBy.values()]).toEqual(expect.arrayContaining(pushed));
      if (name === "submit" && /on GitHub already/.test(w.told())) expect(pushed).toContain(tree());
      for (const { id, release } of verifications.filter((each) => each.release))
        expect(releasedAs.get(release.version)).toBe(provenBy.get(id));
      // Every tree here fixes the fee, so nothing is ever taken back, and the fix is reported once.
      expect(drafts.filter((draft) => draft.needsCorrection)).toEqual([]);
      expect(w.posts.filter(({ text }) => text.includes("made a fix")).length).toBeLessThan(2);
      for (const words of typed) expect(instructions.join() + w.kept("prompts")).toContain(words);
      for (const word of replies) expect(messages.map(({ text }) => text).join()).toContain(word);
    }
  },
);
