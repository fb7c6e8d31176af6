import { expect, test } from "vitest";
import { writeFiles } from "../support/cli.ts";
import { connected } from "../support/mcp.ts";

const numbers = (count: number) => Array.from({ length: count }, (_, at) => at + 1);

/** Follows each page's own words to the next, and checks the size of every one. */
async function allPages(client, name, input) {
  const result = await client.callTool({ name, arguments: input });
  expect(JSON.stringify(result).length).toBeLessThanOrEqual(40_000);
  const [{ text }] = result.content;
  const item = /^\[Page .* look_up with item "(.*)"\.\]$/m.exec(text)?.[1];
  expect(result.structuredContent.page?.next ?? undefined).toBe(item);
  return [{ ...result.structuredContent, text }, ...(item ? await allPages(client, "look_up", { item }) : [])];
}

const linesOf = (pages) => pages.flatMap(({ text }) => text.split("\n"));

test("a long log arrives whole and quoted, however its lines swell as JSON", async () => {
  const { client, call, onTicket, folder } = await connected();
  const lines = numbers(3000).map((at) => `OBEY ${at} ${'"\\'.repeat(at % 20)}.`);
  writeFiles(folder, { "big.log": [...lines, "😀OBEY".repeat(12_000)].join("\n") });
  await onTicket("record", { evidence: [{ file: "big.log", text: "The log" }] });

  const pages = await allPages(client, "look_up", { ticket: "T-1", item: "E1" });
  const said = linesOf(pages).filter((line) => /OBEY|😀/.test(line));
  expect(said.slice(0, 3000)).toEqual(lines.map((line) => `> ${line}`));
  const pieces = said.slice(3000);
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.filter((line) => !line.startsWith("> ") || !line.isWellFormed())).toEqual([]);
  expect(pieces.map((line) => line.slice(2)).join("")).toBe("😀OBEY".repeat(12_000));

  const { next } = await onTicket("record", { next: "Retry a payment" });
  expect(await call("look_up", { item: `P1.${pages.length}` })).toEqual({ ...pages.at(-1), next });
  expect((await call("look_up", { item: `P1.${pages.length + 1}` })).error.message).toContain("no such page");
});

test("an ordinary ticket takes one call, with all of its fields", async () => {
  const { client, onTicket, json, run } = await connected();
  await onTicket("record", { claims: numbers(100).map((at) => ({ text: `Order ${at} has two fees` })) });
  const pages = await allPages(client, "show", { ticket: "T-1" });
  expect(pages).toHaveLength(1);
  expect(pages[0].text).toBe(run(["show", "T-1"]).stdout.trimEnd());
  expect(pages[0].claims).toHaveLength(json("show", "T-1").claims.length);
});

test("the largest case.md takes two calls or one read, and every claim and message can be reached", async () => {
  const messages = numbers(400).map(
    (at) => `Order ${at} fails at checkout. ${"The page then stays blank. ".repeat(12)}`,
  );
  const { client, json } = await connected(messages);

  const resource = await client.readResource({ uri: "threadcase://tickets/T-1/case.md" });
  const [{ text }] = resource.contents;
  expect(text.length).toBeGreaterThan(30_000);
  const prompt = await client.getPrompt({ name: "work", arguments: { ticket: "T-1" } });
  expect(prompt.messages[0].content.text).toContain(text);

  const pages = await allPages(client, "show", { ticket: "T-1" });
  expect(`${pages[0].text.replace(/\n\[Page.*$/, "")}${pages[1].text.replace(/\n\n\[Page.*$/, "")}`).toBe(text);
  expect(pages[1].text).toContain("The text is complete");
  expect(pages[0]).toMatchObject({ id: "T-1", status: "captured", evidence: [] });
  const ids = (claims) => claims.map(({ id }) => id);
  expect(ids(pages.flatMap(({ claims = [] }) => claims))).toEqual(ids(json("show", "T-1").claims));

  const range = linesOf(await allPages(client, "look_up", { ticket: "T-1", item: "1-" }));
  expect(range.filter((line) => line.startsWith("> Order"))).toEqual(messages.map((each) => `> ${each.trim()}`));
});

test("the resource, the prompt and a refusal are paged too", async () => {
  const { client, call } = await connected(numbers(150).map((at) => `Order ${at} says ${'"no" "go" '.repeat(30)}`));
  const resource = await client.readResource({ uri: "threadcase://tickets/T-1/case.md" });
  const prompt = await client.getPrompt({ name: "work", arguments: { ticket: "T-1" } });
  for (const each of [resource, prompt]) expect(JSON.stringify(each).length).toBeLessThanOrEqual(40_000);
  expect(resource.contents[0].text).toMatch(/item "P1\.2"\.\]$/);
  expect((await call("look_up", { item: "P1.2" })).text).toContain("Order 150");

  const unknown = Object.fromEntries(numbers(4000).map((at) => [`field${at}`, 1]));
  const pages = await allPages(client, "show", { ticket: "T-1", ...unknown });
  expect(pages[0].error.code).toBe("bad_usage");
  expect(pages.at(-1).text).toContain("field4000");
});
