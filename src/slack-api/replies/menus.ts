// A menu in Slack goes on showing its last choice, and choosing that again sends nothing. It is empty again only after
// its block is drawn with another id.

import { randomUUID } from "node:crypto";
import type { AnyBlock } from "@slack/web-api";
import type { PrivateMessage } from "./message.ts";

const remembered = 200;

const hasMenu = (block: AnyBlock): boolean =>
  block.type === "actions" && "elements" in block && block.elements.some(({ type }) => type === "static_select");

export const withEmptyMenus = <Block extends AnyBlock>(blocks: readonly Block[]): Block[] =>
  blocks.map((block) => (hasMenu(block) ? { ...block, block_id: randomUUID() } : block));

/** The latest messages that hold a menu. A click on an ephemeral does not bring the message, which a redraw needs. */
export class ShownMenus {
  readonly #byBlock = new Map<string | undefined, Readonly<{ user: string; message: PrivateMessage }>>();

  /** Returns the message as it should be sent to this person. */
  prepare(user: string, { text, blocks }: PrivateMessage): PrivateMessage {
    const message = { text, blocks: withEmptyMenus(blocks) };
    for (const { block_id } of message.blocks.filter(hasMenu)) this.#byBlock.set(block_id, { user, message });
    for (const oldest of this.#byBlock.keys()) {
      if (this.#byBlock.size <= remembered) break;
      this.#byBlock.delete(oldest);
    }
    return message;
  }

  /** The message in which this person was shown that block. */
  find(user: string, blockId: string): PrivateMessage | undefined {
    const shown = this.#byBlock.get(blockId);
    return shown?.user === user ? shown.message : undefined;
  }
}
