import { readFileSync } from "node:fs";
import { fail, systemCode } from "./errors.ts";
/** Text as editors really save it: UTF-8 or UTF-16 with or without a byte order mark, or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const utf16 = (order: string): string => new TextDecoder(`utf-16${order}`).decode(bytes);
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return utf16("le");
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return utf16("be");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // A few broken bytes among good multi-byte characters are damage, not another encoding.
    const damaged = new TextDecoder("utf-8").decode(bytes);
    return /[^\0-\x7f\ufffd]/.test(damaged) ? damaged : windows1252(bytes);
  }
}

// Some releases of Node decode this label as Latin-1 unless they stream, which loses curly quotes.
const windows1252 = (bytes: Uint8Array): string => new TextDecoder("windows-1252").decode(bytes, { stream: true });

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
