/** The words of a build's name that hold a number, without what differs only in how it was typed. */
function numbersIn(build: string): string[] {
  const words = build.toLowerCase().match(/[\p{L}\d]+(?:[.+_-][\p{L}\d]+)*/gu) ?? [];
  const numbered = words.filter((word) => /\d/.test(word));
  if (numbered.length === 0) return [words.join("")];
  return numbered.flatMap((word) =>
    word
      .replace(/^(?:v|ver|versi|version|build)[.-]?(?=\d)/, "")
      .split("+")
      .map((part) => part.replace(/\b0+(?=\d)/g, "").replace(/(?:\.0)+$/, "")),
  );
}

/** Whether two names can mean one build: "4.2.0", "v4.2" and "Android 4.2.0 (118)" can, but not "4.2.0 (119)" with the last. */
export function mayBeSameBuild(a: string, b: string): boolean {
  const [fewer = [], more = []] = [numbersIn(a), numbersIn(b)].sort((x, y) => x.length - y.length);
  return fewer.every((word) => more.includes(word));
}
