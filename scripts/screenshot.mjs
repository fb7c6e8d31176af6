// Retakes the README's animated picture from the built sandbox. It needs a font with emoji.
// Usage: node scripts/screenshot.mjs PATH_TO_CHROMIUM
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { decode } from "fast-png";
import { encode } from "modern-gif";
import { chromium } from "playwright-core";

const size = { width: 1280, height: 800 };
const sandbox = spawn(process.execPath, ["dist/main.js", "sandbox"], { stdio: ["ignore", "pipe", "inherit"] });
const [announcement] = await once(sandbox.stdout, "data");
const browser = await chromium.launch({ executablePath: process.argv[2], args: ["--disable-lcd-text"] });
try {
  const page = await browser.newPage({ viewport: size });
  const button = (name) => page.locator("nav, main, dialog").getByRole("button", { name, exact: true }).last();
  const frames = [];
  /** Takes a frame once `shown` is on the page, with the caption in the place of the page's status line. */
  async function frame(caption, shown) {
    await shown.evaluate((node) => node.scrollIntoView({ block: "center" }));
    await page.locator("#connection").evaluate(
      (line, text) => {
        line.textContent = text;
        line.style.cssText = "color: #ffd666; font-weight: 700";
      },
      `${frames.length + 1}. ${caption}`,
    );
    frames.push({ data: opaque(decode(await page.screenshot())), delay: 3500 });
  }

  await page.goto(/http:\S+/.exec(announcement)[0]);
  await page.locator("#channel").getByRole("button", { name: "Capture as ticket" }).first().click();
  await frame("Capture a question, and hand it to the agent. Here that is a script", button("Hand to the agent"));
  await button("Hand to the agent").click();
  await button("Open").click();
  await frame(
    "It has looked in the docs, and drafted the answer",
    page.locator("#channel").getByText("quotations checked"),
  );
  await page.getByLabel("Command or message").fill("/ticket send");
  await page.keyboard.press("Enter");
  await frame(
    "Threadcase has checked each quotation. Whether it fits is your call",
    page.locator("dialog").getByText("no source"),
  );
  await button("Send to thread").click();
  await page.locator("dialog").waitFor({ state: "hidden" });
  await frame("One reply is all that the client sees", page.locator("#thread").getByText("Bandung alone"));
  writeFileSync("docs/sandbox.gif", Buffer.from(await encode({ ...size, frames, maxColors: 96 })));
} finally {
  await browser.close();
  sandbox.kill();
}

/** The encoder takes four channels, and Chromium leaves out the fourth. */
function opaque({ data, channels, width, height }) {
  const pixel = (_, at) => (at % 4 === 3 ? 255 : data[(at >> 2) * channels + (at % 4)]);
  return Uint8ClampedArray.from({ length: width * height * 4 }, pixel);
}
