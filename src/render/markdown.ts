import { oneLine, shorten } from "../ticket/text.ts";

/** People's words on one line, unable to open a tag, a link or an image. Other punctuation stays readable. */
export const inert = (text: string, length: number): string =>
  shorten(oneLine(text), length).replace(/\\(?=[\\<[\]])|<(?=[A-Za-z/!?])|\](?=[(:[])/g, "\\$&");

/** A quotation that cannot pass for a heading, a list or a code fence. */
export const quotation = (text: string, length: number): string =>
  `> ${inert(text, length).replace(/^(?:[#>]|[-+*](?= )|[-=_*]{3}|`{3}|~{3})/, "\\$&")}`;
