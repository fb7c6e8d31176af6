// Where the programs are that a command inside the wall may need. None of these places holds a credential.

import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import type { ChildEnvironment } from "../git.ts";
import { isUnder, realPath } from "../paths.ts";

/** On macOS the system is all that lies outside the folders which the keeper denies. */
const system = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/etc/resolv.conf", "/opt", "/snap", "/nix/store"],
  ...["/run/current-system", "/var/lib/gems", "/var/cache/fontconfig", "/home/linuxbrew/.linuxbrew"],
];

/** Version managers and their settings, whose shims on the PATH lead here. */
const inHome = [
  ...[".nvm", ".fnm", ".volta", ".nodenv", ".asdf", ".tool-versions", ".pyenv", ".rbenv", ".rvm", ".gem/ruby"],
  ...[
    ".rustup",
    ".sdkman",
    ".jdks",
    ".jenv",
    ".goenv",
    ".local/lib",
    ".local/pipx",
    "Android/Sdk",
    "Library/Android/sdk",
  ],
  ...["fnm", "mise", "pipx", "uv/python", "uv/tools"].map((name) => `.local/share/${name}`),
  ".config/mise/config.toml",
];

/** The variables that name a toolchain's folder or a list of certificates. */
const toolchainVariable =
  /^(?:(?:JAVA|ANDROID|RUSTUP|GEM|VOLTA|PNPM)_HOME|\w+_ROOT|GOROOT|NVM_DIR|DEVELOPER_DIR|VIRTUAL_ENV|\w+_(?:CERTS?|CERT_FILE|CERT_DIR|CA_BUNDLE|CAINFO))$/;

export const foldersOnPath = ({ PATH = "" }: ChildEnvironment): string[] =>
  PATH.split(delimiter).filter((folder) => isAbsolute(folder) && existsSync(folder));

export const programOnPath = (env: ChildEnvironment, name: string): string | undefined =>
  foldersOnPath(env)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** A program needs what was installed with it: its `node_modules`, or the folder that holds its `bin` and `lib`. */
export function installationOf(path: string, home: string): string {
  const [modules] = /^.*?\/node_modules(?=\/)/.exec(path) ?? [];
  if (modules !== undefined) return modules;
  const bin = statSync(path).isDirectory() ? path : dirname(path);
  const prefix = dirname(bin);
  const has = (name: string): boolean => existsSync(join(prefix, name));
  const isShared = isUnder(prefix, home) || prefix === join(home, ".local") || has(".git");
  return basename(bin) === "bin" && !isShared && ["lib", "libexec", "pkg/tool"].some(has) ? prefix : path;
}

const linksIn = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isSymbolicLink() ? join(folder, entry.name) : [],
  );

/** The system, everything on the PATH, and the toolchains that the environment or the home folder has. */
export function toolchains(env: ChildEnvironment, home: string): string[] {
  const isSystem = (path: string): boolean => system.some((folder) => isUnder(folder, realPath(path)));
  const folders = foldersOnPath(env).filter((folder) => !isSystem(folder) && statSync(folder).isDirectory());
  const programs = [...folders, ...folders.flatMap(linksIn)].filter(existsSync);
  const named = Object.entries(env).flatMap(([name, value = ""]) => (toolchainVariable.test(name) ? value : []));
  const found = [
    ...programs.flatMap((path) => [path, installationOf(realPath(path), home)]),
    ...named.filter(isAbsolute),
    ...inHome.map((name) => join(home, name)),
  ];
  // A PATH that lists the home folder itself must not open it.
  return [...system, ...found.filter((path) => !isUnder(realPath(path), home))];
}
