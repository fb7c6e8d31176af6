import { describe, expect, test } from "vitest";
import { english } from "../../src/render/slack/en.ts";
import { indonesian } from "../../src/render/slack/id.ts";
import { pageAt } from "../support/browser.ts";
import { browserPath } from "../support/optional.ts";
import { world } from "../support/world.ts";

const walks = [
  {
    language: "en",
    ui: english("/ticket"),
    crash: "The Android app closes when I tap Pay.",
    seen: "Tapping Pay closes the old build and pays on the new one",
    toldOfFix: /worked when we tried it on Pixel 8.*not released yet.*Not tested yet: iOS/s,
    limit: "The export fails after 100 rows.",
    cause: "the export limit of your account is 100 rows",
    remedy: "raise the limit under Settings",
    none: "none",
  },
  {
    language: "id",
    ui: indonesian("/ticket"),
    crash: "Kak, aplikasi Android keluar sendiri setiap saya klik Bayar.",
    seen: "Klik Bayar menutup build lama, dan berhasil di build baru",
    toldOfFix: /Pixel 8.*belum dirilis.*iOS/s,
    limit: "Kak, ekspornya selalu gagal setelah 100 baris.",
    cause: "batas ekspor akun ini masih 100 baris",
    remedy: "naikkan batasnya di menu Pengaturan",
    none: "tidak ada",
  },
];

/** A captured ticket's card in Chromium. From here on, the page itself counts what the person does. */
async function atTheCard(language: string, report: string) {
  const w = await world({ policy: `language: ${language}` });
  await w.capture(w.seed([report])[0]);
  const { page, shows, ...rest } = await pageAt(w.slack.url);
  await shows(".ephemeral").toContain("T-1");
  await page.evaluate(() => {
    const done = { clicks: 0, forms: 0, fields: new Set() };
    Object.assign(window, { done });
    addEventListener("click", ({ target }) => target.closest("button") && done.clicks++, true);
    addEventListener("submit", () => done.forms++, true);
    addEventListener("input", ({ target }) => done.fields.add(target), true);
  });
  return {
    ...{ w, page, shows, ...rest },
    press: (name: string) => page.getByRole("button", { name, exact: true }).last().click(),
    write: (label: string, text: string) => page.locator("dialog").getByRole("textbox", { name: label }).fill(text),
    actions: () => page.evaluate(() => ({ ...window.done, fields: window.done.fields.size })),
    fieldsShown: () => page.locator("dialog .input").count(),
  };
}

describe.skipIf(browserPath === undefined).each(walks)("in Chromium, $language", ({ language, ui, ...walk }) => {
  const { form } = ui;

  test("a fix that was checked on a phone takes three clicks and one form of five fields", async () => {
    const { w, page, shows, press, write, actions, fieldsShown, closeDialog, type } = await atTheCard(
      language,
      walk.crash,
    );
    await press(ui.finish.button);
    await press(form.phoneFix.title);
    await write(form.device, "Pixel 8");
    await write(form.phoneFix.failedBuild, "4.2.0");
    await write(form.phoneFix.passedBuild, "4.2.1");
    await write(form.seen, walk.seen);
    await write(form.untested, "iOS");
    expect(await fieldsShown()).toBe(5);
    await press(ui.save);

    await shows(".ephemeral").toMatch(
      new RegExp(`${ui.proof.heading.split("*")[1]}.*Pixel 8, build 4.2.0.*Pixel 8, build 4.2.1: ${walk.seen}`, "s"),
    );
    expect(await actions()).toEqual({ clicks: 3, forms: 1, fields: 5 });
    expect(await page.locator(".ephemeral button.primary").allInnerTexts()).toEqual([ui.step.reply]);
    expect([w.ticket().worktrees, w.posts]).toEqual([[], []]);

    await closeDialog();
    await type("/ticket send");
    await press(ui.send.submit);
    await shows("#thread .message").toMatch(walk.toldOfFix);
    await type("/ticket status");
    await shows(".ephemeral button.primary").toBe(form.released.title);
  });

  test("a configuration answer takes three clicks and one form with four fields to fill", async () => {
    const { w, shows, press, write, actions, fieldsShown } = await atTheCard(language, walk.limit);
    await press(ui.finish.button);
    await press(form.causeFound.title);
    await write(form.causeFound.cause, walk.cause);
    await write(form.causeFound.seen, "Admin panel: export_limit = 100");
    await write(form.remedy, walk.remedy);
    await write(form.untested, walk.none);
    expect(await fieldsShown()).toBe(5);
    await press(ui.save);

    await shows(".ephemeral").toMatch(
      new RegExp(`${ui.proof.heading.split("*")[1]}.*${walk.cause}.*${ui.nextStep.report}`, "s"),
    );
    expect(await actions()).toEqual({ clicks: 3, forms: 1, fields: 4 });
    expect(w.ticket().claims.at(-1)).toMatchObject({ text: walk.cause, state: "confirmed" });
    expect(w.posts).toEqual([]);
  });
});
