export type Redact = (text: string) => string;

const rules: readonly (readonly [RegExp, string])[] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g, "[redacted key]"],
  [/(?<![A-Za-z0-9])(?:xox[a-z]|xapp|sk|gh[pousr]|github_pat|glpat)[-_][\w-]{16,}/g, "[redacted token]"],
  [/(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\bA[KS]IA[A-Z0-9]{16}\b/g, "[redacted token]"],
  [/\b(Bearer |Basic )[\w.~+/=-]{16,}/g, "$1[redacted token]"],
  [/(:\/\/[^\s:/@]*:)[^\s@/]+@/g, "$1[redacted password]@"],
  [
    /((?:password|passwd|sandi|secret|token|api_?key)(?:nya)?["']? ?[:=] ?["']?)(?!\[redacted)[^\s"']+/gi,
    "$1[redacted secret]",
  ],
  [/(--password )(?!\[redacted)\S+/g, "$1[redacted secret]"],
  [/(?<![\w.+-])[\w.+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}/gi, "[redacted email]"],
];

export function createRedactor(patterns: readonly RegExp[]): Redact {
  const all = [...rules, ...patterns.map((pattern) => [pattern, "[redacted]"] as const)];
  return (text) => all.reduce((rest, [pattern, marker]) => rest.replace(pattern, marker), text);
}
