import type { Action } from "./permissions.ts";

// A program's own flags may stand before its subcommand, as in `git -C api push` or `kubectl -n shop apply`.
const calls = (programs: string, verbs: string): string =>
  String.raw`(?:${programs})(?: +-\S+(?: +[^\s-]\S*)?){0,6} +(?:${verbs})`;

/** At the start of the line, of a shell's script, or of one of its commands. */
const commandIn = (...patterns: string[]): RegExp =>
  new RegExp(
    String.raw`(?:^|[;&|(\n]|sh +-\w*c ) *(?:(?:sudo|env|npx|exec|\w+=\S*) +){0,6}(?:[\w./~-]{0,200}/)?(?:${patterns.join("|")})(?![\w./-])`,
  );

const signs: readonly (readonly [Action, RegExp])[] = [
  [
    "slack.post",
    commandIn(String.raw`(?:curl|wget|https?|xh) [^\n]{0,2000}(?:chat\.postMessage|hooks\.slack\.com\S*)`),
  ],
  [
    "tracker.write",
    commandIn(calls("git", "push"), calls("gh|glab", "(?:pr|mr|issue|release) +(?:create|merge|comment|edit|close)")),
  ],
  [
    "production.change",
    commandIn(
      calls("kubectl", "apply|delete|rollout|scale|patch"),
      calls("helm", "install|upgrade|uninstall|rollback"),
      calls("terraform|tofu|pulumi", "apply|destroy|up"),
      calls("npm|pnpm|yarn|cargo|docker", "publish|push"),
      calls("make|npm|pnpm|yarn|fly|flyctl|vercel|netlify|firebase|serverless|wrangler|cdk", "(?:run +)?deploy"),
      String.raw`(?:(?:ba|z)?sh +\S{0,200})?deploy\.sh`,
    ),
  ],
];

/** What a command would do beyond running tests, where its own words say so. It catches a mistake, not a disguise. */
export function actionOfCommand(argv: readonly string[]): Action {
  const line = argv.join(" ");
  return signs.find(([, sign]) => sign.test(line))?.[0] ?? "repo.run";
}
