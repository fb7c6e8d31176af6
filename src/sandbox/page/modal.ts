import type { View } from "../model.ts";
import { drawBlock, type Surface } from "./blocks.ts";
import { element, find } from "./dom.ts";

type Controls = Surface &
  Readonly<{
    submit(view: View, typed: Record<string, string>): void;
    close(view: View, typed: Record<string, string>): void;
  }>;

const dialog = find<HTMLDialogElement>("dialog");

/** The view that the person closed. The server goes on showing it until it has heard of that. */
let closedId: string | undefined;

export function drawModal(onServer: View | undefined, controls: Controls): void {
  const view = onServer?.id === closedId ? undefined : onServer;
  // Drawing the same view again would lose what was typed into it.
  if (view !== undefined && dialog.dataset.hash !== view.hash) fill(view, controls);
  dialog.dataset.hash = view?.hash ?? "";
  for (const line of dialog.querySelectorAll(".error"))
    line.textContent = view?.errors[line.id.replace("error-", "")] ?? "";
  if (view === undefined) {
    dialog.close();
    dialog.replaceChildren();
  } else if (!dialog.open) dialog.showModal();
}

function fill(view: View, controls: Controls): void {
  const { title, blocks, submit, close } = view.definition;
  const form = element(
    "form",
    {},
    element("h2", {}, title.text),
    element("div", { className: "blocks" }, ...blocks.map((block) => drawBlock(block, controls))),
    element(
      "div",
      { className: "actions" },
      element("button", { type: "button", onclick: closeNow }, close?.text ?? "Close"),
      submit && element("button", { type: "submit", className: "primary" }, submit.text),
    ),
  );
  function entered(): Record<string, string> {
    const data = new FormData(form);
    const names = blocks.flatMap((block) => (block.type === "input" ? block.block_id : []));
    return Object.fromEntries(names.map((name) => [name, data.getAll(name).join(" ")]));
  }
  /** As in Slack, it closes at once. While it is open the page behind it is inert, and would drop what is typed next. */
  function closeNow(): void {
    controls.close(view, entered());
    closedId = view.id;
    drawModal(undefined, controls);
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    controls.submit(view, entered());
  };
  dialog.oncancel = closeNow;
  dialog.replaceChildren(form);
}
