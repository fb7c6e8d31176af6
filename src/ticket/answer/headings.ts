// The headings under which a quotation stands. They often hold what it is about: a setting's name, or a release.
import { oneLine, shorten } from "../text.ts";

const frontMatterOrFence = /^(?<!\n)---\n[\s\S]*?\n---$|^ *```[\s\S]*?^ *```/gm;

/** After hashes, as in Markdown, or above a rule, as in reStructuredText and plain text. */
const heading = /^(#{1,6}) +(.+)$|^(?:([=~^*#+-])\3{2,}\n *)?(?=\S)(.*[\p{L}\p{N}].*)\n([=~^*#+"'-])\5{2,} *$/gmu;

/** The headings above a line, or on it, the outermost first. */
export function headingsAbove(source: string, line: number): string[] {
  const text = source.replaceAll("\r\n", "\n").replace(frontMatterOrFence, (block) => block.replace(/./g, ""));
  const end = text.split("\n", line).join("\n").length;
  // A rule's level is its place among the kinds of rule that the file uses.
  const rules: string[] = [];
  const trail: string[] = [];
  for (const { index, 1: hashes, 2: afterHashes, 3: over = "", 4: aboveRule = "", 5: under } of text.matchAll(
    heading,
  )) {
    if (index > end) break;
    const rule = over + under;
    if (hashes === undefined && !rules.includes(rule)) rules.push(rule);
    trail.length = hashes === undefined ? rules.indexOf(rule) : hashes.length - 1;
    trail.push(shorten(oneLine((afterHashes ?? aboveRule).replace(/\]\([^)]*\)|\{#.*|[[\]*`]/g, "")), 60));
  }
  return trail.filter(Boolean);
}
