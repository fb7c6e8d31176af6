import { type Child, element } from "./dom.ts";

const emoji: Readonly<Record<string, string>> = {
  warning: "⚠️",
  white_check_mark: "✅",
  x: "❌",
  speech_balloon: "💬",
  thought_balloon: "💭",
  scales: "⚖️",
  hammer_and_wrench: "🛠️",
  pencil2: "✏️",
  paperclip: "📎",
  mag: "🔍",
  memo: "📝",
  point_right: "👉",
  hourglass: "⌛",
  test_tube: "🧪",
  iphone: "📱",
  robot_face: "🤖",
  twisted_rightwards_arrows: "🔀",
  pray: "🙏",
  rotating_light: "🚨",
};
const styles: Readonly<Record<string, "b" | "i" | "s">> = { "*": "b", _: "i", "~": "s" };

export const decoded = (text: string): string =>
  text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

export type NameOf = (id: string) => string;

/** A mark counts only at the edge of a word and against its text, so `2 * 3 * 4` and snake_case stay as they are. */
const styled = (mark: string): string =>
  String.raw`(?<![\p{L}\p{N}${mark}])[${mark}](?!\s)(?:<[^<>\n]+>|[^<${mark}\n])+(?<!\s)[${mark}](?![\p{L}\p{N}${mark}])`;
const marked = new RegExp(`(<[^<>\\n]+>|\`[^\`\\n]+\`|${Object.keys(styles).map(styled).join("|")}|:[a-z_]+2?:)`, "u");

function inline(text: string, nameOf: NameOf): Child[] {
  const pieces = text.split(marked);
  return pieces.map((piece, at) => {
    if (at % 2 === 0) return decoded(piece);
    const inner = piece.slice(1, -1);
    if (piece[0] === "`") return element("code", {}, decoded(inner));
    if (piece[0] === ":") return emoji[inner] ?? piece;
    const style = styles[piece.charAt(0)];
    if (style !== undefined) return element(style, {}, ...inline(inner, nameOf));
    const [target = "", label] = inner.split(/\|(.*)/).map(decoded);
    if (/^[@!#]/.test(target))
      return element("mark", {}, `${target[0] === "#" ? "#" : "@"}${label ?? nameOf(target.slice(1))}`);
    return /^(?:https?|mailto|tel):/.test(target)
      ? element("a", { href: target, title: target }, label ?? target)
      : (label ?? target);
  });
}

/** Enough of Slack's markup to show what a reader would see. */
export function mrkdwn(text: string, nameOf: NameOf): HTMLElement {
  const parts = text.split(/\n?```\n?([\s\S]*?)\n?```\n?/).flatMap((part, at): Child[] => {
    if (at % 2 === 1) return [element("pre", {}, decoded(part))];
    if (part === "") return [];
    return part.split("\n").map((line) => {
      const quote = /^(?:>|&gt;) ?/.exec(line)?.[0];
      return element(quote ? "blockquote" : "p", {}, ...inline(line.slice(quote?.length), nameOf));
    });
  });
  return element("div", { className: "text" }, ...parts);
}
