import type { Ui } from "../../render/slack/en.ts";
import { listed } from "../../render/words.ts";
import type { PrivateMessage } from "../../slack-api/replies/message.ts";
import { footnote, section, warning, words } from "./blocks.ts";

type Mistake = Readonly<{ typed: string; suggestion: string | undefined; rest: string }>;

export function help(ui: Ui, canPost: boolean, mistake?: Mistake): PrivateMessage {
  const say = ui.help;
  const guess = mistake?.suggestion && say.suggestion(words(`${mistake.suggestion} ${mistake.rest}`, 100));
  return {
    text: say.summary,
    blocks: [
      ...(mistake === undefined ? [] : [section(listed([say.unknown(words(mistake.typed, 60)), guess], " "))]),
      section([...say.lines, ui.queue.help, ui.github.help].join("\n")),
      footnote(say.footnote),
      ...(canPost ? [] : [warning(ui.problem({ code: "draft_only" }))]),
    ],
  };
}
