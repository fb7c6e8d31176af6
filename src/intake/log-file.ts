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

/**
 * Guessing an encoding takes a second for each megabyte, so a look at the start comes first. Text has few control
 * characters, unless it is UTF-16, which then starts with a mark.
 */
function isPlainlyBinary(bytes: Uint8Array): boolean {
  const start = Buffer.from(bytes.subarray(0, 4096));
  if (/^(?:fffe|feff)/.test(start.toString("hex", 0, 2))) return false;
  const controls = start.filter((byte) => (byte > 0 && byte < 7) || (byte > 13 && byte < 27)).length;
  return start.includes(Buffer.alloc(8)) || (controls > 8 && controls > start.length / 20);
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
    if (isPlainlyBinary(plain)) return notText;
    const text = decodeText(plain);
    const isBinary = text.includes("\0") || text.split("\ufffd").length - 1 > text.length / 4;
    return isBinary ? notText : { text: plainOutput(text) };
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
