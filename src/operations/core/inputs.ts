import * as z from "zod";

export const ticketName = z
  .string()
  .trim()
  .min(1)
  .describe("the ticket: T-12, a tracker id, its key, or a link to its thread");

export const limit = z.coerce.number().int().min(1).default(50).describe("show at most this many");

const id = (letters: string, example: string) =>
  z
    .string()
    .trim()
    .toUpperCase()
    .regex(new RegExp(`^[${letters}]\\+?\\d+$`), `should be an id of this ticket, such as ${example}`);
export const claimId = id("C", "C4").describe("a claim");
export const evidenceId = id("E", "E1").describe("a piece of evidence");
export const reviewedId = id("CV", "C4 or V1").describe("a fact or a verification");

/** May be blank, so that a gate and not the parser says what is missing. Longer text belongs in a file of evidence. */
export const words = z
  .string()
  .trim()
  .max(2000, "is longer than 2,000 characters. Attach long text with `evidence add --file`");
export const someWords = words.min(1, "should not be empty");

export const messageName = z.string().trim().min(1).describe("a message of the thread: its number, its ts or its link");

/** A flag that may be given several times. */
export const several = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);

/** The parsed form of a group of fields that several operations share. */
export type Fields<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export const usualSeconds = 900;

export const timeout = z.coerce
  .number()
  .positive()
  .max(86_400)
  .default(usualSeconds)
  .describe("stop a command after this many seconds");
