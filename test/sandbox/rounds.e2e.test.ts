import { expect, test } from "vitest";
import { english } from "../../src/render/slack/en.ts";
import { indonesian } from "../../src/render/slack/id.ts";
import { pageAt } from "../support/browser.ts";
import { browserPath } from "../support/optional.ts";
import { world } from "../support/world.ts";

const walks = [
  {
    language: "en",
    ui: english("/ticket"),
    client: "Maya (client)",
    said: ["Hi, the invoice export fails since this morning.", "it works now, thanks", "NOT solved, it fails again"],
    asks: /\?.*error message.*steps/s,
  },
  {
    language: "id",
    ui: indonesian("/ticket"),
    client: "Rina (client)",
    said: ["Halo kak, ekspor faktur gagal sejak tadi pagi.", "sudah bisa kak, makasih", "BELUM beres, gagal lagi"],
    asks: /\?.*pesan error.*langkah/s,
  },
];

test.skipIf(browserPath === undefined).each(walks)(
  "in Chromium, $language: we ask and wait, one click closes on the client's thanks, and their next message brings it back",
  async ({ language, ui, client, said: [report, thanks, back], asks }) => {
    const w = await world({ policy: `language: ${language}`, subscribed: true });
    w.workspace.channel(w.channel).external = true;
    const { page, type, shows } = await pageAt(w.slack.url);
    const press = (name: string) =>
      page.locator("#channel, dialog").getByRole("button", { name, exact: true }).last().click();

    async function clientWrites(text: string, box = "Reply in thread") {
      await page.getByLabel("You are").selectOption({ label: client });
      await page.getByLabel(box).fill(text);
      await page.keyboard.press("Enter");
      await shows("#thread .message").toContain(text);
      await page.getByLabel("You are").selectOption({ label: "Dewi (operator)" });
    }
    async function inboxAfter(text: string) {
      await clientWrites(text);
      await expect.poll(() => w.ticket().messages.at(-1).text).toBe(text);
      await type("/ticket");
      await shows("#channel .ephemeral").toMatch(new RegExp(`${ui.inbox.tray.needs_you}.*T-1.*${text}`, "s"));
    }

    await clientWrites(report, "Command or message");
    await press("Capture as ticket");
    await shows("#channel .ephemeral").toContain(ui.reason.message);
    await type("/ticket send");
    await press(ui.send.submit);
    await shows("#thread .message").toMatch(asks);
    await expect.poll(() => w.ticket().waitingOn).toBe("client");

    await inboxAfter(thanks);
    await press(ui.inbox.close);
    await shows("#channel .ephemeral").not.toContain("T-1");

    await inboxAfter(back);
    await press(ui.open);
    await press(ui.card.reopen);
    await expect.poll(() => w.ticket().closure).toBeNull();
    expect(w.posts).toHaveLength(1);
  },
);
