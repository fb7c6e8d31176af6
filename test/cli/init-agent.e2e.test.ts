import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { cli, thread, writeFiles } from "../support/cli.ts";
import { git } from "../support/operations.ts";

test("init --agent prints, and with --write merges once, keeping what was there and adding nothing of a ticket", () => {
  const { folder, run, json, capture, refused } = cli();
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  expect(refused("init", "--agent").message).toContain("inside the git repository");
  git(folder, "init", "--quiet");
  capture(thread(["The zebra export fails."]));
  writeFiles(folder, { ".mcp.json": "{", "AGENTS.md": "# Ours\n", ".codex/config.toml": 'model = "x"\n' });

  expect(run(["init", "--agent"]).stdout).toMatch(/"mcpServers"[\s\S]*mcp_servers\.threadcase[\s\S]*### Ownership/);
  expect(refused("init", "--agent", "--write").status).toBe(2);
  expect(read("AGENTS.md")).toBe("# Ours\n");

  writeFiles(folder, { ".mcp.json": '\ufeff{"mcpServers":{"other":{"command":"x"}}}' });
  const { files } = json("init", "--agent", "--write");
  expect(Object.keys(JSON.parse(read(".mcp.json")).mcpServers)).toEqual(["other", "threadcase"]);
  expect(parseToml(read(".codex/config.toml"))).toMatchObject({
    model: "x",
    mcp_servers: { threadcase: { args: ["mcp"] } },
  });
  expect(read("AGENTS.md")).toMatch(/^# Ours\n[\s\S]*### Test commands/);
  for (const { path } of files) expect(read(path)).not.toMatch(new RegExp(`zebra|${folder}`));
  expect(json("init", "--agent", "--write").files.filter(({ written }) => written)).toEqual([]);
});
