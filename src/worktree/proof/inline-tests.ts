// Rust keeps tests in the file that they test. The control needs the old code of such a file with its new tests.

/** Comments, strings and characters, which may hold any bracket, and the marks that give a file its structure. */
const token =
  /\/\/.*|\/\*[\s\S]*?\*\/|\bb?r(#*)"[\s\S]*?"\1|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[^']*|\\')'|[{}()[\];]/g;

const testAttribute = /^(?:\s|\/\/.*\n|#\[.*\])*?#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*(?:rs)?test\b)/;

/** A file's top-level items, each with the attributes and comments before it. Joined, they are the file again. */
function itemsOf(source: string): string[] {
  const items: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of source.matchAll(token)) {
    if ("{([".includes(mark)) depth++;
    else if ("})]".includes(mark)) depth--;
    const goesOn = mark === "}" && /^\s*;/.test(source.slice(index + 1, index + 20));
    if (depth !== 0 || goesOn || (mark !== "}" && mark !== ";")) continue;
    items.push(source.slice(start, index + 1));
    start = index + 1;
  }
  return [...items, source.slice(start)];
}

const isTest = (item: string): boolean => testAttribute.test(item.slice(0, 2000));

/** The old file without its own tests, followed by those of the new one. */
export function withNewTests(old: string, changed: string): string {
  return [...itemsOf(old).filter((item) => !isTest(item)), ...itemsOf(changed).filter(isTest), "\n"].join("");
}
