import type { Check, PullRequest, Review } from "../model.ts";
import { element } from "./dom.ts";

/** What a visitor can do to a pull request, as a reviewer or as its CI. */
export type PullAct = Readonly<{ number: number }> &
  (
    | Readonly<{ type: "merge" | "close_pull" }>
    | (Readonly<{ type: "check" }> & Pick<Check, "conclusion">)
    | (Readonly<{ type: "review" }> & Omit<Review, "user">)
  );

const lineStyles: Readonly<Record<string, string>> = { "+": "added", "-": "removed" };
const verdicts = { CHANGES_REQUESTED: "requested changes", COMMENTED: "commented", APPROVED: "approved" };
const results = { success: "passed", failure: "failed", skipped: "was skipped" };
const request = "Please add a comment that says why the key is checked first.";

function controls({ number }: PullRequest, act: (done: PullAct) => void): HTMLElement {
  const button = (label: string, done: PullAct, className = ""): HTMLElement =>
    element("button", { type: "button", className, onclick: () => act(done) }, label);
  return element(
    "div",
    { className: "actions" },
    button("Mark ready and merge", { type: "merge", number }, "primary"),
    button("Request changes", { type: "review", number, state: "CHANGES_REQUESTED", body: request }),
    button("Approve", { type: "review", number, state: "APPROVED", body: "" }),
    button("Fail the check", { type: "check", number, conclusion: "failure" }),
    button("Pass the check", { type: "check", number, conclusion: "success" }),
    button("Close", { type: "close_pull", number }),
  );
}

function drawPullRequest(pull: PullRequest, act: (done: PullAct) => void): HTMLElement {
  const { number, title, body, head, base, merged, closed, diff, reviews, checks } = pull;
  const lines = diff.split("\n").filter((line) => !/^(?:diff |index |new file |--- )/.test(line));
  const check = checks.findLast(({ sha }) => sha === pull.sha);
  return element(
    "section",
    { className: "pull" },
    element("h3", {}, `${title} #${number}`),
    element("p", {}, element("b", {}, merged ? "Merged" : closed ? "Closed" : "Draft"), ` · ${head} into ${base}`),
    check && element("p", {}, `The check "lint" ${results[check.conclusion]}.`),
    ...reviews.map(({ user, state, body }) => element("p", {}, element("b", {}, user), ` ${verdicts[state]}. ${body}`)),
    !merged && !closed && controls(pull, act),
    merged &&
      element("p", {}, "Merged is not released: /ticket asks for the version once Threadcase has seen the merge."),
    element("pre", {}, ...lines.map((line) => element("p", { className: lineStyles[line.charAt(0)] ?? "" }, line))),
    // GitHub does not show comments, such as the marker by which Threadcase finds its pull request.
    element("pre", {}, body.replace(/<!--.*?-->/gs, "").trim()),
  );
}

export const drawPullRequests = (pulls: readonly PullRequest[], act: (done: PullAct) => void): HTMLElement =>
  element(
    "div",
    { className: "home" },
    pulls.length === 0 && "No pull request has been opened.",
    ...pulls.toReversed().map((pull) => drawPullRequest(pull, act)),
  );
