import type { types } from "@slack/bolt";
import { longestTitle } from "../../operations/github/submit.ts";
import { destinationRows, diffText, type Preview, warningLines } from "../../render/github/preview.ts";
import type { Ui } from "../../render/slack/en.ts";
import { escapeSlack } from "../../ticket/slack-text.ts";
import { cutAt } from "../../ticket/text.ts";
import type { Submission } from "../../ticket/types/permits.ts";
import { type Block, literals, modal, packed, plain, section, warning, watched, words } from "./blocks.ts";

export const submitId = "confirm_submit";
export const titleField = "title";

const diffSections = 20;
// Escaping can make a piece five times as long, and it must still fit in a section.
const pieceLength = 550;

function piecesOf(line: string): string[] {
  const piece = cutAt(line, pieceLength);
  return piece === line ? [line] : [piece, ...piecesOf(line.slice(piece.length))];
}

/** As much of the diff as fits, in code blocks that no line of it can end, and a warning if there is more. */
function diffBlocks(ui: Ui, ticket: string, preview: Preview): Block[] {
  const lines = diffText(preview).split("\n").flatMap(piecesOf);
  const texts = packed(
    lines.map((line) => escapeSlack(line).replace(/`(?=`|$)/g, "`\u2060")),
    "\n",
  );
  const cut = texts.slice(diffSections).flatMap((text) => text.split("\n"));
  return [
    ...texts.slice(0, diffSections).map((text) => section(`\`\`\`${text}\`\`\``)),
    ...(cut.length > 0 ? [warning(ui.github.diffCut(cut.length, ticket))] : []),
  ];
}

/** Carries only the preview's id, and the channel in which it was asked for. All that it shows is checked again on submit. */
export function submitModal(
  ui: Ui,
  ticket: string,
  submission: Submission,
  preview: Preview,
  inChannel = "",
): types.ModalView {
  const say = ui.github;
  const { id, addsTo, title, body } = submission;
  const destination = destinationRows(say, submission).map(([label, value]) => `*${label}:* ${words(value, 300)}`);
  const blocks: Block[] = [
    section([words(say.plan(submission), 600), ...destination].join("\n")),
    ...warningLines(say, preview).map(warning),
    watched({
      type: "input",
      block_id: titleField,
      label: plain(addsTo ? say.labels.subject : say.labels.title),
      ...(addsTo === null && { hint: plain(say.titleHint) }),
      element: { type: "plain_text_input", max_length: longestTitle, initial_value: title },
    }),
    section(`*${addsTo ? say.labels.proof : say.labels.body}*`),
    ...literals(body),
    section(`*${say.labels.diff}*`),
    ...diffBlocks(ui, ticket, preview),
  ];
  return {
    ...modal(ui, `${say.dialog} ${ticket}`, blocks),
    callback_id: submitId,
    private_metadata: `${id} ${inChannel}`.trim(),
    notify_on_close: true,
    submit: plain(addsTo ? say.confirm.add : say.confirm.open),
    close: plain(ui.cancel),
  };
}

export function previewIn(metadata: string): Readonly<{ id: string; inChannel: string | undefined }> {
  const [id = "", inChannel] = metadata.split(" ");
  return { id, inChannel };
}
