// Starts one agent inside its wall, with its door, and takes both down when it has ended.

import { existsSync } from "node:fs";
import { delimiter, dirname, join, relative } from "node:path";
import { agentEnvironment } from "../config/environments.ts";
import type { ShiftDesk } from "../door/desk.ts";
import { type OpenDoor, openDoor } from "../door/door.ts";
import { callersPath } from "../operations/core/context.ts";
import type { WorkContext } from "../operations/core/work-context.ts";
import { asAgent, repositoriesOf, wallRules } from "../operations/work/repositories.ts";
import { selfCommand } from "../package-files.ts";
import { shellWords } from "../render/words.ts";
import { caseFileName, givenFolder } from "../store/files/handoffs.ts";
import type { Shift } from "../ticket/types/agent-work.ts";
import type { Ticket } from "../ticket/types/ticket.ts";
import { actorOfShift } from "../ticket/workflow/shifts.ts";
import { removeFolder } from "../worktree/check-out.ts";
import { removeScratch } from "../worktree/clean-up.ts";
import { gitWith } from "../worktree/git.ts";
import { isSamePath, isUnder, realPath } from "../worktree/paths.ts";
import { isReserved, placeFor, reserve } from "../worktree/places.ts";
import { readingFolder, removeReadingCopies } from "../worktree/reading/copies.ts";
import type { Command } from "../worktree/runs/execute.ts";
import { allowCommits, endCommits } from "../worktree/wall/git-access.ts";
import { namedFiles } from "../worktree/wall/named-files.ts";
import { canMount, isOpen, type View } from "../worktree/wall/plan.ts";
import type { Needs } from "../worktree/wall/types.ts";
import { executeWalled, type Walled } from "../worktree/wall/wall.ts";
import { isHere } from "../worktree/worktrees.ts";
import { anchored } from "./anchored.ts";
import { commandLineFor } from "./presets.ts";
import { claudeSettingsFile, homeFolder, mcpSettings, signIn } from "./sign-in.ts";

/** All that a supervisor may use. `deskFor` gives what answers an agent: the database here, or else the hub. */
export type Supervising = WorkContext & Readonly<{ deskFor(agent: WorkContext): ShiftDesk }>;

export type AgentOrders = Readonly<{
  command: string;
  /** The policy names this command, so its script may lie in the data folder. */
  isPolicys: boolean;
  /** Where the agent starts. */
  folder: string;
  caseFile: string;
  maxUsd: number;
}>;

type Ground = Required<Pick<Needs, "own" | "writable" | "frozen">>;
type Given = Readonly<
  Record<"PATH" | `THREADCASE_${"AGENT" | "TICKET" | "SHIFT" | "HOME" | "CASE_FILE" | "MCP_CONFIG"}`, string>
>;

const tempFolder = "tmp";

/** Where the ticket's other repositories would get their worktrees. */
function placesOf({ settings }: WorkContext, ticket: Ticket): string[] {
  const others = repositoriesOf(settings.policy, ticket).filter(
    (each) => !ticket.worktrees.some(({ repo }) => isSamePath(repo, each)),
  );
  return [...new Set(others.map((repo) => placeFor(settings.worktrees, ticket.id, repo)))];
}

/** The file that an agent inside the wall means by a path, if it can see one there. */
function locate(path: string, temp: string, view: View | undefined): string | undefined {
  const candidates = [path, ...(canMount && isUnder("/tmp", path) ? [join(temp, relative("/tmp", path))] : [])];
  const visible = candidates.map(realPath).filter((each) => isUnder(temp, each) || (view && isOpen(view, each)));
  return visible.find(existsSync) ?? visible[0];
}

/** Writes the files that the agent is given, and returns the variables that lead it to them and to its door. */
function equip(
  { handoffs, call }: WorkContext,
  ticket: string,
  door: OpenDoor,
  caseFile: string,
  path: string | undefined,
): Given {
  const client = `#!/bin/sh\nTHREADCASE_SHIFT=\${THREADCASE_SHIFT:-${door.token}} exec ${shellWords(selfCommand)} "$@"\n`;
  const bin = dirname(handoffs.put(ticket, `${givenFolder}/bin/threadcase`, client, 0o700));
  return {
    PATH: [bin, path].filter(Boolean).join(delimiter),
    THREADCASE_AGENT: "work",
    THREADCASE_TICKET: ticket,
    THREADCASE_SHIFT: door.token,
    // A verifier must not read what the agent noted.
    THREADCASE_HOME: call.actor.role === "verifier" ? handoffs.folder(ticket, "notes") : handoffs.keptFolder(ticket),
    THREADCASE_CASE_FILE: handoffs.put(ticket, caseFileName, `${caseFile}\n`),
    THREADCASE_MCP_CONFIG: handoffs.put(ticket, `${givenFolder}/mcp.json`, mcpSettings(door)),
  };
}

/** What the shift may write to: its worktrees, a place for each that it may start, and git's folders for a commit. */
async function groundOf(context: Supervising, ticket: Ticket, { isolated, role }: Shift): Promise<Ground> {
  if (role === "reader") return { own: [], writable: [], frozen: [] };
  const places = isolated ? placesOf(context, ticket).filter(reserve) : [];
  const git = gitWith(context.settings.childEnvironment);
  const commits = [];
  for (const worktree of isolated && role === "agent" ? ticket.worktrees : [])
    commits.push(await allowCommits(git, worktree));
  return {
    own: [...ticket.worktrees.map(({ path }) => path), ...places],
    writable: commits.flatMap(({ writable }) => writable),
    frozen: commits.flatMap(({ frozen }) => frozen),
  };
}

export async function runAgent(
  context: Supervising,
  ticket: Ticket,
  shift: Shift,
  { isPolicys, folder, caseFile, maxUsd, ...orders }: AgentOrders,
  running: Omit<Command, "argv" | "env">,
): Promise<Walled> {
  const { settings, handoffs } = context;
  const { id } = ticket;
  const [home, temp] = [handoffs.folder(id, homeFolder), handoffs.folder(id, tempFolder)];
  const agent = asAgent(context, ticket, actorOfShift(id, shift, "cli"));
  const reading = [readingFolder(settings.worktrees, id)].filter(existsSync);
  const rules = wallRules(settings, agent.settings.policy.repositories);
  const { own, writable, frozen } = await groundOf(context, ticket, shift);

  let view: View | undefined;
  const onPlanned = (planned: View): void => {
    view = planned;
  };
  const wall = shift.isolated ? { temp, locate: (path: string) => locate(path, temp, view) } : undefined;
  const door = await openDoor(context.deskFor({ ...agent, door: { ...agent.door, folder, wall } }));
  try {
    const command = anchored(orders.command, callersPath(context, "."), folder);
    const usual = agentEnvironment(context.door.environment, settings.policy.environment);
    const named = namedFiles([command], usual, rules, isPolicys ? "policy" : "person");
    const put = (name: string, content: string): string => handoffs.put(id, name, content);
    const login = signIn(command, named, context.door.environment, { door, put });
    const given = equip(agent, id, door, caseFile, usual.PATH);
    const line = commandLineFor(command, {
      role: shift.role,
      isWalled: shift.isolated,
      mcpConfig: given.THREADCASE_MCP_CONFIG,
      claudeSettings: join(dirname(home), claudeSettingsFile),
      otherFolders: [...own, ...reading].filter((path) => path !== folder),
      maxUsd,
    });
    const env = { ...usual, ...login.env, ...given, PWD: folder };
    const ours = [handoffs.folder(id, givenFolder), selfCommand[0], dirname(selfCommand[1])];
    const needs = {
      ...{ own, home, temp, frozen },
      hosts: [door.host, ...login.hosts],
      readable: [...ours, ...reading, ...named, ...login.readable],
      writable: [given.THREADCASE_HOME, home, ...login.writable, ...writable],
    };
    const argv = ["/bin/sh", "-c", line];
    return await executeWalled(folder, { ...running, argv, env, mark: door.token, onPlanned }, rules, needs);
  } finally {
    await door.close();
    // Not left to the handover: a ticket that was erased meanwhile no longer says what there is to clear up.
    await clearUpAfterAgent(context, ticket);
  }
}

/** Takes away what the wall needed. It must also be called for a shift whose supervisor was killed. */
export async function clearUpAfterAgent(context: WorkContext, ticket: Ticket): Promise<void> {
  for (const place of placesOf(context, ticket).filter(isReserved)) removeFolder(place);
  const { handoffs, settings } = context;
  for (const worktree of ticket.worktrees.filter(isHere)) await endCommits(settings.childEnvironment, worktree);
  await removeReadingCopies(settings.childEnvironment, readingFolder(settings.worktrees, ticket.id));
  for (const name of [homeFolder, tempFolder])
    await removeScratch(settings.childEnvironment, handoffs.folder(ticket.id, name));
}
