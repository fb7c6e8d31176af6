/** The lines that hold words, without their indentation. They are cut short, which bounds the work of each pattern. */
export function linesOf(output: string): string[] {
  const lines: string[] = [];
  let inTraceback = false;
  for (const whole of output.split("\n")) {
    const line = whole
      .slice(0, 600)
      .replace(/^[\s#ℹ]+/, "")
      .trimEnd();
    if (!/[\p{L}\p{N}]/u.test(line)) continue;
    // Python's exception, whatever its name, ends the indented frames. Marking it as pytest does lets one rule find both.
    const endsTraceback: boolean = inTraceback && /^[\w.]+(?::|$)/.test(whole.slice(0, 600));
    inTraceback = whole.startsWith("Traceback (most") || (inTraceback && whole.startsWith(" "));
    lines.push(endsTraceback ? `E   ${line}` : line);
  }
  return lines;
}
