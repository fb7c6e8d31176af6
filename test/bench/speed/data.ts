import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const sentences = ["chat-en", "chat-id", "chat-mixed"].flatMap((name) =>
  readFileSync(`training/${name}.tsv`, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t").at(-1)),
);

/** The same thread for the same number: two sentences of support chat a message, and an order number in the first. */
export function threadOf(number: number, length: number) {
  const root = 1_600_000_000 + number * 10_000;
  const sentence = (at: number) => sentences[(Math.imul(number * 7919 + at, 2654435761) >>> 8) % sentences.length];
  return Array.from({ length }, (_, at) => ({
    type: "message",
    ts: `${root + at}.000100`,
    thread_ts: `${root}.000100`,
    user: `U0USER${at % 3}`,
    text: `${sentence(2 * at)} ${sentence(2 * at + 1)}${at === 0 ? ` Order A${number}Z.` : ""}`,
  }));
}

/** An export of four-message threads, a hundred to a day file. */
export function writeExport(folder: string, first: number, count: number) {
  mkdirSync(join(folder, "support"), { recursive: true });
  writeFileSync(join(folder, "channels.json"), '[{"id":"C0SUPPORT","name":"support"}]');
  for (let day = 0; day * 100 < count; day++) {
    const threads = Array.from({ length: Math.min(100, count - day * 100) }, (_, at) =>
      threadOf(first + day * 100 + at, 4),
    );
    const date = new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10);
    writeFileSync(join(folder, `support/${date}.json`), JSON.stringify(threads.flat()));
  }
  return folder;
}
