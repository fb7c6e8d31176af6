import * as z from "zod";

export const ticketName = z.string().trim().min(1).describe("the ticket: T-12, its key, or a link to its thread");

export const limit = z.coerce.number().int().min(1).default(50).describe("show at most this many");
