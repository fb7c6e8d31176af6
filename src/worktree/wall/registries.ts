// The package managers' settings without their credentials, and the registries that those settings name.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ChildEnvironment } from "../git.ts";
import { hostsIn } from "./hosts.ts";

/** Where the package managers go unless they are told otherwise. */
const usualRegistries = [
  ...["registry.npmjs.org", "registry.yarnpkg.com", "repo.yarnpkg.com", "nodejs.org", "jsr.io", "npm.jsr.io"],
  ...[
    "pypi.org",
    "files.pythonhosted.org",
    "index.crates.io",
    "static.crates.io",
    "proxy.golang.org",
    "sum.golang.org",
  ],
  ...["repo.maven.apache.org", "repo1.maven.org", "*.gradle.org", "dl.google.com", "maven.google.com"],
  ...["rubygems.org", "index.rubygems.org", "repo.packagist.org", "api.nuget.org", "pub.dev", "repo.hex.pm"],
  "cdn.cocoapods.org",
];

const registryVariable = /(?:REGISTRY|INDEX_URL|_INDEX|GOPROXY|HOSTED_URL)$/i;

const linesThat =
  (...patterns: RegExp[]) =>
  (text: string): string =>
    text
      .split(/\r?\n/)
      .filter((line) => patterns.some((pattern) => pattern.test(line.trim())))
      .join("\n");

const heading = /^\[[\w.-]+\]$/;
const pip = linesThat(heading, /^(?:(?:extra.)?index.url|trusted.host|find.links|no.index|cert)\s*[=:]|^https?:\/\//);

/** By their place in the home folder. Each keeps only the settings that are known to hold no secret. */
const settingsFiles: Readonly<Record<string, (text: string) => string>> = {
  // A token that is written as `${NAME}` comes from the environment, where the policy decides about it.
  ".npmrc": linesThat(
    /^(?:(?:@[\w.-]+:)?registry|cafile|strict-ssl|nodedir|ignore-scripts|legacy-peer-deps|audit|fund)\s*=/,
    /=\s*\$\{\w+\}$/,
  ),
  ".yarnrc": linesThat(/^"?(?:@[\w.-]+:)?registry\b/),
  ".yarnrc.yml": (text) => /^npmRegistryServer:.*/m.exec(text)?.[0] ?? "",
  ".config/pip/pip.conf": pip,
  ".pip/pip.conf": pip,
  ".cargo/config.toml": linesThat(heading, /^(?:replace-with|registry|index|directory|offline)\s*=/),
  ".config/go/env": linesThat(/^GO(?:PROXY|SUMDB|PRIVATE|NOSUMDB|FLAGS)=/),
  ".m2/settings.xml": (text) =>
    /<mirrors>.*<\/mirrors>/s.exec(text)?.[0].replace(/.+/s, "<settings>$&</settings>") ?? "",
};

/** The settings files of a home folder or a checkout, as a command inside the wall may have them. */
export function packageSettings(folder: string): Record<string, string> {
  const files = Object.entries(settingsFiles).flatMap(([name, keep]) => {
    const path = join(folder, name);
    const kept = existsSync(path) && statSync(path).isFile() ? keep(readFileSync(path, "utf8")) : "";
    return kept === "" ? [] : [[name, `${kept.replace(/(?<=:\/\/)[^\s/]*@/g, "")}\n`]];
  });
  return Object.fromEntries(files);
}

/** `folders` are the home folder and the main checkouts. A worktree is not asked, since an agent can edit it. */
export function registries(env: ChildEnvironment, folders: readonly string[]): string[] {
  const settings = [
    ...folders.flatMap((folder) => Object.values(packageSettings(folder))),
    ...(existsSync("/etc/pip.conf") ? [pip(readFileSync("/etc/pip.conf", "utf8"))] : []),
    ...Object.entries(env).flatMap(([name, value = ""]) => (registryVariable.test(name) ? value : [])),
  ];
  return [...usualRegistries, ...hostsIn(settings.join("\n"))];
}
