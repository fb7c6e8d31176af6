import type { Channel, Ephemeral, Message, Screen } from "../model.ts";
import { drawBlock, type Surface } from "./blocks.ts";
import { type Child, element, find } from "./dom.ts";
import { drawEphemeral, drawMessage } from "./messages.ts";
import { drawModal } from "./modal.ts";
import { decoded } from "./mrkdwn.ts";
import { drawPullRequests } from "./pull-requests.ts";

const switcher = find<HTMLSelectElement>("#user");
const status = find("#connection");
const welcome = status.textContent;

const tabs = { home: "Threadcase Home", github: "GitHub stand-in" } as const;
/** The channel of the question that the scripted agent can answer. */
const firstChannel = "help-acme";

/** A tab takes the place of the channel's messages. */
type Place = { channel?: string; thread?: string; tab?: keyof typeof tabs | undefined };

/** What the viewer has open. A permalink opens its thread. */
const looking: Place & { user: string } = {
  user: "U0DEWI",
  ...placeOf(location.href),
};
let screen: Screen | undefined;
let stream: EventSource | undefined;

function placeOf(href: string): Place {
  if (new URL(href).pathname.startsWith("/pull/")) return { tab: "github" };
  const [, channel, seconds, micros] = /\/archives\/(\w+)\/p(\d+)(\d{6})/.exec(href) ?? [];
  return channel === undefined
    ? {}
    : { channel, thread: new URL(href).searchParams.get("thread_ts") ?? `${seconds}.${micros}` };
}

const labelOf = ({ name, kind }: Channel): string => `# ${name}${kind === "private" ? " (private)" : ""}`;

function act(done: object): void {
  const body = JSON.stringify({ user: looking.user, channel: looking.channel, ...done });
  fetch("/act", { method: "POST", headers: { "content-type": "application/json" }, body })
    .then(async (response) => {
      status.textContent = response.ok ? welcome : `That did not work: ${(await response.json()).error}`;
    })
    .catch(disconnected);
}

function disconnected(): void {
  status.textContent = "The sandbox has stopped. Start it again and open the address that it prints.";
}

function look(at: Partial<typeof looking>): void {
  Object.assign(looking, at);
  if (screen !== undefined) draw(screen);
}

function connect(): void {
  stream?.close();
  stream = new EventSource(`/screen?user=${looking.user}`);
  stream.onerror = disconnected;
  stream.onopen = () => status.replaceChildren(welcome ?? "");
  stream.onmessage = ({ data }) => {
    screen = JSON.parse(data);
    look({});
  };
}

/** Shows messages and ephemerals in the order of time, and follows the end when something arrives or is redrawn there. */
function fill(pane: HTMLElement, key: string, items: readonly (readonly [string, HTMLElement])[]): void {
  const [wasKey, lastText] = [pane.dataset.key, pane.lastElementChild?.textContent];
  const top = pane.dataset.key === key ? pane.scrollTop : 0;
  pane.dataset.key = key;
  pane.replaceChildren(...items.toSorted(([a], [b]) => a.localeCompare(b)).map(([, node]) => node));
  pane.scrollTop = top;
  if (wasKey === key && pane.lastElementChild?.textContent !== lastText)
    pane.lastElementChild?.scrollIntoView({ block: "nearest" });
}

function draw({ users, channels, ephemerals, view, home, publicPosts, pullRequests }: Screen): void {
  const channel =
    channels.find(({ id }) => id === looking.channel) ??
    channels.find(({ name }) => name === firstChannel) ??
    channels[0];
  if (channel === undefined) return;
  const roots = channel.messages.filter(({ ts, thread_ts = ts }) => thread_ts === ts);
  looking.channel = channel.id;
  looking.thread = (roots.find(({ ts }) => ts === looking.thread) ?? roots[0])?.ts;
  const inThread = (root: string | undefined): Message[] =>
    channel.messages.filter(({ ts, thread_ts = ts }) => thread_ts === root);

  const nameOf = (id: string): string => users.find((user) => user.id === id)?.name ?? id;
  const control = (label: string, onclick: () => void): HTMLElement =>
    element("button", { type: "button", onclick }, label);
  const surface = (source: string | undefined): Surface => ({
    people: users,
    nameOf,
    click: (action, value) => act({ type: "click", source, action, value }),
  });
  const message = (each: Message, more?: Child) => {
    const { ts, user, text = "" } = each;
    const shortcut = (label: string, callback: string): HTMLElement =>
      control(label, () => act({ type: "shortcut", ts, callback }));
    const edit = (): void => {
      const edited = prompt("Edit message", decoded(text));
      if (edited !== null) act({ type: "edit", ts, text: edited });
    };
    const own =
      user === looking.user
        ? [control("Edit", edit), control("Delete", () => act({ type: "edit", ts, text: "" }))]
        : [];
    return [
      ts,
      drawMessage(
        each,
        nameOf,
        more,
        shortcut("Capture as ticket", "capture_as_ticket"),
        shortcut("Cite on a ticket", "cite_message"),
        ...own,
      ),
    ] as const;
  };
  const opener = ({ ts }: Message): HTMLElement => {
    const replies = inThread(ts).length - 1;
    return control(replies === 0 ? "Reply" : `${replies} ${replies === 1 ? "reply" : "replies"}`, () =>
      look({ thread: ts }),
    );
  };
  const whisper = (each: Ephemeral) => [each.id, drawEphemeral(each, surface(each.id))] as const;
  const whispers = (thread: string | undefined) =>
    ephemerals.filter((each) => each.channel === channel.id && each.threadTs === thread).map(whisper);

  const homeBlocks = element(
    "div",
    { className: "home" },
    ...(home?.blocks ?? []).map((block) => drawBlock(block, surface(home?.id))),
  );
  const { tab } = looking;
  if (tab) fill(find("#channel"), tab, [["", tab === "home" ? homeBlocks : drawPullRequests(pullRequests, act)]]);
  else
    fill(find("#channel"), channel.id, [...roots.map((root) => message(root, opener(root))), ...whispers(undefined)]);
  find("#channel-form").hidden = Boolean(tab);
  fill(find("#thread"), `${looking.thread}`, [
    ...inThread(looking.thread).map((each) => message(each)),
    ...whispers(looking.thread),
  ]);

  const notes = [channel.external && "shared with a client", !channel.botIsMember && "Threadcase is not a member"];
  find("#channel-title").replaceChildren(
    ...(tab ? [tabs[tab]] : [labelOf(channel), element("small", {}, notes.filter(Boolean).join(" · "))]),
  );
  const entry = (label: string, current: boolean, onclick: () => void): HTMLElement =>
    Object.assign(control(label, onclick), { ariaCurrent: String(current) });
  find("#channels").replaceChildren(
    ...channels.map((each) =>
      entry(labelOf(each), each === channel && !tab, () => look({ channel: each.id, tab: undefined })),
    ),
    entry(tabs.home, tab === "home", () => {
      act({ type: "home" });
      look({ tab: "home" });
    }),
    entry(tabs.github, tab === "github", () => look({ tab: "github" })),
  );
  const playable = users.filter(({ role }) => role !== "bot" && role !== "guest");
  if (switcher.length === 0)
    switcher.append(...playable.map(({ id, name, role }) => new Option(`${name} (${role})`, id)));
  Object.assign(find("#counter"), {
    textContent: `Posted publicly by the bot: ${publicPosts}`,
    className: publicPosts > 0 ? "posted" : "",
  });
  drawModal(view, {
    ...surface(view?.id),
    submit: ({ id }, typed) => act({ type: "submit", view: id, typed }),
    close: ({ id }, typed) => act({ type: "close", view: id, typed }),
  });
}

for (const pane of ["channel", "thread"]) {
  const input = find<HTMLInputElement>(`#${pane}-form input`);
  find(`#${pane}-form`).onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim() !== "")
      act({ type: "say", text: input.value, threadTs: pane === "thread" ? looking.thread : undefined });
    input.value = "";
  };
}
switcher.onchange = () => {
  Object.assign(looking, { user: switcher.value, tab: undefined });
  connect();
};
document.onclick = (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.origin !== location.origin) return;
  event.preventDefault();
  look({ tab: undefined, ...placeOf(link.href) });
};
connect();
