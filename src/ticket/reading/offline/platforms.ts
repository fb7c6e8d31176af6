// Finds the words that say where something runs: a version, the model of a device, or a platform.

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** These say where it runs by themselves. */
const platforms =
  words(`android ios ipados windows macos osx mac macbook ubuntu debian centos rhel fedora linux wsl wsl2 docker
  kubernetes k8s helm ec2 eks gke heroku postgres postgresql mysql excel chrome firefox safari iphone ipad pixel galaxy samsung
  redmi xiaomi oppo vivo realme infinix sunmi poco`);

/** After these, or after a platform, even a whole number is a version or a model. */
const versioned = words("v ver version versi versinya build win node nodejs python java jdk php ruby edge tab note");

/** After these, "13.20" is a time or an amount. */
const notNames = words(
  "jam pukul pkl at from until sejak sampai dari rp total harga about around of to by is and or than tanggal tgl promo",
);

const unit = /^(?:[%:]|\.\d|e-| ?(?:x|[kmg]b|m?s|sec\w*|min\w*|hours?|wib|[ap]m|juta|ribu|detik)\b)/;

export type Mention = Readonly<{ start: number; end: number; isVersion: boolean }>;

/** Numbers in longer code are data, and those in a link or a path are seldom what the writer means. */
const withoutCode = (text: string): string =>
  text.replace(/`[^`]*`|\S+/g, (part) => (/^`.*[(=[]|\/.*\//.test(part) ? " ".repeat(part.length) : part));

export function environmentIn(sentence: string): Mention[] {
  const text = withoutCode(sentence.slice(0, 600)).toLowerCase();
  const tokens = [...text.matchAll(/[a-z0-9]+(?:\.[a-z0-9]+)*/g)];
  return tokens.flatMap(({ 0: token, index: start }, at) => {
    const end = start + token.length;
    const before = tokens.slice(Math.max(0, at - 2), at).map(([word]) => word);
    const isVersion = namesVersion(token, before, text.slice(end, end + 12));
    return isVersion || platforms.has(token) ? [{ start, end, isVersion }] : [];
  });
}

function namesVersion(token: string, before: readonly string[], after: string): boolean {
  const previous = before.at(-1) ?? "";
  if (/^v\d|^\d{1,3}\.\d{1,2}\.\d{1,3}$/.test(token)) return true;
  if (!/^[a-z]?\d/.test(token) || unit.test(after)) return false;
  if (platforms.has(previous) || versioned.has(previous) || before.some((word) => word.startsWith("versi")))
    return true;
  const followsName =
    (/^[a-z]/.test(previous) && !notNames.has(previous)) || /^(?:updat|upgrad|downgrad)/.test(before[0] ?? "");
  return /^\d{1,2}\.\d{1,2}$/.test(token) && followsName;
}
