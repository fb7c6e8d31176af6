import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { Workspace } from "../../src/sandbox/workspace.ts";
import { sharedData } from "../support/optional.ts";

const manifest = parse(readFileSync("manifest.yml", "utf8"));
const schema = sharedData("payloads/manifest.schema.1.0.0.json");

test.skipIf(schema === undefined)("the manifest is valid against Slack's schema", () => {
  const validate = new Ajv({ strict: false, logger: false }).compile(JSON.parse(readFileSync(schema, "utf8")));
  expect(validate(manifest), JSON.stringify(validate.errors)).toBe(true);
  expect(validate({ ...manifest, display_information: { name: "x".repeat(36) } })).toBe(false);
});

// Slack's schema accepts any scope, even an invented one.
test("it asks for exactly the scopes that the tests run with, none for a user, and no message events", () => {
  expect(Object.keys(manifest.oauth_config.scopes)).toEqual(["bot"]);
  expect(manifest.oauth_config.scopes.bot.toSorted()).toEqual(new Workspace().scopes.toSorted());
  expect(manifest.settings.event_subscriptions).toEqual({
    bot_events: ["app_home_opened", "message.channels", "message.groups"],
  });
  // Threadcase does not refresh a token.
  expect(manifest.settings.token_rotation_enabled).toBe(false);
  expect(manifest.features.shortcuts).toMatchObject([
    { type: "message", callback_id: "capture_as_ticket" },
    { type: "message", callback_id: "cite_message" },
  ]);
});
