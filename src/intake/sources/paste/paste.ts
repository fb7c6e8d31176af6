import { createHash } from "node:crypto";
import { escapeSlack } from "../../../ticket/slack-text.ts";
import { unknownId } from "../../../ticket/thread/identity.ts";
import type { ThreadAddress } from "../../../ticket/types/thread.ts";
import { plainOutput } from "../../log-file.ts";
import { type Archive, unknownChannel } from "../archive.ts";
import { badSource } from "../json.ts";
import type { Pasted } from "./layouts.ts";
import { splitPaste } from "./split.ts";

const maxPasteLength = 2 * 2 ** 20;

/** A conversation copied out of a chat app or typed out. Any other text is one message. */
export function openPaste(source: string, pasted: string): Archive {
  if (pasted.length > maxPasteLength)
    badSource(source, "pasted text may be 2 MB at most. Use a Slack export, or paste only the thread");
  if (/[^\P{Cc}\s]/u.test(pasted.replaceAll("\u001b", ""))) badSource(source, "it is not text, JSON or a zip");
  const { messages: split, setAside } = splitPaste(linesOf(pasted));
  const said = split.map((message) => ({ ...message, text: textOf(message) })).filter(({ text }) => text !== "");
  if (said.length === 0) badSource(source, "it holds names and times but no message");

  const { channel, rootTs } = addressOf(said);
  const messages = said.map(({ who, when, byApp, text }, at) => ({
    ts: rootTs.replace(/^1/, String(at + 1)),
    thread_ts: rootTs,
    username: who,
    subtype: byApp ? "bot_message" : undefined,
    text: escapeSlack(text),
    pastedTime: when,
  }));
  return {
    names: new Map(),
    channels: [{ team: unknownId, id: channel, info: unknownChannel, parts: [async () => messages] }],
    truncated: false,
    setAside: setAside.map(({ kind }) => kind),
    close: () => undefined,
  };
}

/** The lines, without invisible marks and without an indent or a quote mark that all of them share. */
function linesOf(pasted: string): string[] {
  const lines = plainOutput(pasted)
    .replace(/[\u200e\u200f]/g, "")
    .replace(/\p{Zs}/gu, " ")
    .split("\n");
  const filled = lines.filter((line) => line.trim() !== "");
  const [margin = ""] = /^[\s>]*/.exec(filled[0] ?? "") ?? [];
  const isShared = filled.length > 1 && filled.every((line) => line.startsWith(margin) || line === margin.trimEnd());
  return isShared ? lines.map((line) => line.slice(margin.length)) : lines;
}

function textOf({ lines, when }: Pasted): string {
  const text = (when === "" ? lines : withMentionsInline(lines)).map((line) => line.trimEnd());
  return (when === "" ? text : text.map((line) => line.replace(/ ?\((?:edited|diedit)\)$/i, ""))).join("\n").trim();
}

/** Slack copies each mention onto a line of its own. The spaces that it leaves show where the sentence went on. */
function withMentionsInline(lines: readonly string[]): string[] {
  const isMention = (line = ""): boolean => /^@\S[^,:?!]{0,40}(?<! )$/.test(line) && line.split(" ").length <= 4;
  const continues = (line: string, above = ""): boolean =>
    (isMention(line) && above.endsWith(" ")) || (isMention(above) && /^[ ,.?!:)]/.test(line));
  return lines
    .map((line, at) => (continues(line, lines[at - 1]) ? line : `\n${line}`))
    .join("")
    .split("\n");
}

/** Times such as "2 hours ago" change from one copy to the next, so the address leaves them out. */
function addressOf(said: readonly Readonly<{ who: string; text: string }>[]): ThreadAddress {
  const hash = createHash("sha256")
    .update(said.map(({ who, text }) => `${who}\0${text.replace(/\s+/g, " ")}`).join("\0"))
    .digest("hex");
  const fraction = String(Number.parseInt(hash.slice(0, 8), 16) % 1e6).padStart(6, "0");
  return { team: unknownId, channel: `paste-${hash.slice(0, 16)}`, rootTs: `1.${fraction}` };
}
