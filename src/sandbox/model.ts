// The shapes that the stand-in and its page share.

export type User = Readonly<{
  id: string;
  name: string;
  locale?: string;
  /** The workspace that the user belongs to, which shows when they write in a shared channel. */
  team?: string;
  /** Slack will not describe this user to the app, as happens with some people from other workspaces. */
  hidden?: boolean;
  /** A guest account of our workspace. */
  restricted?: boolean;
  role: "operator" | "owner" | "colleague" | "client" | "bot" | "guest";
}>;

export type Channel = {
  readonly id: string;
  readonly name: string;
  kind: "public" | "private" | "im";
  external: boolean;
  archived: boolean;
  readonly members: string[];
};

export type TextObject = Readonly<{ type: "plain_text" | "mrkdwn"; text: string; verbatim?: boolean }>;

export type Button = Readonly<{ type: "button"; action_id: string; text: TextObject; value?: string; style?: string }>;
export type Option = Readonly<{ text: TextObject; value: string }>;
export type Select = Readonly<{
  type: "static_select";
  action_id: string;
  placeholder?: TextObject;
  options: Option[];
  initial_option?: Option;
}>;

/** Something that a person can press: a button, or one option of a menu. */
export type Pressable = Readonly<{
  type: "button" | "static_select";
  block_id?: string;
  action_id: string;
  text: TextObject;
  value?: string;
}>;

export type TextInput = Readonly<{
  type: "plain_text_input";
  action_id: string;
  initial_value?: string;
  multiline?: boolean;
  max_length?: number;
  dispatch_action_config?: Readonly<{ trigger_actions_on: string[] }>;
}>;

export type MultiSelect = Readonly<{
  type: "multi_static_select";
  action_id: string;
  options: Option[];
  initial_options?: Option[];
}>;
export type UserSelect = Readonly<{ type: "users_select"; action_id: string; initial_user?: string }>;
export type Input = TextInput | Select | MultiSelect | UserSelect;

export type Block =
  | Readonly<{ type: "header"; text: TextObject }>
  | Readonly<{ type: "section"; text?: TextObject; fields?: TextObject[]; accessory?: Button; expand?: boolean }>
  | Readonly<{ type: "context"; elements: TextObject[] }>
  | Readonly<{ type: "actions"; block_id?: string; elements: (Button | Select)[] }>
  | Readonly<{ type: "divider" }>
  | Readonly<{
      type: "input";
      block_id: string;
      label: TextObject;
      hint?: TextObject;
      optional?: boolean;
      dispatch_action?: boolean;
      element: Input;
    }>;

/** A message in Slack's own JSON. Fields that the stand-in does not know are passed through. */
export type Message = {
  ts: string;
  thread_ts?: string;
  user?: string;
  team?: string;
  username?: string;
  bot_id?: string;
  subtype?: string;
  text?: string;
  edited?: { ts: string };
  files?: unknown[];
  metadata?: { event_type: string; event_payload?: unknown };
};

export type Ephemeral = {
  readonly id: string;
  readonly user: string;
  readonly channel: string;
  readonly threadTs: string | undefined;
  text: string;
  blocks: readonly Block[];
  /** The value that each menu shows, by `menuKey`. It outlasts a redraw that keeps the block's id. */
  readonly chosen: Record<string, string | undefined>;
};

export const menuKey = (blockId: string | undefined, actionId: string): string => `${blockId ?? ""}/${actionId}`;

/** Whether Slack hides the end of this block behind "see more". It does not document the size, so this is a guess. */
export function isFolded(block: Block): boolean {
  const text = block.type === "section" && !block.expand ? (block.text?.text ?? "") : "";
  return text.length > 700 || text.split("\n").length > 5;
}

export type ViewDefinition = Readonly<{
  type: "modal";
  title: TextObject;
  submit?: TextObject;
  close?: TextObject;
  callback_id?: string;
  private_metadata?: string;
  notify_on_close?: boolean;
  blocks: readonly Block[];
}>;

export type View = {
  readonly id: string;
  readonly user: string;
  hash: string;
  definition: ViewDefinition;
  errors: Readonly<Record<string, string>>;
};

export type Home = Readonly<{ id: string; user: string; blocks: readonly Block[] }>;

/** Something that the app made visible to anyone but the person who asked. */
export type PublicEffect = Readonly<{
  via: string;
  channel: string;
  threadTs: string | undefined;
  text: string;
  pings: boolean;
}>;

/** What one user can see. */
/** In the stand-in for GitHub. `diff` is that of the commit `sha` against the base. */
export type PullRequest = Readonly<{ number: number; title: string; body: string; head: string; base: string }> & {
  sha: string;
  diff: string;
  merged: boolean;
  /** Without merging. */
  closed: boolean;
  reviews: Review[];
  checks: Check[];
};

export type Review = Readonly<{ user: string; state: "CHANGES_REQUESTED" | "COMMENTED" | "APPROVED"; body: string }>;

/** One run of the stand-in's only check, on the commit `sha`. */
export type Check = Readonly<{ sha: string; conclusion: "success" | "failure" | "skipped" }>;

export type Screen = Readonly<{
  user: string;
  users: readonly User[];
  channels: readonly (Channel & { botIsMember: boolean; messages: readonly Message[] })[];
  ephemerals: readonly Ephemeral[];
  view: View | undefined;
  home: Home | undefined;
  publicPosts: number;
  pullRequests: readonly PullRequest[];
}>;
