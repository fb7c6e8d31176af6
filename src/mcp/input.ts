import type * as z from "zod";

export type Schema = z.core.JSONSchema.JSONSchema;
type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Zod gives a part of a schema as `true` where anything is allowed. */
export const schemaIn = (part: unknown): Schema => (isObject(part) ? part : {});

/**
 * Reads input as its sender meant it, by what the schema expects in each place. Clients send a list as JSON text or as
 * its only item, and fill optional fields with `null` or `""`. What fits no rule is left for the parser to refuse.
 */
export function asIntended(given: Fields, { properties = {}, required = [] }: Schema): Fields {
  const fields = Object.entries(given).flatMap(([name, value]) => {
    if (!Object.hasOwn(properties, name)) return [[name, value]];
    const read = valueAs(value, schemaIn(properties[name]));
    return isBlank(read) && !required.includes(name) ? [] : [[name, read]];
  });
  return Object.fromEntries(fields);
}

const isBlank = (value: unknown): boolean =>
  value === null || value === "" || (isObject(value) && Object.values(value).every(isBlank));

function valueAs(given: unknown, schema: Schema): unknown {
  if (schema.type === "string") return typeof given === "number" ? String(given) : given;
  const value = typeof given === "string" ? fromText(given, schema) : given;
  if (schema.type === "array" && !isBlank(value))
    return [value].flat().map((item) => valueAs(item, schemaIn(schema.items)));
  return schema.type === "object" && isObject(value) ? asIntended(value, schema) : value;
}

/** Where a list is expected, only a list is read as JSON. Other text is its item, such as the command `true`. */
function fromText(text: string, { type }: Schema): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return type !== "array" || Array.isArray(value) || value === null ? value : text;
  } catch {
    return text;
  }
}

export const ticketIn = ({ ticket }: Record<string, unknown>): string | undefined =>
  typeof ticket === "string" ? ticket : undefined;
