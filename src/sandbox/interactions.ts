import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { modalView } from "./block-kit.ts";
import type { Delivery } from "./delivery.ts";
import type { Grants } from "./grants.ts";
import { type Ephemeral, type Home, type Input, menuKey, type Pressable, type View } from "./model.ts";
import { viewJson } from "./web-api.ts";
import { bot, refuse, team, type Workspace } from "./workspace.ts";

const viewAck = z
  .object({
    response_action: z.enum(["errors", "update", "clear"]).optional(),
    errors: z.record(z.string(), z.string()).default({}),
    view: z.unknown().optional(),
  })
  .optional();

export type Source = Ephemeral | View | Home;

export function buttonsOf(source: Source): Pressable[] {
  const { blocks } = "definition" in source ? source.definition : source;
  return blocks.flatMap((block): Pressable[] => {
    if (block.type === "section") return block.accessory ? [block.accessory] : [];
    if (block.type !== "actions") return [];
    return block.elements.flatMap((each): Pressable[] =>
      each.type === "button"
        ? [each]
        : each.options.map((option) => ({
            ...option,
            type: each.type,
            block_id: block.block_id,
            action_id: each.action_id,
          })),
    );
  });
}

/** An input as a submit reports it. In `typed`, several choices have spaces between them. */
function stateOf(input: Input, typed: string | undefined): object {
  switch (input.type) {
    case "plain_text_input":
      return { value: (typed ?? input.initial_value) || null };
    case "users_select":
      return { selected_user: (typed ?? input.initial_user) || null };
    case "static_select": {
      const chosen = typed ?? input.initial_option?.value;
      return { selected_option: input.options.find(({ value }) => value === chosen) ?? null };
    }
    case "multi_static_select": {
      const chosen = input.options.filter(({ value }) => typed?.split(" ").includes(value));
      return { selected_options: typed === undefined ? (input.initial_options ?? []) : chosen };
    }
  }
}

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

  /** A slash command's payload names no thread, because Slack does not offer an app's commands inside threads. */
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
  async click(user: string, source: Source, { type, block_id, action_id, text, value }: Pressable): Promise<void> {
    if (type === "static_select" && "chosen" in source) {
      // A menu goes on showing its last choice, and choosing that again tells the app nothing.
      if (source.chosen[menuKey(block_id, action_id)] === value) return;
      source.chosen[menuKey(block_id, action_id)] = value;
      this.#workspace.emit("change");
    }
    const action = {
      type,
      action_id,
      block_id: block_id ?? "block",
      ...(type === "button" ? { text, value } : { selected_option: { text, value } }),
    };
    const where =
      "channel" in source
        ? {
            channel: this.#channelJson(source.channel),
            container: { type: "message", message_ts: source.id, thread_ts: source.threadTs, is_ephemeral: true },
            response_url: this.#grants.responseUrl({ user, channel: source.channel, source }),
          }
        : {
            container: { type: "view", view_id: source.id },
            view: "definition" in source ? viewJson(source) : { id: source.id, type: "home" },
          };
    await this.#delivery.deliver("interactive", {
      ...this.#interaction("block_actions", user),
      ...where,
      actions: [action],
    });
  }

  async openHome(user: string): Promise<void> {
    const event = {
      type: "app_home_opened",
      user,
      channel: `D${user}`,
      tab: "home",
      event_ts: this.#workspace.newTs(),
    };
    await this.sendEvent(event);
  }

  async sendEvent(event: object): Promise<void> {
    await this.#delivery.deliver("events_api", {
      type: "event_callback",
      team_id: team.id,
      api_app_id: bot.app,
      event,
    });
  }

  /** `typed` holds what was entered, by block id. Any other input keeps its initial value. */
  async submit(user: string, view: View, typed: Readonly<Record<string, string>> = {}): Promise<void> {
    const inputs = view.definition.blocks.filter((block) => block.type === "input");
    const values = inputs.map(({ block_id, element }) => [
      block_id,
      { [element.action_id]: { type: element.type, ...stateOf(element, typed[block_id]) } },
    ]);
    const submitted = { ...viewJson(view), state: { values: Object.fromEntries(values) } };
    const payload = { ...this.#interaction("view_submission", user), view: submitted, response_urls: [] };
    const ack = viewAck.parse(await this.#delivery.deliver("interactive", payload));

    if (ack?.response_action === "update") await sleep(this.#workspace.ackLagMs);
    if (ack?.response_action === "errors") view.errors = ack.errors;
    else if (ack?.response_action === "update")
      Object.assign(view, { definition: modalView(ack.view), hash: this.#workspace.newTs(), errors: {} });
    else this.#workspace.closeView(view);
    this.#workspace.emit("change");
  }

  /** Only a box that asked for it reports what is typed. */
  async type(user: string, view: View, typed: Readonly<Record<string, string>>): Promise<void> {
    for (const block of view.definition.blocks) {
      if (block.type !== "input" || !block.dispatch_action || block.element.type !== "plain_text_input") continue;
      const { type, action_id, dispatch_action_config: config } = block.element;
      const value = typed[block.block_id];
      if (value === undefined || !config?.trigger_actions_on.includes("on_character_entered")) continue;
      await this.#delivery.deliver("interactive", {
        ...this.#interaction("block_actions", user),
        container: { type: "view", view_id: view.id },
        view: viewJson(view),
        actions: [
          { type, action_id, block_id: block.block_id, value: value || null, action_ts: this.#workspace.newTs() },
        ],
      });
    }
  }

  /** Slack is reported to leave the inputs out of this payload, so the stand-in does. */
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
