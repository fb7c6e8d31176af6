import type { Phrasebook } from "./phrasebook.ts";

export const en: Phrasebook = {
  hello: ({ name }) => (name === undefined ? "Hi," : `Hi ${name},`),
  thanksForMessage: "Thanks for your message.",
  progress: {
    open: "This is still open on our side.",
    looking: "We're looking into it.",
    changing: "We're working on a change for this. It isn't released yet.",
    testing: "We have a change for this and are testing it. It isn't released yet.",
    blocked: "We need one more thing before we can go on with this.",
    deciding: "This needs a decision on our side, and we're waiting for it.",
    unreleased: "The change is still waiting for its release.",
  },
  mistaken:
    "We have to correct our last message: we can't yet stand behind what we told you, so we're checking it again. Sorry about that.",
  replacesEarlier: "This replaces what we told you earlier.",
  pleaseSend: (questions) =>
    questions.length === 1 && !questions.join().endsWith("?")
      ? `To help us look into it, could you send us ${questions.join().replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase())}?`
      : ["To help us look into it, could you send us the following?", ...questions.map((each) => `• ${each}`)].join(
          "\n",
        ),
  ask: {
    version: "the version that you're using, and on which device or system",
    steps: "the steps that lead up to it",
    logs: "the exact error message or a screenshot, if there is one",
    anything: "a little more detail, with a recent example",
  },
  followUp: "Just checking in: is there any news on your side?",
  inTheirWords: (decision) => `In their words: ${decision}`,
  closed: {
    answered: "We hope that answers it, so we're closing this for now.",
    duplicate: "We have this problem on record in another report, so we're closing this one.",
    wont_fix: "We've considered this and won't be changing it for now.",
    self_resolved: "It sounds like this has cleared up, although we made no change, so we're closing it for now.",
    no_response: "We haven't heard back, so we're closing this for now.",
    solved_in_thread: "Going by the messages above, nothing is left to do here, so we're closing this.",
    archived: "We've closed this on our side.",
    verified: "We've closed this on our side.",
  },
  willUpdate: "We'll get back to you here.",
  willUpdateBy: (date) =>
    `We'll update you by ${date.toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" }).replace(",", "")}.`,

  found: {
    fixed: "We reproduced the problem and have made a fix.",
    dependency: "We traced the problem to a third-party component that we rely on.",
    configuration: "We traced the problem to a setting.",
    workaround: "We found the cause. There is no permanent fix yet, but there is a workaround.",
    already_fixed: "We found the cause, and a newer version already includes a change for it.",
    not_reproduced: "We tried to reproduce the problem, but haven't been able to so far.",
    owner_decision: "We took this to the person responsible, and have their answer.",
  },
  because: (explanation) => `What happened: ${explanation}.`,
  decided: (words) => `The decision: ${words}.`,
  tested: (device) =>
    device === undefined ? "The fix passes our tests for this problem" : `The fix worked when we tried it on ${device}`,
  notReleased: ", but it is *not released yet*.",
  released: (version) => `, and it is released in version ${version}.`,
  nowReleased: (version) => `Good news: the change is now released, in version ${version}.`,
  untested: (scenarios) => `Not tested yet: ${scenarios.join("; ")}.`,
  untestedSome: "There are some situations that we haven't tested.",
  meanwhile: (remedy) => `In the meantime: ${remedy}.`,
  remedy: (remedy) => `What to do: ${remedy}.`,
  remedyWorks: "This worked when we tested it.",
  remedyUnproven: "We haven't yet been able to confirm that this helps in your case.",
  useLatest: "please update to the latest version",
  triedOn: (environments) => `We tried it on: ${environments.join("; ")}.`,
  stillBelieved: "That doesn't mean it isn't happening for you.",
  pleaseTry: "Could you try it and tell us how it goes?",
  willTellOfRelease: "We'll tell you here as soon as it is released.",
  thanksForConfirming: "Thank you for confirming that it works on your side.",
  anyQuestions: "If you have any questions, just reply here.",
};
