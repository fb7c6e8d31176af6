import { expect, test } from "vitest";
import { offersOf } from "../../src/ticket/team/offers.ts";
import { awaitedBy, cloneOn, needsOf, pathsFor } from "../../src/ticket/team/workers.ts";

const now = "2026-03-09T03:00:00.000Z";
const clone = (path: string, origin: string | null = null) => ({ path, origin, url: origin, github: null });
const worker = (name: string, repositories, more = {}) => ({
  name,
  repositories,
  revokedAt: null,
  atOnce: 1,
  onlineUntil: "2027",
  ...more,
});
const ani = worker("ani", [clone("/ani/shop", "github.com/acme/storefront"), clone("/ani/api")]);
const budi = worker("budi", [clone("/budi/web", "github.com/Acme/Storefront"), clone("/budi/ios")]);
const all = [ani, budi];

test.each([
  ["its own path", "/budi/web", "/budi/web"],
  ["another machine's clone of the same origin", "/ani/shop", "/budi/web"],
  ["the name of that clone's folder", "shop", "/budi/web"],
  ["the name of its origin", "storefront", "/budi/web"],
  ["a route that is a path on the hub", "/hub/code/ios", "/budi/ios"],
  ["nothing, though neither has an origin", "/ani/api", undefined],
])("a worker's clone is found by %s", (_, name, path) => {
  expect(cloneOn(budi, name, all)?.path).toBe(path);
});

test.each([
  ["any worker, with all that it has", {}, [], [], ["/ani/shop", "/ani/api"]],
  ["only its route", {}, ["shop"], [], ["/ani/shop"]],
  ["nobody who lacks a part of its route", {}, ["shop", "ios"], [], []],
  ["a part of its route, once that is chosen", { repo: "shop" }, ["shop", "ios"], [], ["/ani/shop"]],
  ["nobody who lacks its worktree's repository", { worktrees: [{ repo: "/budi/ios" }] }, [], [], []],
  ["any of the hub's own list", {}, [], ["/hub/api", "/hub/ios"], ["/ani/api"]],
])("a ticket is for %s", (_, chosen, route, listed, paths) => {
  expect(pathsFor(ani, needsOf({ repo: null, worktrees: [], ...chosen }, route, listed), all)).toEqual(paths);
});

test("a ticket waits for its repository while the worker that has it is offline or revoked", () => {
  const needs = { all: ["/code/ios"], allowed: [] };
  expect(awaitedBy(needs, all, now)).toBeNull();
  for (const gone of [{ onlineUntil: "2025" }, { revokedAt: now }])
    expect(awaitedBy(needs, [ani, { ...budi, ...gone }], now)).toEqual({ repositories: ["ios"], needsAll: true });
});

const sent = { worker: "ani", tree: "b", baseTree: "a", packed: { tree: "b" } };
test.each([
  ["to both at once", {}, [], all, "ani 03:00 3, budi 03:00 3"],
  ["later after a rate limit", { notBefore: "2026-03-09T03:05:00.000Z" }, [], all, "ani 03:05 3, budi 03:05 3"],
  ["first to the one with its worktree", {}, [sent], all, "ani 03:00 3, budi 03:01 3"],
  ["only to that one while the hub lacks its edits", {}, [{ ...sent, tree: "c" }], all, "ani 03:00 3"],
  ["to the other at once if that one is offline", {}, [sent], [{ ...ani, onlineUntil: null }, budi], "budi 03:00 3"],
  ["to both, and last, if it is a look", { look: true }, [sent], all, "ani 03:00 7, budi 03:00 7"],
])("a job is offered %s", (_, job, worktrees, workers, expected) => {
  const ticket = { id: "T-1", priority: "normal", job: { attempt: 0, since: now, notBefore: null, ...job } };
  const offers = offersOf({ ticket, needs: { all: [], allowed: [] }, worktrees }, workers, now, 60_000);
  expect(offers.map(({ worker, from, priority }) => `${worker} ${from.slice(11, 16)} ${priority}`).join(", ")).toBe(
    expected,
  );
});
