import { describe, expect, test } from "vitest";
import { readThreads, survey } from "../../src/intake/archive.ts";
import { openSource } from "../../src/intake/source.ts";
import { addThread } from "../../src/sandbox/samples.ts";
import { cli } from "../support/cli.ts";
import { sharedData } from "../support/optional.ts";
import { operator, world } from "../support/world.ts";

describe.skipIf(sharedData("exports") === undefined)("public exports", () => {
  test.each([
    ["issue-threads.zip", 15, 1325],
    ["slackdump.zip", 3, 7],
    ["slack-export-viewer.zip", 0, 0],
  ])("%s gives %i tickets with %i messages", (name, count, messages) => {
    const threadcase = cli();
    const { tickets } = threadcase.json("capture", sharedData(`exports/${name}`), "--all");
    expect(tickets).toHaveLength(count);
    expect(tickets.flatMap(({ id }) => threadcase.json("show", id).messages)).toHaveLength(messages);
    for (const { id } of tickets) expect(threadcase.run(["show", id]).stdout.split("\n").length).toBeLessThan(80);
  });

  test("the longest thread goes through shortcut, draft and send", async () => {
    const w = await world();
    const archive = await openSource(sharedData("exports/issue-threads.zip"), () => process.stdin);
    const longest = (await survey(archive.channels)).toSorted((a, b) => b.replies - a.replies).slice(0, 1);
    for await (const { messages, rootTs } of readThreads(archive, longest)) {
      await w.capture(messages[100].ts, operator, addThread(w.workspace, "real", messages).id);
      await w.command("draft");
      await w.command("send");
      await w.submit();
      expect(w.posts).toMatchObject([{ threadTs: rootTs }]);
    }
    archive.close();
    expect(w.ticket().messages).toHaveLength(246);
  });
});
