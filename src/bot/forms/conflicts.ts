// A form remembers what it was opened on, so that saving it cannot overwrite a change that its person never saw.

import { createHash } from "node:crypto";
import type { Ui } from "../../render/slack/en.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { Field, Values } from "./fields.ts";

/** A short digest of each field's first value, by the field's name. A dialog has no room for the values themselves. */
export type Marks = Readonly<Record<string, string>>;

/** The name under which `Form.replaces` is marked. */
const rest = "";

const markOf = (value: unknown): string =>
  createHash("sha256")
    .update(oneLine(typeof value === "string" ? value : value ? JSON.stringify(value) : ""))
    .digest("base64")
    .slice(0, 8);

export const marksOf = (fields: readonly Field[], replaces: unknown): Marks => ({
  [rest]: markOf(replaces),
  ...Object.fromEntries(fields.map(({ name, initial }) => [name, markOf(initial)])),
});

/** What has changed since the form opened, and the values to show: the person's own, and the new where they left a field alone. */
export function conflictIn(
  ui: Ui,
  fields: readonly Field[],
  { opened, now }: Readonly<{ opened: Marks; now: Marks }>,
  typed: Values,
): Readonly<{ reasons: string[]; typed: Values }> | undefined {
  const changed = fields.filter(({ name }) => name in opened && opened[name] !== now[name]);
  if (changed.length === 0 && (opened[rest] ?? now[rest]) === now[rest]) return undefined;
  const untouched = changed.filter(({ name }) => markOf(typed[name]) === opened[name]);
  const lines = changed.map(({ label, initial, options }) =>
    ui.fault.isNow(label, shorten(oneLine(options?.[initial ?? ""] ?? initial ?? ""), 500)),
  );
  return {
    reasons: [ui.fault.changedMeanwhile, ...lines],
    typed: { ...typed, ...Object.fromEntries(untouched.map(({ name, initial }) => [name, initial ?? undefined])) },
  };
}
