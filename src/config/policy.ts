import { resolve } from "node:path";
import * as z from "zod";
import type { TimeZone } from "../ticket/clock.ts";
import type { ImageRule } from "../ticket/thread/attachments.ts";
import { type SubmissionKind, submissionKinds } from "../ticket/types/permits.ts";
import { type Language, languages, type OurPeople } from "../ticket/types/ticket.ts";
import { type AgentPolicy, agentSchema } from "./agents/agent.ts";
import { type Environment, expandHome, parse, readYaml, setting } from "./files.ts";
import { type ModelSettings, modelSettings } from "./model.ts";
import { type Recipe, recipeSchema } from "./recipe.ts";
import { type WorkersPolicy, workersSchema } from "./team.ts";
import { timeZone } from "./time-zone.ts";

export type Policy = Readonly<{
  operators: readonly string[];
  /** Which of them types at this machine's terminal. By default the only operator, if there is just one. */
  localOperator: string | undefined;
  /** Who may confirm a decision. */
  owners: readonly string[];
  /** Everyone who is on our side of a thread: the operators, the owners, and those listed under `staff`. */
  staff: readonly string[];
  timeZone: TimeZone;
  /** What a first reply asks for, in place of the usual details, by the channel's id or name in lower case. */
  questions: Readonly<Record<string, readonly string[]>>;
  /** Absolute paths. Empty allows none. */
  repositories: readonly string[];
  /** By the repository's absolute path. Each takes the place of that repository's `threadcase.yml`. */
  recipes: Readonly<Record<string, Recipe>>;
  /** The agent that the queue starts, and its limits. Without one, nothing can be queued. */
  agent: AgentPolicy | undefined;
  /** With this, `serve` is a hub: it starts no agent itself, and leaves that to workers. */
  workers: WorkersPolicy | undefined;
  /** This machine's worker may reach its hub on another host without TLS. */
  plainHttp: boolean;
  /** The private channels whose tickets every agent may read, by id or name in lower case. */
  agentReads: readonly string[];
  /** By a channel's id: the repositories that its tickets are about. */
  routes: Readonly<Record<string, readonly string[]>>;
  /** A shell command that is run when the agent has brought a ticket to rest. */
  notify: string | undefined;
  /** What a person may open on GitHub from here. Empty allows nothing. */
  submit: readonly SubmissionKind[];
  /** Names of variables that runs get besides the usual ones. */
  environment: readonly string[];
  /** Empty leaves channels unrestricted. */
  channels: readonly string[];
  redact: readonly RegExp[];
  /** What the workspace calls `/ticket`. */
  command: string;
  /** Of the interface in Slack, for people who have not chosen one. Without it, their Slack locale decides. */
  language: Language | undefined;
  /** Between two reads that look for new replies. Zero turns polling off. */
  pollSeconds: number;
  /** After this many days, a ticket that waits comes back to `needs_you`. */
  followUpDays: number;
  /** The wall, for agents and runs alike. `network` lists more hosts; `true` allows all, and `false` none. */
  run: Readonly<{
    isolation: "required" | "off";
    network: boolean | readonly string[];
    readable: readonly string[];
    writable: readonly string[];
    hidden: readonly string[];
  }>;
  /** After this long, raw output that nothing cites is removed. Zero keeps it for ever. */
  retentionDays: number;
  /** Images cannot be redacted, so none is kept unless this says so. */
  keepImages: ImageRule;
  /** Where a copy of every event goes, as JSON Lines. */
  eventsFile: string | undefined;
  model: ModelSettings | undefined;
}>;

/** A YAML list, or values between commas. */
const listOf = <Item>(item: z.ZodType<Item>) =>
  z.preprocess(
    (value) => (typeof value === "string" ? value.split(",").filter((each) => each.trim()) : (value ?? [])),
    z.array(item),
  );

const slackId = (first: string, what: string) =>
  z
    .string()
    .trim()
    .toUpperCase()
    .regex(new RegExp(`^[${first}][A-Z0-9_]+$`), `should be ${what}`);
const user = slackId("UW", "a Slack member id such as U012AB3CD (profile, then More, then Copy member ID)");
const users = listOf(user);

const channelId = slackId("CG", "a channel id such as C012AB3CD (at the foot of the channel's details)");

const onePath = z.string().trim().min(1).transform(expandHome);
const paths = listOf(onePath);

const hostExamples = 'api.example.com, "*.example.com" or localhost:5432';
const host = z
  .string()
  .trim()
  .toLowerCase()
  .transform((address) => address.replace(/^\w+:\/\/|\/$/g, ""))
  .pipe(z.string().regex(/^(?:\*\.)?[a-z\d][\w.-]*(?::[1-9]\d{0,4})?$/, `should be a host, such as ${hostExamples}`));

const pattern = z.string().transform((source, context) => {
  try {
    const compiled = new RegExp(source, "g");
    if (!compiled.test("")) return compiled;
  } catch {
    // Reported below, without the pattern, which may spell out a secret.
  }
  context.addIssue("should be a regular expression that matches at least one character");
  return z.NEVER;
});

const commandName = z
  .string()
  .trim()
  .toLowerCase()
  .transform((name) => name.replace(/^\/?/, "/"))
  .pipe(z.string().regex(/^\/[a-z0-9_-]{1,31}$/, "should be a slash command such as /ticket"));

const policyFields = {
  command: commandName.default("/ticket"),
  language: z.string().toLowerCase().pipe(z.enum(languages)).optional(),
  poll_seconds: z
    .number()
    .min(0)
    .refine(
      (seconds) => seconds === 0 || seconds >= 2,
      "should be 0, or at least 2 to leave Slack's allowance to people",
    )
    .default(5),
  follow_up_days: z.number().positive().max(3650).default(3),
  operators: users,
  local_operator: user.optional(),
  owners: users,
  staff: listOf(slackId("UWB", "a Slack member id such as U012AB3CD, or an app's bot id such as B012AB3CD")),
  time_zone: timeZone,
  questions: z
    .record(
      z.string().transform((channel) => channel.replace(/^#/, "")),
      z.array(z.string().trim().min(1).max(300), "should be a list of questions").max(8),
    )
    .default({}),
  model: modelSettings.optional(),
  repositories: paths,
  agent: agentSchema.optional(),
  workers: workersSchema.optional(),
  plain_http: z.boolean("should be true or false").default(false),
  routes: z
    .record(channelId, paths, "should give repositories by channel id, as in `C012AB3CD: [~/code/shop]`")
    .default({}),
  notify: z.string().trim().min(1).optional(),
  submit: listOf(z.string().trim().toLowerCase().pipe(z.enum(submissionKinds, "should be pr or issue"))),
  recipes: z.record(z.string(), recipeSchema).default({}),
  run: z
    .strictObject({
      isolation: z
        .enum(["required", "off", "auto"], "should be required or off")
        .default("required")
        .transform((value) => (value === "off" ? value : "required")),
      network: z
        .union([z.boolean(), listOf(host)], `should be true, false or a list of hosts, such as ${hostExamples}`)
        .default([]),
      readable: paths,
      writable: paths,
      hidden: paths,
    })
    .refine(({ isolation, network }) => network || isolation !== "off", "cannot cut the network with isolation off")
    .prefault({ readable: [], writable: [], hidden: [] }),
  retention_days: z.number().int().min(0).default(90),
  events_file: onePath.optional(),
  environment: listOf(
    z
      .string()
      .trim()
      .regex(/^(?!SLACK_|THREADCASE_)\w+$/i, "should name a variable, and none of Slack's or Threadcase's"),
  ),
  channels: listOf(channelId),
  keep_images: z
    .union([z.boolean(), z.stringbool(), listOf(channelId)], "should be true, false or a list of channel ids")
    .default(false),
  redact: z.preprocess((value) => (typeof value === "string" ? [value] : (value ?? [])), z.array(pattern)),
};
const policyFile = z
  .strictObject(policyFields, `should hold only the keys ${Object.keys(policyFields).join(", ")}`)
  .refine(({ agent, workers }) => !agent || agent.command !== undefined || agent.reads.length > 0 || workers, {
    path: ["agent"],
    error: "should name a command",
  });

/** Why these values could not stand in `policy.yml`, if they could not. */
export const policyProblem = (values: object): string | undefined =>
  policyFile.safeParse(values).error?.issues.map(({ message }) => `It ${message}.`)[0];

/** The environment overrides the file. Its relative paths start at the data folder. */
export async function loadPolicy(env: Environment, home: string, path: string): Promise<Policy> {
  const {
    poll_seconds,
    follow_up_days,
    events_file,
    retention_days,
    keep_images,
    time_zone,
    local_operator,
    plain_http,
    ...file
  } = parse(policyFile, (await readYaml(path)) ?? {}, path);
  const override = <Value>(name: string, schema: z.ZodType<Value>): Value | undefined =>
    setting(env, name) === undefined ? undefined : parse(schema, env[name], name);
  const inHome = (each: string): string => resolve(home, each);
  const eventsFile = override("THREADCASE_EVENTS_FILE", onePath);
  const operators = override("THREADCASE_OPERATORS", users) ?? file.operators;
  const owners = override("THREADCASE_OWNERS", users) ?? file.owners;
  return {
    ...file,
    timeZone: time_zone,
    pollSeconds: poll_seconds,
    followUpDays: follow_up_days,
    retentionDays: retention_days,
    keepImages: keep_images,
    eventsFile: eventsFile === undefined ? events_file && inHome(events_file) : resolve(eventsFile),
    recipes: Object.fromEntries(
      Object.entries(file.recipes).map(([repo, recipe]) => [inHome(expandHome(repo)), recipe]),
    ),
    agent: file.workers ? (file.agent ?? agentSchema.parse({})) : file.agent?.command ? file.agent : undefined,
    agentReads: file.agent?.reads ?? [],
    workers: file.workers,
    plainHttp: plain_http,
    routes: Object.fromEntries(Object.entries(file.routes).map(([channel, repos]) => [channel, repos.map(inHome)])),
    notify: file.notify,
    language: file.language,
    model: file.model,
    run: {
      ...file.run,
      readable: file.run.readable.map(inHome),
      writable: file.run.writable.map(inHome),
      hidden: file.run.hidden.map(inHome),
    },
    command: override("THREADCASE_COMMAND", commandName) ?? file.command,
    operators,
    localOperator: local_operator ?? (operators.length === 1 ? operators[0] : undefined),
    owners,
    staff: [...new Set([...operators, ...owners, ...file.staff])].sort(),
    repositories: override("THREADCASE_REPOS", paths)?.map((each) => resolve(each)) ?? file.repositories.map(inHome),
  };
}

export const ourPeople = ({ staff, operators }: Policy): OurPeople => ({ staff, operators: operators.toSorted() });
