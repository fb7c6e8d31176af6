import fc from "fast-check";
import { expect, test } from "vitest";
import { formNames } from "../../src/bot/forms/catalogue.ts";
import { filledIn, fullTicket, inputsOf, press } from "../support/controls.ts";
import { cases } from "../support/depth.ts";
import { world } from "../support/world.ts";

// What a parser or the command line would say, and a form must not.
const foreignWords =
  /threadcase \w|--[a-z]|\w\.\d+\.\w|is missing\.|should (?:be|not)|Invalid |undefined|Isiannya belum benar/;
const englishWords = /\b(?:the|this|is|and)\b/i;

const attempt = fc.record({
  choices: fc.infiniteStream(fc.nat(9)),
  /** Which of the optional inputs are filled in. */
  filled: fc.infiniteStream(fc.boolean()),
  padding: fc.constantFrom(0, 0, 0, 550),
});

test.each(["en", "id"])("in %s, every form saves all that was typed, or nothing and says why", async (language) => {
  const w = await world({ policy: `language: ${language}` });
  const { store } = w.app;
  const outcomes = { saved: new Set(), refused: new Set() };
  let typed = 0;
  // A refusal is an event, which moves the time of the last change.
  const contents = (id: string) => JSON.stringify({ ...w.ticket(id), updatedAt: null });
  const stored = (id: string) => {
    const tickets = store.ids().map(w.ticket);
    const logs = tickets.flatMap(({ evidence }) =>
      evidence.map(({ artifact }) => artifact && store.artifacts.read(artifact)),
    );
    return JSON.stringify([tickets, logs, store.events(id, { withDetail: true })]);
  };

  for (const name of formNames) {
    const ticket = await fullTicket(w);
    const view = await press(w, `form ${name}`, ticket);
    expect(view, `fullTicket must be able to open ${name}`).toBeDefined();
    const { definition } = view;

    for (const { choices, filled, padding } of fc.sample(attempt, { seed: 20_260_313 + typed, numRuns: cases(4) })) {
      const texts = [];
      const values = filledIn(view, {
        wanted: ({ optional }) => !optional || filled.next().value,
        choose: () => choices.next().value,
        text: () => texts[texts.push(`kata${++typed}x${" lagi".repeat(padding / 5)}`) - 1],
      });
      const before = contents(ticket.id);
      w.workspace.views.splice(0, Infinity, view);
      await w.fill(values);
      const [first] = w.modal()?.definition.blocks ?? [];
      const refusal =
        /^:warning:/.test(first?.text?.text) && inputsOf(w.modal()).length > 0 ? first.text.text : undefined;
      if (refusal === undefined) {
        for (const text of texts) expect(stored(ticket.id), `${name} keeps ${JSON.stringify(values)}`).toContain(text);
        outcomes.saved.add(name);
        break;
      }
      expect(contents(ticket.id), `${name} saves nothing`).toBe(before);
      for (const text of texts) expect(w.dialog(), `${name} shows what was typed`).toContain(text);
      expect(refusal).not.toMatch(foreignWords);
      if (language === "id") expect(refusal).not.toMatch(englishWords);
      outcomes.refused.add(name);
      view.definition = definition;
    }
  }
  // Both endings must be reached often, or the property would hold by doing nothing.
  expect([outcomes.saved.size > formNames.length / 2, outcomes.refused.size > 5]).toEqual([true, true]);
});
