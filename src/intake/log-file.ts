import { constants, open, readlink } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { fail, systemCode } from "../errors.ts";
import { decodeText, readUpTo } from "../text-file.ts";
import { printable } from "../ticket/text.ts";

export const maxLogBytes = 10 * 2 ** 20;

/** Text without the colour and cursor codes that programs print. */
export const plainOutput = (text: string): string =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: an escape code starts with this character
  printable(text.replace(/\u001b(?:\[[0-9;?]{0,40}[A-Za-z]|\][^\u0007\u001b]{0,2000}(?:\u0007|\u001b\\))/g, ""));

export const isGzip = ([first, second]: Uint8Array): boolean => first === 0x1f && second === 0x8b;

const notText = { unread: "it is not text" };

/** A log may have a stretch of zero bytes, left by rotation or a crash. Only a binary file has them all over. */
function isBinary(text: string): boolean {
  const start = text.slice(0, 2 ** 16).replace(/\0{16,}/g, "");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is counted
  const controls = start.match(/[\0-\x06\x0e-\x1a]+/g)?.length ?? 0;
  return controls > start.length / 50 || start.split("\ufffd").length - 1 > start.length / 4;
}

/**
 * A log's text, unzipped if need be, or the reason why it cannot be kept. Binary files cannot be redacted, so they are
 * not kept.
 */
export function logText(bytes: Uint8Array): Readonly<{ text: string }> | Readonly<{ unread: string }> {
  const tooLarge = { unread: "it is larger than 10 MB" };
  if (bytes.length > maxLogBytes) return tooLarge;
  try {
    const plain = isGzip(bytes) ? gunzipSync(bytes, { maxOutputLength: maxLogBytes }) : bytes;
    const text = decodeText(plain.subarray(Math.max(0, plain.findIndex(Boolean))));
    const shown = plainOutput(text);
    return isBinary(text) || (shown === "" && text !== "") ? notText : { text: shown };
  } catch (error) {
    return systemCode(error) === "ERR_BUFFER_TOO_LARGE" ? tooLarge : { unread: "its gzip is damaged" };
  }
}

/** An agent could swap a folder on the way for a link once its path has been checked. Linux says what was really opened. */
async function* contentOf(path: string, isChecked: boolean): AsyncIterable<Uint8Array> {
  const file = await open(path, isChecked ? constants.O_RDONLY | constants.O_NONBLOCK : "r");
  try {
    const opened = isChecked ? await readlink(`/proc/self/fd/${file.fd}`).catch(() => path) : path;
    if (opened !== path) fail({ code: "private_file", path });
    yield* file.createReadStream({ autoClose: false });
  } finally {
    await file.close();
  }
}

/** `isChecked` says that the path is resolved, and that only this very file may be read. */
export async function readLogFile(
  path: string,
  stdin: () => AsyncIterable<Uint8Array>,
  isChecked = false,
): Promise<string> {
  const bytes = await readUpTo(path === "-" ? stdin() : contentOf(path, isChecked), maxLogBytes).catch(
    (error: unknown) => fail({ code: "bad_file", path, reason: `it cannot be read (${systemCode(error)})` }),
  );
  const log = logText(bytes);
  if ("unread" in log) fail({ code: "bad_file", path, reason: log.unread });
  return log.text.trim() === "" ? fail({ code: "bad_file", path, reason: "it is empty" }) : log.text;
}
