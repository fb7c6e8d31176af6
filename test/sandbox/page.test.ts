import { expect, test } from "vitest";
import { sandboxPage } from "../support/browser.ts";
import { browserPath } from "../support/optional.ts";

test.skipIf(browserPath === undefined)(
  "in Chromium: capture, read the private draft, send, and the client sees only the reply",
  async () => {
    const { page, type, shows } = await sandboxPage();
    await page.getByRole("button", { name: "# support-tokokita" }).click();
    await page.locator("#channel").getByRole("button", { name: "Capture as ticket" }).click();
    await shows(".ephemeral").toMatch(/Only visible to you[\s\S]*T-1[\s\S]*Halo Kak/);

    await type("/ticket send");
    await page.getByLabel("Reply (D1)").fill("Kami cek dulu ya <b>Kak</b>.");
    await shows("dialog").toContain("shared externally");
    await shows("#counter").toMatch(/: 0$/);
    await page.getByRole("button", { name: "Send to thread" }).click();
    await shows("#counter").toMatch(/: 1$/);
    await shows(".ephemeral").toContain("Sent D1");

    await page.getByLabel("You are").selectOption({ label: "Rina (client)" });
    await expect.poll(() => page.locator(".ephemeral").count()).toBe(0);
    await shows("#thread .message").toContain("Kami cek dulu ya <b>Kak</b>.");
  },
);
