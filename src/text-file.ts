import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { detect } from "chardet";
import iconv from "iconv-lite";
import { fail, systemCode } from "./errors.ts";

/** Text as editors really save it. */
export const decodeText = (bytes: Uint8Array): string => iconv.decode(bytes, encodingOf(bytes));

/**
 * Chardet takes a second for each megabyte, and gives up on UTF-8 at one stray byte. So it is asked only about text that
 * is mostly not UTF-8, and shown only the place where that starts.
 */
function encodingOf(bytes: Uint8Array): string {
  if (isUtf8(bytes)) return "utf8";
  const text = iconv.decode(bytes, "utf8");
  const beyondAscii = text.replace(/\p{ASCII}+/gu, "");
  const start = Math.max(0, text.indexOf("\ufffd") - 1000);
  const isMostlyUtf8 = beyondAscii.replace(/\ufffd+/g, "").length * 3 >= beyondAscii.length;
  return (!isMostlyUtf8 && detect(bytes.subarray(start, start + 2 ** 15))) || "utf8";
}

/** Collects a stream, and stops as soon as it holds more than `limit` bytes, so that the caller can refuse it quickly. */
export async function readUpTo(chunks: AsyncIterable<Uint8Array>, limit: number): Promise<Uint8Array> {
  const read: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    read.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return Buffer.concat(read);
}

/** A text file that the user named. */
export function readUserFile(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    return fail({ code: "bad_usage", reason: `${path} cannot be read (${systemCode(error)}). Check the path.` });
  }
}
