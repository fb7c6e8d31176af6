import { describe, expect, test } from "vitest";
import { sandboxPage } from "../support/browser.ts";
import { browserPath } from "../support/optional.ts";

async function withTicket() {
  const found = await sandboxPage();
  const { page, shows } = found;
  const press = (name: string, within = "body") =>
    page.locator(within).getByRole("button", { name, exact: true }).first().click();
  async function become(label: string) {
    await page.getByLabel("You are").selectOption({ label });
    await press("# support-tokokita");
  }
  await press("# support-tokokita");
  await press("Capture as ticket", "#channel");
  await shows("#channel .ephemeral").toMatch(/Only visible to you[\s\S]*T-1[\s\S]*Halo Kak/);
  return { ...found, press, become };
}

describe.skipIf(browserPath === undefined)("in Chromium", () => {
  test("capture, review, draft and send; the client sees nothing until the send", async () => {
    const { page, type, shows, press, become, closeDialog } = await withTicket();
    await page.getByLabel("More…").selectOption({ label: "Confirm or rule out" });
    await press("Review", "dialog");
    await page.getByLabel("Verdict").selectOption({ label: "Confirm it" });
    await page.getByLabel("what you saw yourself").fill("Two fee rows in order 1841");
    await press("Save");
    await shows("#channel .ephemeral").toMatch(/Confirmed: .*ongkir tertagih/);
    await closeDialog();
    await type("/ticket draft");
    await shows("#channel .ephemeral").toContain("I replied myself");

    await become("Rina (client)");
    await expect.poll(() => page.locator(".ephemeral").count()).toBe(0);
    expect(await page.locator("#thread").innerText()).not.toContain("Threadcase");
    await page.getByLabel("Reply in thread").fill("Ada kabar?");
    await page.keyboard.press("Enter");
    await shows("#thread .message").toContain("Ada kabar?");

    await become("Dewi (operator)");
    await type("/ticket send");
    await page.locator("dialog textarea").fill("Kami cek dulu ya <b>Kak</b>.");
    await shows("dialog").toMatch(/shared externally[\s\S]*Ada kabar\?/);
    await shows("#counter").toMatch(/: 0$/);
    await press("Send to thread");
    await shows("#counter").toMatch(/: 1$/);
    await become("Rina (client)");
    await shows("#thread .message").toContain("Kami cek dulu ya <b>Kak</b>.");
  });

  test("the first sample's card fits on a 1280×800 screen, with its buttons", async () => {
    const { page } = await withTicket();
    await page.setViewportSize({ width: 1280, height: 800 });
    const [card, pane] = await Promise.all(
      ["#channel .ephemeral", "#channel"].map((each) => page.locator(each).boundingBox()),
    );
    expect(card.y).toBeGreaterThanOrEqual(pane.y);
    expect(card.y + card.height).toBeLessThanOrEqual(pane.y + pane.height);
  });

  test("a second operator sees a private channel's ticket only while he is in the channel", async () => {
    const { page, type, shows } = await sandboxPage();
    const secure = page.getByRole("button", { name: "# acme-security (private)" });
    const become = (name: string) => page.getByLabel("You are").selectOption({ label: `${name} (operator)` });
    async function andiAsks(answer: string) {
      await become("Andi");
      await page.getByRole("button", { name: "# support-acme" }).click();
      await type("/ticket status T-1");
      await shows("#channel .ephemeral").toContain(answer);
    }
    await secure.click();
    await page.locator("#channel").getByRole("button", { name: "Capture as ticket" }).click();
    await shows("#channel .ephemeral").toContain("payroll report");
    await andiAsks("There is no ticket");

    await become("Dewi");
    await secure.click();
    await type("/invite @andi");
    await shows("#channel .message").toMatch(/Andi[\s\S]*was added/);
    await andiAsks("payroll report");
    await secure.click();
    await type("/leave");
    await expect.poll(() => secure.count()).toBe(0);
    await andiAsks("There is no ticket");
  });

  test("Esc keeps an edit, and its Markdown is drawn as Slack would draw it", async () => {
    const { page, type, shows } = await withTicket();
    await type("/ticket send");
    await page
      .locator("dialog textarea")
      .fill("**Ongkir** = 2 * 3 * 4, see [the guide](https://example.com/Fee_(tax))\n    at fee_total");
    await page.keyboard.press("Escape");
    await shows("#channel .ephemeral").toContain("kept as the draft");
    await type("/ticket send");
    await shows("dialog").toContain("Ongkir = 2 * 3 * 4, see the guide\n");
    await shows("dialog").toContain("\n    at fee_total");
    expect(await page.locator("dialog b", { hasText: "Ongkir" }).count()).toBe(1);
    expect(await page.locator("dialog a", { hasText: "the guide" }).getAttribute("href")).toBe(
      "https://example.com/Fee_(tax)",
    );
  });

  test("an owner answers in their Home, and edits and deletes their own messages", async () => {
    const { page, type, shows, press, become, closeDialog } = await withTicket();
    await page.getByLabel("More…").selectOption({ label: "Wait, or ask an owner" });
    await page.getByLabel("Waiting for").selectOption({ label: "An owner" });
    await page.getByLabel("A question for the owner").fill("Refund by hand?");
    await press("Save");
    await shows("#channel .ephemeral").toContain("Sari has to decide");
    await closeDialog();

    await become("Sari (owner)");
    await press("Threadcase Home");
    await press("Answer");
    await page.locator("dialog textarea").fill("Yes, by hand");
    await press("Save");
    await shows("dialog").toContain("Your decision is recorded");
    await press("Close", "dialog");
    await shows(".home").toContain("No question waits");
    page.once("dialog", (prompt) => void prompt.accept("Tunggu dulu"));
    await press("Edit", "#thread");
    await shows("#thread").toContain("Tunggu dulu (edited)");
    await press("Delete", "#thread");
    await shows("#thread").not.toContain("Tunggu dulu");

    await become("Dewi (operator)");
    await type("/ticket status T-1");
    await shows("#channel .ephemeral").toMatch(/Refund by hand\?\s+Sari answered\s+Yes, by hand/);
    await shows("#counter").toMatch(/: 0$/);
  });
});
