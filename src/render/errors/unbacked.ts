import type { Unbacked, UnbackedCode } from "../../errors.ts";
import { code } from "../markdown.ts";
import { listed } from "../words.ts";
import type { Missing } from "./gaps.ts";

const remedy = "Quote a passage that holds it, or leave it out.";

const wordings: Record<UnbackedCode, (about: string) => string> = {
  no_source: () =>
    "An answer needs a source. To ask the client, give --needs. If you cannot tell, give --decide and --searched.",
  unknown_source: (source) =>
    `${source} is no file that is tracked on the default branch of this ticket's repositories, and no commit or earlier ticket. A file that you wrote or changed is no source.`,
  unreadable_source: (source) => `${source} is no text, or is over 10 MB.`,
  quote_not_found: (source) =>
    `${source} does not hold that quotation. Copy one unbroken passage exactly, with its markup, from the default branch or from a reply that was sent.`,
  commit_not_merged: (source) => `${source} is on neither the default branch nor a tag.`,
  commit_reverted: (source) => `${source} was reverted later.`,
  private_reply: (source) => `${source} is in another private channel, so only a person may carry its words over.`,
  outdated_reply: (source) =>
    `${source} was answered from a passage that has changed since, or that this ticket cannot read. Cite the repository as it is today.`,
  mark: (mark) => `${mark} has no source. Give a --source and a --quote for each mark, in order.`,
  link: (link) =>
    `The link ${link} is in no quotation, and not in the thread. Leave it out: Threadcase adds those of public pages.`,
  number: (number) => `The number or version ${number} is in no quotation, and not in the thread. ${remedy}`,
  date: (sentence) => `This names a day or a time that no quotation and no message does: ${sentence}`,
  name: (name) => `The setting or name ${name} is in no quotation, and not in the thread. ${remedy}`,
  command: (command) => `The command ${command} is in no quotation, and not in the thread. ${remedy}`,
  fix_claim: (sentence) =>
    `This reads as saying that something is fixed, works now or is released, and names no version that its own sources give for that: ${sentence} Name the version in that sentence, with the mark of the release note or a tagged commit, or else reword it. Of a commit in no tag, say that a change is merged and in no release yet.`,
  older_version: (release) =>
    `A sentence names an older version, but the source that it cites is of ${release}. Say which version has the change.`,
  clients_word: (sentence) =>
    `This tells the client that something works for them, which only a person may record: ${sentence} Reword it, or leave it out.`,
  promise: (sentence) => `This promises something that an owner has yet to decide: ${sentence} Leave it out.`,
  private_path: (path) => `${path} is a file of the repository, which the client is not shown. Leave it out.`,
  private_code: (line) => `${line} is private code. Say in words what it does.`,
  other_client: (name) => `${name} belongs to the earlier ticket's client. Leave it out.`,
};

/** What each fault concerns is the caller's own text, so it stands as code and cannot pass for ours. */
export const describeUnbacked = (ticket: string, faults: readonly Unbacked[]): Missing[] =>
  faults.map(({ code: kind, about, nearest }) => ({
    code: kind,
    message: listed([wordings[kind](code(about, 300)), nearest && `The nearest is line ${code(nearest, 420)}.`], " "),
    command: `threadcase answer ${ticket} --text TEXT --source PATH --quote TEXT`,
  }));
