import { expect, test, vi } from "vitest";
import { oneTicket, report } from "../../support/operations.ts";

/** A thread is read before the database is locked. This does `meanwhile` in between. */
function beforeNextWrite({ app: { store } }, meanwhile) {
  vi.spyOn(store, "transact").mockImplementationOnce(async (...args) => {
    await meanwhile();
    return store.transact(...args);
  });
}

test("a capture keeps what was recorded while it read the thread", async () => {
  const d = await oneTicket();
  beforeNextWrite(d, () => d.person("claim add", { text: "A retry adds the fee" }));
  await d.capture([...report, "The receipt is blank too."]);
  expect(
    d
      .ticket()
      .claims.map(({ id, text }) => [id, text])
      .slice(2),
  ).toEqual([
    ["C3", "A retry adds the fee"],
    ["C4", "The receipt is blank too."],
  ]);
});

test("a thread that someone else captured meanwhile gets no second ticket", async () => {
  const d = await oneTicket();
  const capture = () => d.capture(["The receipt is blank."], 1_700_009_000);
  beforeNextWrite(d, capture);
  expect((await capture()).tickets).toMatchObject([{ id: "T-2", created: false }]);
  expect(d.app.store.ids()).toEqual(["T-1", "T-2"]);
});
