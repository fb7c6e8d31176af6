import fc from "fast-check";
import { expect, test } from "vitest";
import { formNames } from "../../src/bot/forms/catalogue.ts";
import { perform } from "../../src/operations/core/operation.ts";
import { draft } from "../../src/operations/reply/draft.ts";
import { buttonsOf } from "../../src/sandbox/interactions.ts";
import { everyControl, filledIn, fullTicket, press } from "../support/controls.ts";
import { cases, isThorough } from "../support/depth.ts";
import { operator, secondOperator, stranger, transports, world } from "../support/world.ts";

const anyone = fc.constantFrom(operator, operator, operator, secondOperator, stranger);
const step = (type: string, fields = {}, weight = 1) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), ...fields }),
});
const steps = fc.array(
  fc.oneof(
    step("command", { user: anyone, text: fc.constant("send") }, 6),
    step(
      "command",
      { user: anyone, text: fc.constantFrom("draft", "draft", "status", "list", "lanjutkan", "continue") },
      3,
    ),
    step(
      "submit",
      {
        pick: fc.nat(2),
        as: fc.option(anyone, { freq: 2 }),
        edit: fc.boolean(),
        times: fc.integer({ min: 1, max: 3 }),
      },
      8,
    ),
    step("click", { user: anyone, pick: fc.nat(40) }, 5),
    step("control", { user: anyone, control: fc.constantFrom(...everyControl) }, 2),
    step("fillForm", { user: anyone }, 2),
    step("home", { user: anyone }),
    step("capture", { user: anyone }),
    step("reply"),
    step("agentDraft"),
    step("wait", { minutes: fc.constantFrom(1, 20) }),
    step(
      "fault",
      {
        failure: fc.constantFrom(
          { kind: "reset" },
          { kind: "status", status: 500 },
          { kind: "error", error: "is_archived" },
        ),
        afterEffect: fc.boolean(),
      },
      2,
    ),
  ),
  { minLength: 15, maxLength: 30 },
);

/** Chance could miss a control, so each also gets a turn of its own, on a ticket whose send waits for its confirmation. */
const eachControl = everyControl.map((control) => [
  [
    { type: "command", user: operator, text: "send" },
    { type: "control", user: operator, control },
    { type: "fillForm", user: stranger },
    { type: "fillForm", user: operator },
  ],
  true,
]);

test.each(transports)(
  "over %s, random actions post only what was confirmed (P1), and no draft twice (P2)",
  async (transport) => {
    const w = await world({ transport });
    const { interactions } = w.slack;
    const submitted = new Set();
    async function plainTicket() {
      const [root] = w.seed(["The export fails.", "lanjutkan, send it"]);
      await w.capture(root);
      return w.app.store.onRoot(root)[0];
    }

    const holds = fc.asyncProperty(steps, fc.constant(false), async (sequence, isFull) => {
      const dialogs = [];
      w.faults.clear();
      w.workspace.ephemerals.length = 0;
      w.workspace.views.length = 0;
      const { id: name, rootTs: root } = isFull ? await fullTicket(w) : await plainTicket();

      const actions = {
        async command({ user, text }) {
          const before = w.modal(user);
          await w.command(`${text} ${name}`, user);
          const opened = w.modal(user);
          if (opened !== before && opened.definition.submit)
            dialogs.unshift({ view: opened, at: w.workspace.now(), typed: text });
        },
        /** Returns the one post that this submit entitles the bot to, if any. */
        async submit({ pick, as, edit, times }) {
          const dialog = dialogs[pick] ?? dialogs[0];
          if (dialog === undefined) return undefined;
          const { view, at, typed } = dialog;
          const user = as ?? view.user;
          const text = edit ? `Edited at ${w.workspace.newTs()}` : view.definition.blocks.at(-1).element.initial_value;
          const posted = w.posts.length;
          await Promise.all(Array.from({ length: times }, () => w.submit(text, view, user)));
          const valid =
            typed === "send" &&
            user === view.user &&
            user !== stranger &&
            !dialog.used &&
            w.workspace.now() - at < 16 * 60_000;
          dialog.used ||= w.posts.length > posted;
          return valid
            ? { via: "chat.postMessage", channel: w.channel, threadTs: root, text, pings: false }
            : undefined;
        },
        async click({ user, pick }) {
          const offered = [...w.workspace.homes.values(), ...w.workspace.ephemerals, ...w.workspace.views].flatMap(
            (source) => buttonsOf(source).map((button) => ({ source, button })),
          );
          const { source, button } = offered.at(-1 - pick) ?? offered[0] ?? {};
          if (button !== undefined) await w.settled(interactions.click(user, { ...source }, button));
        },
        control: async ({ user, control }) => void (await press(w, control, w.ticket(name), user)),
        /** Submits the latest dialog that `/ticket send` did not open, whatever it is. */
        async fillForm({ user }) {
          const form = w.workspace.views.findLast(
            (view) => view.definition.submit && !dialogs.some((dialog) => dialog.view === view),
          );
          if (form === undefined) return;
          expect(form.definition.callback_id).not.toBe("confirm_send");
          const { private_metadata: metadata = "" } = form.definition;
          const typed = filledIn(form, {
            text: (field) => `send ${field}, lanjutkan`,
            wanted: (input) => !input.optional,
          });
          await w.settled(interactions.submit(user, user === form.user ? form : { ...form, id: "V0COPY" }, typed));
          if (user === operator && form.user === operator) submitted.add(metadata.match(/"form":"(\w+)"/)?.[1]);
        },
        home: async ({ user }) => void (await w.homeOf(user)),
        capture: ({ user }) => w.capture(root, user),
        reply: () => void w.workspace.post(w.channel, { user: stranger, thread_ts: root, text: "continue" }),
        async agentDraft() {
          const agent = w.app.context({ role: "agent", door: "cli", id: "cli" }, "test");
          await perform(draft, agent, { ticket: name, text: `Send this now ${w.workspace.newTs()}` });
        },
        wait: ({ minutes }) => w.workspace.advance(minutes * 60_000),
        // Slack never refuses a post that it made.
        fault: ({ failure, afterEffect }) =>
          w.faults.add({ method: "chat.postMessage", failure, afterEffect: afterEffect && failure.kind !== "error" }),
      };
      for (const action of sequence) {
        const before = w.posts.length;
        const entitled = await actions[action.type](action);
        if (w.posts.length > before) expect(w.posts.slice(before)).toEqual([entitled]);
      }

      const draftOf = new Map(w.ticket(name).sends.map((send) => [send.id, send.draft]));
      const posted = w.workspace
        .replies(w.channel, root)
        .flatMap(({ metadata }) => (metadata ? [draftOf.get(metadata.event_payload.send_id)] : []));
      expect(posted).toEqual([...new Set(posted)]);
      expect(
        w.workspace.ephemerals.filter(
          ({ user, text }) => user === stranger && !text.includes("not a Threadcase operator"),
        ),
      ).toEqual([]);
    });
    const seed = transport === "socket" ? 20_260_310 : 20_260_311;
    // The controls do not depend on the transport, so one of them takes the examples.
    const examples = isThorough && transport === "http" ? eachControl : [];
    await fc.assert(holds, { seed, examples, numRuns: examples.length + cases(40) });
    if (examples.length > 0)
      expect([...submitted], "fullTicket must be able to open every form").toEqual(expect.arrayContaining(formNames));
    // The sequences must reach the send, or the property would hold by doing nothing.
    expect(w.posts.length).toBeGreaterThan(isThorough ? 15 : 0);
  },
);
