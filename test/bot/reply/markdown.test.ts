import { expect, test } from "vitest";
import { cli } from "../../support/cli.ts";
import { callers } from "../../support/operations.ts";
import { operator, world } from "../../support/world.ts";

const markdown = "## Status\n**Still looking**, <!here>. See [the guide](https://docs.example/Fee_(tax)).";
const posted = "*Status*\n*Still looking*, &lt;!here&gt;. See <https://docs.example/Fee_(tax)|the guide>.";
const texts = (blocks) =>
  blocks.flatMap(({ text, elements = [] }) => [text, ...elements].flatMap((each) => each?.text ?? []));

async function drafted(text: string, options = {}) {
  const w = await world(options);
  await w.capture(w.seed(["The export fails with a blank page."])[0]);
  expect((await callers(w.app).agent("draft", { text })).refused).toBeUndefined();
  return w;
}

test("an agent's Markdown is previewed, confirmed and posted as the same markup, with each address shown", async () => {
  const w = await drafted(markdown);
  const shown = [
    posted,
    "Where the links lead:\nthe guide → https://docs.example/Fee_(tax)",
    "Written by an agent. On record: fix not proven, not released, not confirmed by the client.",
  ];
  await w.command("draft");
  expect(texts(w.seenBy(operator).at(-1).blocks)).toEqual(expect.arrayContaining(shown));
  await w.click("Copy");
  expect(w.dialog()).toContain("*Still looking*, <!here>. See the guide (https://docs.example/Fee_(tax)).");
  await w.dismiss();
  await w.command("send");
  expect(texts(w.modal().definition.blocks)).toEqual(expect.arrayContaining(shown));
  await w.submit();
  expect(w.posts).toMatchObject([{ text: posted, pings: false }]);
});

test("the command line shows the reply as it arrives, and keeps the text as it was written", () => {
  const c = cli();
  c.capture([{ ts: "1700000000.000100", user: "U0RINA", text: "The export fails." }]);
  expect(c.json("draft", "T-1", "--text", markdown).draft).toMatchObject({ text: markdown, posted });
  expect(c.run(["draft", "T-1"]).stdout).toContain(
    "*Status*\n*Still looking*, <!here>. See the guide (https://docs.example/Fee_(tax)).",
  );
  expect(c.refused("draft", "T-1", "--text", `${"x".repeat(2981)} https://a.example/`)).toMatchObject({
    code: "draft_too_long",
    message: expect.stringContaining("3,002"),
  });
});

test("Markdown that is too long for the box, but not once it is converted, can still be sent", async () => {
  const w = await drafted("**abc** ".repeat(500));
  await w.command("send");
  expect(w.dialog()).toContain("too long for this box");
  await w.submit();
  expect(w.posts[0].text).toBe("*abc* ".repeat(500).trim());
});

test("the confirmation warns of an overclaim in the operator's language, and sending it is on record", async () => {
  const w = await drafted("We are on it.", { policy: "language: id" });
  await callers(w.app).colleague("draft", { text: "Versi barunya sudah kami rilis." });
  await w.command("send");
  expect(w.dialog()).toMatch(
    /Ditulis oleh agen, lalu diedit oleh operator .*belum terbukti, belum dirilis.*belum mencatat rilisnya/,
  );
  await w.submit();
  expect(w.ticket().sends).toMatchObject([{ state: "sent", warnings: ["unrecorded_release"] }]);
});
