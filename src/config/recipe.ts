import { isAbsolute, normalize } from "node:path";
import * as z from "zod";
import type { Docs } from "../ticket/answer/public-docs.ts";

const command = z.string().trim().min(1, "should be a shell command");
const oneOrMore = <Item>(item: z.ZodType<Item>) =>
  z.preprocess(
    (value) => (Array.isArray(value) ? value : value === null || value === undefined ? [] : [value]),
    z.array(item),
  );

const fields = {
  setup: oneOrMore(command),
  copy: oneOrMore(
    z
      .string()
      .trim()
      .transform(normalize)
      .refine(
        (path) => !isAbsolute(path) && !/^(?:\.\.?|\.git)(?:\/|$)/.test(path),
        "should be a path inside the repository",
      ),
  ),
  build: command.nullish(),
  reset: command.nullish(),
  test: command.nullish(),
  check: command.nullish(),
  services: oneOrMore(
    z.strictObject({ run: command, ready: command.optional(), timeout: z.number().positive().max(3600).default(60) }),
  ),
  docs: z
    .record(
      z.string(),
      z.url({ protocol: /^https?$/, error: "should be an address such as https://example.com/docs/" }),
      'should give public addresses by folder, as in `{ docs/: "https://example.com/docs/" }`',
    )
    .nullish()
    .transform(
      (docs): Docs =>
        Object.fromEntries(
          Object.entries(docs ?? {}).map(([folder, url]) => [
            normalize(`./${folder}/`).replace(/^\.\/$/, ""),
            url.includes("*") ? url : url.replace(/\/?$/, "/*"),
          ]),
        ),
    ),
  github: z
    .string()
    .regex(/^[\w.-]+\/[\w.-]+$/, "should be owner/name")
    .nullish(),
};

/** How to work in one repository: `threadcase.yml`, or an entry under `recipes` in the policy. */
export const recipeSchema = z.preprocess(
  (value) => value ?? {},
  z.strictObject(fields, `should hold only the keys ${Object.keys(fields).join(", ")}`),
);
export type Recipe = z.output<typeof recipeSchema>;
