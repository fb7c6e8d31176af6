// The headings under which a quotation stands. They often hold what it is about: a setting's name, or a release.
import { oneLine, shorten } from "../text.ts";

const frontMatterOrFence = /^(?<!\n)---\n[\s\S]*?\n---$|^ *```[\s\S]*?^ *```/gm;

const afterHashes = /(?<hashes>#{1,6}) +(?<title>.+)/;
const aboveRule = /(?:(?<over>[=~^*#+-])\k<over>{2,}\n *)?(?<ruled>\S.*)\n(?<under>[=~^*#+"'-])\k<under>{2,} */;
/** A changelog may open each release with a bare line, such as `**v4.2.0**` or `shop (4.2.1) stable`. */
const bareRelease = /(?<!.\n)(?<release>[*[]{0,2}(?:\w[\w-]* )?\(?v?\d+(?:\.\d+)+(?:(?:[)*\]:]| [(-])[^.\n]{0,40})?)/;
const heading = new RegExp(
  `^(?:${[afterHashes, aboveRule, bareRelease].map(({ source }) => source).join("|")})$`,
  "gm",
);

const longestLine = 300;
const markup = /\]\([^)]*\)|\{#.*|\s*<https?:[^>]*>`_*|[[\]*`]/g;

/** The headings above a line, or on it, the outermost first. */
export function headingsAbove(source: string, line: number): string[] {
  const lines = source.split(/\r?\n/).map((each) => each.slice(0, longestLine));
  const text = lines.join("\n").replace(frontMatterOrFence, (block) => block.replace(/./g, ""));
  const end = text.split("\n", line).join("\n").length;
  // A rule's level is its place among the kinds of rule that the file uses.
  const rules: string[] = [];
  const trail: string[] = [];
  for (const { index, groups: { hashes, title, over = "", ruled, under, release } = {} } of text.matchAll(heading)) {
    if (index > end) break;
    if (under !== undefined && !rules.includes(over + under)) rules.push(over + under);
    trail.length = release === undefined ? (hashes?.length ?? rules.indexOf(over + under) + 1) - 1 : 6;
    trail.push(shorten(oneLine((title ?? ruled ?? release ?? "").replace(markup, "")), 60));
  }
  return trail.filter(Boolean);
}

/** A quotation up to the next heading, where it runs on into another section. */
export const firstSectionOf = (quote: string): string =>
  quote.slice(0, [...quote.matchAll(heading)].find(({ index }) => index > 0)?.index);
