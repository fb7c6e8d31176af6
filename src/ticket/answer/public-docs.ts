// What a client may see of a repository: the pages that the recipe's `docs` publishes, and no path or line of its code.

import type { Unbacked } from "../../refusal-codes.ts";
import { oneLine } from "../text.ts";
import type { FileSource, Source } from "../types/sources.ts";
import type { MarkedText } from "./sentences.ts";
import { codeLinesIn } from "./specifics.ts";

/** By folder: the address at which its files are published, with a `*` where the page's name goes. */
export type Docs = Readonly<Record<string, string>>;

const pageExtension = /\.(?:mdx?|markdown|rst|adoc)$/i;

export const isPage = (path: string): boolean => pageExtension.test(path);

/** A page, or a plain file such as NEWS. */
export const isProse = (path: string): boolean => isPage(path) || /(?:^|\/)[A-Z_]+$|\.txt$/.test(path);

/** A page whose front matter gives it another address, or keeps it back, is not where its path says. */
const isElsewhere = (text: string): boolean =>
  /^(?:slug|id|url|permalink): *\S|^draft: *true|^published: *false/m.test(
    /^---\r?\n[\s\S]*?\n---/.exec(text)?.[0] ?? "",
  );

/**
 * `docs/setup/sso.md` is at `…/docs/setup/sso`, and an index is at its folder. The closest folder decides. A component
 * or a script beside the pages has no address.
 */
export function publicAddress(docs: Docs, path: string, text: string): string | null {
  const [folder = "", address] =
    Object.entries(docs)
      .filter(([each]) => path.startsWith(each))
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  if (address === undefined || !(isPage(path) || /\.(?:html?|txt)$/i.test(path)) || isElsewhere(text)) return null;
  const file = path.slice(folder.length);
  // Site builders keep what is only included in other pages under an underscore.
  if (/(?:^|\/)_(?!index\.)/.test(file)) return null;
  const index = /\*\/?$/.test(address) ? "" : "index";
  const page = isPage(file) ? file.replace(pageExtension, "").replace(/(?<=^|\/)(?:_?index|readme)$/i, index) : file;
  const encoded = page.split("/").map((part) => encodeURIComponent(part).replaceAll("(", "%28").replaceAll(")", "%29"));
  const isWhole = !isPage(file) || encoded.at(-1) === "";
  return address.replace(isWhole ? /\*.*/ : "*", () => encoded.join("/"));
}

/** The reply, ending in the address of each public page that a mark cites, unless it links there already. */
export function withPublicLinks({ text, sentences }: MarkedText, sources: readonly Source[]): string {
  const marks = sentences.flatMap((sentence) => sentence.marks);
  const cited = marks.length === 0 ? sources : sources.filter((_, at) => marks.includes(at + 1));
  const linked = new Set(text.match(/https?:[^\s<>)]*[^\s<>).,;:!?]/g)?.map((each) => each.replace(/\/$/, "")));
  const links = new Set(publicLinks(cited).filter((url) => !linked.has(url.replace(/\/$/, ""))));
  return links.size === 0 ? text : `${text}\n\n${[...links].join("\n")}`;
}

export const publicLinks = (sources: readonly Source[]): string[] =>
  sources.flatMap((source) => (source.of === "file" && source.url) || []);

/** Prose and sample settings are written to be repeated. Any other file is taken for code. */
const isForReading = (path: string): boolean =>
  isProse(path) || /\.(?:html?|ya?ml|toml|json|ini|conf|cfg|properties|env|example|sample)$/.test(path);

const isCode = (source: Source): source is FileSource =>
  source.of === "file" && source.url === null && !isForReading(source.path);

const isStatement = (line: string): boolean =>
  line.length >= 12 && /\s/.test(line) && /[;{}=]|\w\(|\):$| [*/+%?<>&|-]+ /.test(line);

/** The paths and lines of private code in a reply. What the thread or a page says too is not private. */
export function privateIn(reply: string, sources: readonly Source[], thread: string): Unbacked[] {
  const text = oneLine(reply.replace(/https?:\S+/g, " "));
  const readable = sources.filter((source) => !isCode(source) && source.of !== "commit").map(({ quote }) => quote);
  const open = oneLine([thread, ...readable].join("\n"));
  const code = sources.filter(isCode).map(({ quote }) => quote);
  const paths = [
    ...sources.flatMap((source) => (source.of === "file" && /[./]/.test(source.path) ? source.path : [])),
    ...(text.match(/(?<![\w/~.-])(?:\.{1,2}\/)*[\w-]+(?:\/[\w.-]+)+\.[a-z]{1,5}\b/g) ?? []),
  ];
  const lines = [
    ...code.flatMap((quote) => quote.split("\n").map(oneLine)),
    ...codeLinesIn(reply).filter((line) => code.some((quote) => oneLine(quote).includes(oneLine(line)))),
  ];
  const leaked = (pieces: readonly string[]): string[] =>
    [...new Set(pieces)].filter((piece) => text.includes(piece) && !open.includes(piece));
  return [
    ...leaked(paths).map((about) => ({ code: "private_path", about }) as const),
    ...leaked(lines.filter(isStatement)).map((about) => ({ code: "private_code", about }) as const),
  ];
}
