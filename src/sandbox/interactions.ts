import * as z from "zod";
import { modalView } from "./block-kit.ts";
import type { Delivery } from "./delivery.ts";
import type { Grants } from "./grants.ts";
import type { Button, Ephemeral, View } from "./model.ts";
import { viewJson } from "./web-api.ts";
import { bot, refuse, team, type Workspace } from "./workspace.ts";

const viewAck = z
  .object({
    response_action: z.enum(["errors", "update", "clear"]).optional(),
    errors: z.record(z.string(), z.string()).default({}),
    view: z.unknown().optional(),
  })
  .optional();

export const buttonsOf = ({ blocks }: Pick<Ephemeral, "blocks">): Button[] =>
  blocks.flatMap((block) =>
    block.type === "actions" ? block.elements : block.type === "section" ? (block.accessory ?? []) : [],
  );

/** What a person can do to the app. Each builds Slack's payload, delivers it, and acts on the ack as Slack does. */
export class Interactions {
  readonly #workspace: Workspace;
  readonly #grants: Grants;
  readonly #delivery: Delivery;

  constructor(workspace: Workspace, grants: Grants, delivery: Delivery) {
    this.#workspace = workspace;
    this.#grants = grants;
    this.#delivery = delivery;
  }

  async shortcut(user: string, channel: string, ts: string, callbackId = "capture_as_ticket"): Promise<void> {
    const message = this.#workspace.find(channel, ts) ?? refuse("message_not_found");
    await this.#delivery.deliver("interactive", {
      ...this.#interaction("message_action", user),
      callback_id: callbackId,
      channel: this.#channelJson(channel),
      message_ts: ts,
      message: this.#workspace.presented(channel, message),
      response_url: this.#grants.responseUrl({ user, channel }),
    });
  }

  /** A command carries no thread: Slack does not offer an app's commands inside one. */
  async command(user: string, channel: string, line: string): Promise<void> {
    const [, command, text] = /^(\/\S+)\s*(.*)$/s.exec(line.trim()) ?? refuse("not_a_command");
    const ack = await this.#delivery.deliver("slash_commands", {
      command,
      text,
      team_id: team.id,
      api_app_id: bot.app,
      user_id: user,
      channel_id: channel,
      channel_name: this.#channelJson(channel).name,
      is_enterprise_install: "false",
      trigger_id: this.#grants.trigger(user),
      response_url: this.#grants.responseUrl({ user, channel }),
    });
    if (ack !== undefined) this.#grants.show("ack", { user, channel }, ack);
  }

  /** A click on an ephemeral message brings no `message`, only the button's own value. */
  async click(user: string, source: Ephemeral, button: Button): Promise<void> {
    const { channel, id, threadTs } = source;
    await this.#delivery.deliver("interactive", {
      ...this.#interaction("block_actions", user),
      channel: this.#channelJson(channel),
      container: { type: "message", message_ts: id, channel_id: channel, thread_ts: threadTs, is_ephemeral: true },
      actions: [{ ...button, block_id: "block", action_ts: this.#workspace.newTs() }],
      response_url: this.#grants.responseUrl({ user, channel, source }),
    });
  }

  /** `typed` holds what was entered, by block id. Any other input keeps its initial value. */
  async submit(user: string, view: View, typed: Readonly<Record<string, string>> = {}): Promise<void> {
    const inputs = view.definition.blocks.filter((block) => block.type === "input");
    const values = inputs.map(({ block_id, element }) => {
      const value = (typed[block_id] ?? element.initial_value) || null;
      return [block_id, { [element.action_id]: { type: element.type, value } }];
    });
    const submitted = { ...viewJson(view), state: { values: Object.fromEntries(values) } };
    const payload = { ...this.#interaction("view_submission", user), view: submitted, response_urls: [] };
    const ack = viewAck.parse(await this.#delivery.deliver("interactive", payload));

    if (ack?.response_action === "errors") view.errors = ack.errors;
    else if (ack?.response_action === "update")
      Object.assign(view, { definition: modalView(ack.view), hash: this.#workspace.newTs() });
    else this.#workspace.closeView(view);
    this.#workspace.emit("change");
  }

  async close(user: string, view: View): Promise<void> {
    this.#workspace.closeView(view);
    if (!view.definition.notify_on_close) return;
    await this.#delivery.deliver("interactive", {
      ...this.#interaction("view_closed", user),
      view: viewJson(view),
      is_cleared: false,
    });
  }

  #interaction(type: string, user: string): object {
    return {
      type,
      team,
      api_app_id: bot.app,
      user: { id: user, team_id: team.id },
      trigger_id: this.#grants.trigger(user),
    };
  }

  #channelJson(channel: string): { id: string; name: string } {
    const { id, name, kind } = this.#workspace.channel(channel);
    return { id, name: { public: name, private: "privategroup", im: "directmessage" }[kind] };
  }
}
