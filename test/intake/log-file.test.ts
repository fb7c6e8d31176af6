import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { logText } from "../../src/intake/log-file.ts";
import { png } from "../support/bundles.ts";

const lines = "ERROR gagal bayar — café “Melati” 💥\n".repeat(20);
const western = "ERROR la commande du café a été refusée à la caisse, veuillez réessayer\n".repeat(20);
const joined = (...parts: (string | Uint8Array)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));

test.each([
  ["UTF-8 with one stray byte", joined(lines, Uint8Array.of(0xe9), lines), `${lines}\ufffd${lines}`],
  ["UTF-8 that is cut inside a character", joined(lines, Uint8Array.of(0xf0, 0x9f)), `${lines}\ufffd`],
  ["zero bytes that rotation left at the start", joined(Buffer.alloc(8192), lines), lines],
  ["zero bytes that a crash left in the middle", joined(lines, Buffer.alloc(4096), lines), lines + lines],
  ["UTF-16", iconv.encode(lines, "utf16le", { addBOM: true }), lines],
  ["Windows-1252 after a long plain start", joined("ok\n".repeat(30_000), iconv.encode(western, "cp1252")), western],
])("a log in %s is read", (_, bytes, ending) => {
  expect(logText(bytes).text.trimEnd().endsWith(ending.trimEnd())).toBe(true);
});

test("an image is not text", () => {
  expect(logText(png())).toEqual({ unread: "it is not text" });
});
