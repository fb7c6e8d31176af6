import { expect, test } from "vitest";
import { objectIn } from "../../src/model/json.ts";

test.each([
  ['Here it is: {"a": "}"} and {so on}', { a: "}" }],
  ['The shape is {"a": ...}, so:\n```json\n{"a": {"b": 1}}\n```', { a: { b: 1 } }],
  ['<think>Perhaps {"a": 0}</think>{"a": 1}', { a: 1 }],
  ['{"a": ', undefined],
])("the object in %j", (text, object) => expect(objectIn(text)).toEqual(object));
