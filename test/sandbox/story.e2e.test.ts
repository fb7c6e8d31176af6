import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pageAt } from "../support/browser.ts";
import { cli, scratch, writeFiles } from "../support/cli.ts";
import { browserPath } from "../support/optional.ts";

const address = /http:\/\/127\.0\.0\.1:\d+/;
const slowly = { timeout: 60_000 };

/** A visitor with a token, a `gh`, git hooks and signing of their own. Each program leaves `used` behind if it runs. */
function visitor() {
  const home = scratch();
  const [used, program] = [join(home, "used"), join(home, "bin/gh")];
  const script = `#!/bin/sh\ntouch ${used}\nexit 1\n`;
  const programs = { "bin/gh": script, "hooks/pre-commit": script, "hooks/post-checkout": script };
  const settings = `[user]\nname = Visitor\n[commit]\ngpgSign = true\n[gpg]\nprogram = ${program}\n[core]\nhooksPath = ${home}/hooks\n`;
  writeFiles(home, { ...programs, ".gitconfig": settings });
  for (const name of Object.keys(programs)) chmodSync(join(home, name), 0o755);
  return { used, ...cli({ HOME: home, PATH: `${home}/bin:${process.env.PATH}`, GITHUB_TOKEN: "the-visitors" }) };
}

async function opened(url: string) {
  const found = await pageAt(url);
  const press = (name: string) =>
    found.page.locator("nav, main, dialog").getByRole("button", { name, exact: true }).last().click(slowly);
  const capture = () =>
    found.page.locator("#channel").getByRole("button", { name: "Capture as ticket" }).first().click();
  return { ...found, press, capture };
}

describe.skipIf(browserPath === undefined)("in Chromium", { timeout: 120_000 }, () => {
  test("the first sample is answered from the docs: capture, hand over, send", async () => {
    const { page, press, capture, type, shows } = await opened(await cli().start(["sandbox"]).says(address));
    await capture();
    await press("Hand to the agent");
    await page.getByRole("button", { name: "Open", exact: true }).waitFor(slowly);
    await type("/ticket send");
    await shows("dialog").toMatch(/larger orders.*Bandung alone \[2\]\..*no source.*docs\/delivery\.md:7.*your call/s);
    await shows("#counter").toMatch(/: 0$/);
    await press("Send to thread");
    await shows("#thread .message").toMatch(/Bandung alone\. A test order[^[]*example\.com\/docs\/delivery/);
  });

  test("capture, hand over, proof, pull request and send take at most eight actions, and a restart keeps them", async () => {
    const { start, folder, used } = visitor();
    const first = start(["sandbox", "--keep", "my trial"]);
    const { page, press, capture, type, shows } = await opened(await first.says(address));
    await press("# support-tokokita");
    // The page does the counting, so no step can be left out. Enter in a form clicks its button, and counts as one.
    await page.evaluate("window.actions = 0; addEventListener('click', () => window.actions++, true)");
    await shows("header").toContain("scripted agent");

    await capture();
    await press("Hand to the agent");
    await press("Open");
    await shows("#channel .ephemeral").toMatch(/expected 1 fee, got 2/);
    await press("Preview pull request");
    await shows("dialog").toMatch(/tokokita\/shop[\s\S]*\+ {2}order\.fees\.push/);
    await press("Open pull request");
    await shows("dialog").toContain("Opened draft pull request");
    await press("Close");
    await type("/ticket send");
    await shows("dialog").toContain("fix proven, not released");
    await shows("#counter").toMatch(/: 0$/);
    await press("Send to thread");
    await shows("#thread .message").toContain("belum dirilis");
    await shows("#counter").toMatch(/: 1$/);
    expect(await page.evaluate("window.actions")).toBe(8);

    first.child.kill("SIGINT");
    await first.exited;
    await page.goto(`${await start(["sandbox", "--keep", "my trial"]).says(address)}/pull/1`);
    await shows(".pull").toMatch(/Charge the delivery fee once[\s\S]*Draft[\s\S]*expected 1 fee/);
    await press("# support-tokokita");
    await type("/ticket status T-1");
    await shows("#channel .ephemeral").toContain("Check GitHub");
    await press("GitHub stand-in");
    await press("Request changes");
    await press("Fail the check");
    await press("# support-tokokita");
    await press("Check GitHub");
    await press("Have the agent fix it");
    await press("Preview pull request");
    await shows("dialog").toContain("adds to pull request #1");
    await page.locator("dialog button.primary").click();
    await press("Close");
    await press("GitHub stand-in");
    await shows(".pull").toMatch(/\+ *\/\//);
    await press("Mark ready and merge");
    await shows(".pull").toContain("Merged");
    await press("# support-tokokita");
    const cards = page.locator("#channel .ephemeral");
    await shows("#channel").toContain("Check GitHub");
    const earlier = await cards.count();
    await type("/ticket status T-1");
    // An earlier card has the same button.
    await expect.poll(() => cards.count()).toBeGreaterThan(earlier);
    await press("Check GitHub");
    await shows("#channel .ephemeral").toContain("Merged is not released");

    const origin = join(folder, "my trial/sandbox-repositories/shop.git");
    expect(execFileSync("git", ["-C", origin, "log", "-2", "--format=%an: %s", "main"], { encoding: "utf8" })).toMatch(
      /^Threadcase sandbox: Say why.*\nThreadcase sandbox: Charge the delivery fee once/,
    );
    expect(existsSync(used)).toBe(false);
  });

  test.runIf(process.platform === "linux")(
    "where no wall can be made, it says so, and its agent still proves the fix",
    async () => {
      const bin = writeFiles(scratch(), { bwrap: "#!/bin/sh\nexit 1\n" });
      chmodSync(join(bin, "bwrap"), 0o755);
      const sandbox = cli({ PATH: `${bin}:${process.env.PATH}` }).start(["sandbox"]);
      await sandbox.says(/No wall can be made on this machine/);
      const { press, capture, shows } = await opened(await sandbox.says(address));
      await press("# support-tokokita");
      await capture();
      await press("Hand to the agent");
      await press("Open");
      await shows("#channel .ephemeral").toMatch(/expected 1 fee, got 2/);
    },
  );

  test("the scripted agent says that it has no script for another thread, and blocks", async () => {
    const { press, capture, shows, page } = await opened(await cli().start(["sandbox"]).says(address));
    await press("# support-acme");
    await capture();
    await press("Hand to the agent");
    await page.getByRole("button", { name: "Answer the agent" }).last().waitFor(slowly);
    await shows("#channel .ephemeral").toMatch(/blocked[\s\S]*no script for this thread/i);
  });
});

test("without git the sandbox starts and says what it lacks, and a later start with git adds it", async () => {
  const kept = join(scratch(), "trial");
  // Node's own folder is also on the sandbox's PATH and may hold git, so this one fails as a missing git does.
  const bin = writeFiles(scratch(), { git: "#!/bin/sh\nexit 127\n" });
  chmodSync(join(bin, "git"), 0o755);
  const without = cli({ PATH: bin }).start(["sandbox", "--keep", kept]);
  await without.says(/is ready[\s\S]*they need git/);
  const policy = () => readFileSync(join(kept, "sandbox-data/policy.yml"), "utf8");
  expect(policy()).not.toContain("agent");
  without.child.kill("SIGINT");
  await without.exited;

  const url = await cli().start(["sandbox", "--keep", kept]).says(address);
  expect(policy()).toContain("agent: sh scripted-agent.sh");
  // A command that is run on this data folder finds the stand-in, which takes no other token.
  expect(readFileSync(join(kept, "sandbox-data/.env"), "utf8")).toBe(`GITHUB_API_URL=${url}\nGITHUB_TOKEN=sandbox\n`);
  const answer = await fetch(`${url}/repos/tokokita/shop`, { headers: { authorization: "token the-visitors" } });
  expect(answer.status).toBe(401);
});
