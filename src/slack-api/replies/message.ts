import type * as types from "@slack/web-api";

export type PrivateMessage = Readonly<{ text: string; blocks: types.KnownBlock[] }>;
