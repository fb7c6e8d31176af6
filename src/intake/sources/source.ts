import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { systemCode } from "../../errors.ts";
import { decodeText } from "../../text-file.ts";
import { isZip } from "../files/unpack.ts";
import type { Archive } from "./archive.ts";
import { openExport } from "./export.ts";
import { type ExportFiles, folderFiles, zipFiles } from "./export-files.ts";
import { badSource, parseJson, readLimited } from "./json.ts";
import { openJson } from "./json-threads.ts";
import { openPaste } from "./paste/paste.ts";

const unreadable: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  ENAMETOOLONG: "there is no such file or folder",
  EACCES: "you may not read it",
};

/** Opens whatever `capture` was given. The content decides what it is; the name never does. */
export async function openSource(source: string, stdin: () => AsyncIterable<Uint8Array>): Promise<Archive> {
  if (/^<?https?:\/\//i.test(source))
    badSource(source, 'it is no link to a Slack message. Use "Copy link" on the message');
  try {
    if (source === "-") return await fromBytes("standard input", await readLimited(stdin(), "standard input"));
    const found = await stat(source);
    if (found.isDirectory()) return await fromExport(source, await folderFiles(source));
    if (found.isFile() && isZip(await firstBytes(source)))
      return await fromExport(source, await zipFiles(source, source));
    return await fromBytes(source, await readLimited(createReadStream(source), source));
  } catch (error) {
    const reason = unreadable[systemCode(error) ?? ""];
    if (reason === undefined) throw error;
    return badSource(source, reason);
  }
}

async function fromBytes(source: string, bytes: Uint8Array): Promise<Archive> {
  if (isZip(bytes)) return fromExport(source, await zipFiles(source, Buffer.from(bytes)));
  const decoded = decodeText(bytes);
  const text = decoded.trim();
  if (text === "") return badSource(source, "it is empty");
  // JSON that was copied out of a chat or a document often keeps a code fence or a comment around it.
  const bare = text
    .replace(/^(?:(?:\/\/|#)[^\n]*\n\s*)+/, (comments) => comments.replace(/[^\n]/g, ""))
    .replace(/^\s*```(?:json)?\s*\n([\s\S]*)```$/i, "\n$1");
  const isJson = looksLikeJson(bare) && (bare === text || namesTs(bare));
  return isJson ? openJson(source, parseJson(bare, source)) : openPaste(source, decoded);
}

const namesTs = (text: string): boolean => /"ts"\s*:/.test(text);

/** A paste can start with a bracket too: "[10:32] Rina: …", or an error's JSON with a question under it. */
function looksLikeJson(text: string): boolean {
  if (/^\s*\[[\d\s.,eE+-]*\]$/.test(text)) return true;
  const endsInProse = /^\p{L}/u.test(text.slice(text.lastIndexOf("\n") + 1));
  return /^\s*(?:\{|\[\s*(?:[[\]{"]|(?:null|true|false)\b|$))/.test(text) && (!endsInProse || namesTs(text));
}

async function fromExport(source: string, files: ExportFiles): Promise<Archive> {
  try {
    return { ...(await openExport(source, files)), uploads: files.uploads };
  } catch (error) {
    files.close();
    throw error;
  }
}

async function firstBytes(path: string): Promise<Uint8Array> {
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(4), 0, 4, 0)).buffer;
  } finally {
    await file.close();
  }
}
