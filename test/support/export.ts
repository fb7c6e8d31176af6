import { thread } from "./cli.ts";

export const first = thread(["The export fails.", "Which month, <@U0RINA>?", "February."]);
const second = thread(["Saya tidak bisa login.", "Kami cek dulu ya."], 1_700_000_500);

/** The files of a Slack export with two threads, of which the first spans two days. */
export const exported = {
  "channels.json": [{ id: "C0SUPPORT", name: "dukungan-é" }],
  "users.json": [{ id: "U0RINA", team_id: "T0ACME", name: "rina", profile: { display_name: "Rina" } }],
  "dukungan-é/2023-11-14.json": [
    first[0],
    first[1],
    ...second,
    { ts: "1700000900.000100", user: "U0RINA", text: "Lunch?" },
  ],
  "dukungan-é/2023-11-15.json": [first[2]],
};
