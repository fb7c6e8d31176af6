import type { Block, Button, TextObject } from "../model.ts";
import { element } from "./dom.ts";
import { mrkdwn, type NameOf } from "./mrkdwn.ts";

export type Surface = Readonly<{ nameOf: NameOf; click(button: Button): void }>;

export function drawBlock(block: Block, { nameOf, click }: Surface): HTMLElement {
  const text = ({ type, text: content }: TextObject): HTMLElement =>
    type === "mrkdwn" ? mrkdwn(content, nameOf) : element("div", { className: "text" }, content);
  const button = (each: Button): HTMLElement =>
    element("button", { type: "button", className: each.style ?? "", onclick: () => click(each) }, each.text.text);

  switch (block.type) {
    case "header":
      return element("h3", {}, block.text.text);
    case "section": {
      const texts = element("div", {}, block.text && text(block.text), ...(block.fields ?? []).map(text));
      return element("div", { className: "section" }, texts, block.accessory && button(block.accessory));
    }
    case "context":
      return element("div", { className: "context" }, ...block.elements.map(text));
    case "actions":
      return element("div", { className: "actions" }, ...block.elements.map(button));
    case "divider":
      return element("hr", {});
    case "input": {
      const { initial_value = "", max_length = 3000, multiline } = block.element;
      const field = element("textarea", {
        name: block.block_id,
        value: initial_value,
        maxLength: max_length,
        rows: multiline ? 9 : 1,
      });
      return element(
        "div",
        { className: "input" },
        element("label", {}, element("b", {}, block.label.text), field),
        element("p", { className: "error", role: "alert", id: `error-${block.block_id}` }),
        block.hint && element("div", { className: "context" }, block.hint.text),
      );
    }
  }
}
