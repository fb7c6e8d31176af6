import type { Found } from "../../render/cli/matches.ts";
import type { Ui } from "../../render/slack/en.ts";
import { listed } from "../../render/words.ts";
import type { PrivateMessage } from "../../slack-api/replies/message.ts";
import type { Statement } from "../../ticket/search/ending.ts";
import { type Hit, hasAnswer, type Match, type Similar } from "../../ticket/search/match.ts";
import { actions, type Block, button, footnote, section, words } from "./blocks.ts";

function endingLine(ui: Ui, { status, ending }: Match): string {
  const { as, proven, version } = ending ?? {};
  const ended = as && ui.ending[as];
  return listed([
    listed([ui.status[status], ended], ": "),
    proven && ui.search.proven,
    version && ui.search.version(words(version, 30)),
  ]);
}

function answerLines({ search: say }: Ui, { ending }: Match, length: number): string[] {
  const line = (label: string, said: Statement | null | undefined): string | undefined =>
    said
      ? `>*${label}, ${said.proven ? say.proven : say.reported[said.source]}:* ${words(said.text, length)}`
      : undefined;
  const note = ending?.note && `>*${say.note}:* ${words(ending.note, length)}`;
  const answer = ending?.answer && `>*${say.answer}:* ${words(ending.answer, length)}`;
  return [answer, line(say.cause, ending?.cause), line(say.remedy, ending?.remedy), note].flatMap((each) => each || []);
}

const row = (ui: Ui, { id, title }: Match, lines: readonly (string | false)[]): Block => ({
  ...section(listed([`*${id}* ${words(title, 100)}`, ...lines], "\n")),
  accessory: button([ui.open, "status", id]),
});

/** The tickets like ticket `id`, and a button for each answer that its draft can reuse. */
export function similarBlocks(ui: Ui, id: string, similar: readonly Similar[]): Block[] {
  if (similar.length === 0) return [];
  const reuses = similar.filter(hasAnswer).map((other) => button([ui.search.reuse(other.id), "reuse", id, other.id]));
  return [
    section(`:mag: *${ui.search.similar}*`),
    ...similar.map((other) =>
      row(ui, other, [`${endingLine(ui, other)} · ${ui.search.reason[other.reason]}`, ...answerLines(ui, other, 200)]),
    ),
    ...(reuses.length > 0 ? [actions(...reuses)] : []),
  ];
}

export function searchResults(ui: Ui, { tickets, more, near, complete }: Found): PrivateMessage {
  const hitRow = (hit: Hit): Block =>
    row(ui, hit, [
      endingLine(ui, hit),
      hit.snippet !== "" && `>${words(hit.snippet, 160)}`,
      ...answerLines(ui, hit, 100).slice(0, 2),
    ]);
  return {
    text: ui.inbox.tickets(tickets.length + near.length),
    blocks: [
      ...(tickets.length === 0 ? [section(ui.inbox.noMatch)] : tickets.map(hitRow)),
      ...(more ? [footnote(ui.inbox.more)] : []),
      ...(near.length > 0 ? [section(`*${ui.search.near}*`), ...near.map(hitRow)] : []),
      ...(complete ? [] : [footnote(ui.search.incomplete)]),
    ],
  };
}
