import type { Context } from "../../operations/core/context.ts";
import type { Ui } from "../../render/slack/en.ts";
import type { SlackReader } from "../../slack-api/reader.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Gap } from "../../ticket/workflow/gaps.ts";
import type { Block } from "../views/blocks.ts";
import type { Field, Values } from "./fields.ts";

/** `about` is what the form was opened on, such as a claim or a message. It may be empty. */
export type Opened = Readonly<{ context: Context; slack: SlackReader; ui: Ui; ticket: Ticket; about: string }>;

/** The values have passed every check of their fields. One that was left blank is absent. */
export type Filled = Opened & Readonly<{ values: Values }>;

/** The ticket whose card is shown next, and what that card says in place of "Saved". */
export type Saved = Readonly<{ ticket: Ticket; note?: string }>;

/** A dialog over an operation. It holds no rule of its own. To add one, list it in `catalogue.ts`. */
export type Form = Readonly<{
  title(ui: Ui): string;
  /** What the ticket lacks for this form. It is said at once, so that nobody fills the form in for nothing. */
  gaps?(ticket: Ticket, opened: Opened): Gap[];
  /** It offers the thread's messages, so the thread is read again before it opens. */
  readsThread?: true;
  /** It closes the ticket, so the thread is read on saving too, and the form shows any message that is new. */
  closes?: true;
  /** What saving would replace, besides what its fields begin with. If that changes meanwhile, the save is refused. */
  replaces?(opened: Opened): unknown;
  /** The label of its submit button, where that is not "Save". */
  submitLabel?(ui: Ui): string;
  /** What it is opened on, where the control does not say. */
  about?(ticket: Ticket): string;
  intro?(opened: Opened): Block[];
  fields(opened: Opened): Field[] | Promise<Field[]>;
  /** Performs exactly one operation, so that all of the input is saved or none of it. */
  submit(filled: Filled): Promise<Saved>;
}>;
