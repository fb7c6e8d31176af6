import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { png, tar } from "../../support/bundles.ts";
import { bytesIn, cli, scratch, thread, writeFiles } from "../../support/cli.ts";
import { noWall } from "../../support/home.ts";
import { mcp } from "../../support/mcp.ts";
import { oneTicket, repository } from "../../support/operations.ts";
import { zip } from "../../support/zip.ts";

const log = "INFO start DB_PASSWORD=hunter2\nERROR pool exhausted\n";
const bundle = gzipSync(await tar({ "conf/app.ini": "workers = 4", "logs/app.log": log }));
const files = [
  { id: "F01", name: "logs.tar.gz" },
  { id: "F02", name: "screen.png", mimetype: "image/png" },
];
const bare = (listed = files) => ({
  "channels.json": [{ id: "C0HELP", name: "help" }],
  "help/2026-03-09.json": thread([{ text: "Checkout fails.", files: listed }, "Looking."], 1_800_000_000),
});
const uploads = { "__uploads/F01/logs.tar.gz": bundle, "__uploads/F02/screen.png": png() };
const attachments = { "help/attachments/F01-logs.tar.gz": bundle, "help/attachments/F02-screen.png": png() };
const asFolder = (held) => writeFiles(scratch(), held);
const asZip = (held) => join(writeFiles(scratch(), { "export.zip": zip(held) }), "export.zip");
const ticket = "T-2";

async function imported(policy: string, source = asFolder({ ...bare(), ...uploads })) {
  const d = await oneTicket({ policy });
  await d.agent("capture", { source });
  return d;
}

test.each([
  ["a folder with __uploads", () => asFolder({ ...bare(), ...uploads })],
  ["a zip with attachments", () => asZip({ ...bare(), ...attachments })],
])("%s gives its logs, redacted, and no image by default", async (_, source) => {
  const d = await imported("", source());
  expect(d.ticket(ticket).claims.map(({ text }) => text)).toEqual([
    "Checkout fails.",
    "ERROR pool exhausted",
    "Looking.",
  ]);
  expect((await d.agent("show", { ticket })).text).toMatch(
    /## Not read\n.*screen\.png.*keep_images[\s\S]*File "logs\/app.log" in "logs.tar.gz", read:[\s\S]*pool exhausted/,
  );
  await d.agent("evidence add", { ticket, message: "1" });
  expect(d.ticket(ticket).evidence[0].summary).toBe("ERROR pool exhausted");
  expect(bytesIn(d.home)).not.toMatch(/hunter2|screenshot-pixels/);
  expect(await d.agent("image", { ticket, image: "I1" })).toEqual({ refused: "bad_usage" });
});

test("a later export adds the files without counting as an edit, and one without them takes nothing away", async () => {
  const d = await imported("keep_images: true", asFolder(bare()));
  await d.agent("capture", { source: asFolder({ ...bare(), ...uploads }) });
  const { messages, claims, threadVersion } = d.ticket(ticket);
  expect([threadVersion, claims.at(-1).text, messages[0].files.length]).toEqual([1, "ERROR pool exhausted", 4]);
  await d.agent("capture", { source: asFolder(bare()) });
  expect(d.ticket(ticket)).toMatchObject({ messages, claims });
});

test("neither a path in a message nor a link leads out of the export", async () => {
  const outside = asFolder({ "private.log": "ERROR from outside", "day.json": thread(["ERROR from outside", "Yes"]) });
  const target = join(outside, "private.log");
  const source = asFolder(
    bare([
      { id: "F01", name: "private.log" },
      { id: "F02", name: "private.log" },
      { id: `../../../../..${outside}`, name: "private.log", url_private: target, url_private_download: target },
    ]),
  );
  mkdirSync(join(source, "__uploads/F01"), { recursive: true });
  symlinkSync(target, join(source, "__uploads/F01/private.log"));
  symlinkSync(outside, join(source, "__uploads/F02"));
  const d = await imported("", source);
  expect(d.ticket(ticket).messages[0].files.map(({ artifact }) => artifact)).toEqual([null, null, null]);

  symlinkSync(join(outside, "day.json"), join(source, "help/2026-03-10.json"));
  expect(await d.agent("capture", { source, all: true })).toEqual({ refused: "bad_source" });
  expect(bytesIn(d.home)).not.toContain("from outside");
});

test.each([
  ["true", true],
  ["[C0HELP]", true],
  ["[C0OTHER]", false],
  ["no", false],
])("with keep_images: %s, the image is kept: %s", async (rule, kept) => {
  const d = await imported(`keep_images: ${rule}`);
  const { text } = await d.agent("show", { ticket });
  expect([bytesIn(d.home).includes("screenshot-pixels"), /## Images\nNOT REDACTED.*\n- I1 "screen/.test(text)]).toEqual(
    [kept, kept],
  );
});

test("redact leaves an image whole and says so, and erase removes it", async () => {
  const d = await imported("keep_images: true");
  const { path } = (await d.agent("image", { ticket, image: "i1" })).image;
  expect((await d.person("redact", { ticket, stdin: "screenshot-pixels" })).text).toContain("T-2 has images");
  expect(readFileSync(path)).toEqual(png());
  await d.person("erase", { ticket });
  expect(bytesIn(d.home)).not.toMatch(/screenshot-pixels|pool exhausted|logs\/app\.log/);
});

test("an image expires only once its ticket is closed", async () => {
  const d = await imported("keep_images: true");
  await d.person("prune", { days: 0 });
  expect(bytesIn(d.home)).toContain("screenshot-pixels");
  await d.person("close", { ticket, as: "answered" });
  await d.person("prune", { days: 0 });
  expect(bytesIn(d.home)).not.toContain("screenshot-pixels");
  expect((await d.agent("show", { ticket })).text).toMatch(/## Images\n- Expired/);
});

function withImage(env = {}) {
  const threadcase = cli(env);
  writeFiles(threadcase.home, { "policy.yml": "keep_images: true" });
  threadcase.json("capture", asZip({ ...bare(), ...uploads }));
  return threadcase;
}

test("an image survives backup and restore, and goes when the policy stops allowing it", () => {
  const { backup } = withImage().json("backup", scratch());
  const { json, refused, home } = cli();
  json("restore", backup.folder);
  writeFiles(home, { "policy.yml": "keep_images: true" });
  const { path } = json("image", "T-1", "I1").image;
  expect([backup.damaged, readFileSync(path)]).toEqual([[], png()]);

  writeFiles(home, { "policy.yml": "keep_images: false" });
  expect(refused("image", "T-1", "I1").message).toContain("keep_images");
  expect([json("prune").files, existsSync(path)]).toEqual([1, false]);
});

test("an agent gets the image over MCP, and as a file for the length of its shift", async () => {
  const threadcase = withImage({ THREADCASE_REPOS: repository() });
  const { client } = await mcp(threadcase);
  const { content, structuredContent } = await client.callTool({
    name: "look_up",
    arguments: { ticket: "T-1", item: "I1" },
  });
  expect([structuredContent, ...content]).toEqual([
    undefined,
    { type: "text", text: expect.stringContaining("NOT REDACTED") },
    { type: "image", mimeType: "image/png", data: png().toString("base64") },
  ]);

  writeFiles(threadcase.home, { "policy.yml": `keep_images: true\n${noWall}` });
  threadcase.run(["work", "T-1", "--agent", `cp "$(grep -o '/.*/I1[.]png$')" ~/seen`]);
  expect(readFileSync(join(threadcase.folder, "seen"))).toEqual(png());
  expect(bytesIn(join(threadcase.home, "handoffs"))).not.toContain("screenshot-pixels");
});
