import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { cli, thread, writeFiles } from "../support/cli.ts";
import { repository } from "../support/operations.ts";

const error = "Payroll export fails with PayrollRenderError: column net_salary missing";
const channels = { support: "C0SUPPORT", sales: "C0SALES", hr: "G0HR", legal: "G0LEGAL" };

/** A ticket in each of two public and two private channels, all about one error. Each names its channel in capitals. */
function workspace(policy = {}) {
  const threadcase = cli({ THREADCASE_REPOS: repository() });
  const all = Object.entries(channels).map(([name, id]) => ({ id, name }));
  writeFiles(threadcase.folder, {
    "export/channels.json": all.slice(0, 2),
    "export/groups.json": all.slice(2),
    ...Object.fromEntries(
      all.map(({ name }, at) => [
        `export/${name}/2023-11-14.json`,
        thread([`ONLY${name.toUpperCase()}: ${error}`, "Any news?"], 1_700_000_000 + at * 10),
      ]),
    ),
  });
  threadcase.json("capture", "export", "--all");
  writeFiles(threadcase.home, { "policy.yml": policy });
  const idOf = (name: string) => threadcase.json("list", "--channel", name).tickets[0].id;
  const says = (channel: string, agent: string) => threadcase.run(["work", idOf(channel), "--agent", agent]).stderr;
  return { ...threadcase, idOf, says };
}

const looksEverywhere = `cat - "$THREADCASE_CASE_FILE"; threadcase list; threadcase inbox; threadcase search payroll
  threadcase similar $THREADCASE_TICKET; threadcase dump; threadcase events
  for id in T-1 T-2 T-3 T-4; do for command in show timeline report events; do threadcase $command $id; done; done`;

test.each([
  ["support", [], ["sales", "support"]],
  ["hr", [], ["hr", "sales", "support"]],
  ["support", ["#legal"], ["legal", "sales", "support"]],
  ["support", ["G0HR"], ["hr", "sales", "support"]],
])("an agent on a ticket of #%s, with `agent.reads` %j, sees those of %j", (channel, reads, visible) => {
  const { says } = workspace(reads.length > 0 ? { agent: { reads } } : {});
  const seen = says(channel, `{ ${looksEverywhere}; } 2>&1 | grep -o 'ONLY[A-Z]*' | sort -u`);
  expect(seen.match(/(?<=ONLY)[A-Z]+/g)).toEqual(visible.map((name) => name.toUpperCase()));
});

test("a hidden ticket is answered like one that does not exist, and a visible one cannot be changed", () => {
  const { says, idOf, json } = workspace();
  const [own, hidden, other] = ["support", "hr", "sales"].map(idOf);
  json("link", own, hidden);
  expect(says("support", `cat; threadcase show ${own} --json`)).not.toMatch(new RegExp(`${hidden}\\b|ONLYHR`));
  const asks = (id: string) =>
    `threadcase show ${id}; threadcase link ${own} ${id}; threadcase draft ${own} --from ${id}`;
  const answers = (id: string) =>
    says("support", `{ ${asks(id)}; } 2>&1`)
      .replaceAll(id, "ID")
      .replace(/W\d/g, "");
  expect(answers(hidden)).toBe(answers("T-99"));

  expect(says("support", `threadcase next ${other} Look`)).toContain("started for one ticket");
});

test("the door serves MCP over HTTP to the shift's token alone, and only until the shift ends", async () => {
  const { start, idOf, events } = workspace();
  const own = idOf("support");
  const working = start(["work", own, "--agent", 'echo "<$THREADCASE_SHIFT>" | sed "s/\\(.\\)/\\1 /g"; sleep 600']);
  const token = (await working.says(/(?<=<).*(?=>)/)).replaceAll(" ", "");
  const url = new URL(`http://127.0.0.1:${Number.parseInt(token, 10)}/mcp`);
  const post = (bearer: string) => fetch(url, { method: "POST", headers: { authorization: `Bearer ${bearer}` } });
  expect((await post(`${token}0`)).status).toBe(401);

  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit }));
  onTestFinished(() => client.close());
  const call = async (name: string, input: object) =>
    (await client.callTool({ name, arguments: input })).structuredContent;
  await call("record", { ticket: own, next: "Look at the export" });
  expect(events(own, "--type", "next")).toMatchObject([{ actor: "agent:W1" }]);
  expect((await call("show", { ticket: idOf("hr") })).error.code).toBe("ticket_not_found");
  await expect(client.readResource({ uri: `threadcase://tickets/${idOf("hr")}/case.md` })).rejects.toThrow();

  working.child.kill();
  await working.exited;
  await expect(post(token)).rejects.toThrow();
});
