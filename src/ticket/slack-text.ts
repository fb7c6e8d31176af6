/** Slack treats only these three as markup that can mention or link. */
export const escapeSlack = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const unescapeSlack = (text: string): string =>
  text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/** A reply as it is previewed and posted. Slack's own parsing is off in both, so addresses are made links here. */
export const asPosted = (text: string): string =>
  text
    .split(/(https?:\/\/[^\s<>|`]*[^\s<>|`.,;:!?)\]'"”*_~])/)
    .map((part, at) => (at % 2 === 0 ? escapeSlack(part) : `<${escapeSlack(part)}>`))
    .join("");
