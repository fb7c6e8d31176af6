import type { Phrasebook } from "./phrasebook.ts";

export const en: Phrasebook = {
  thanksForReport: "Hi, thanks for letting us know.",
  greeting: "Hi, a quick update.",
  youReported: (words) => `We've noted your report: “${words}”.`,
  looking: "We're looking into it now.",
  stillLooking: "We're still looking into this.",
  pleaseTell: "To help us track it down, could you send us:",
  ask: {
    version: "the app version, and the device or browser you're using",
    steps: "the steps you took just before it happened",
    logs: "a screenshot or the exact error message, and roughly when it happened",
    anything: "a recent example, with roughly when it happened",
  },
  willUpdate: "We'll update you here as soon as we know more.",
};
