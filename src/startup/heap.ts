import { setFlagsFromString } from "node:v8";

/**
 * Makes V8 collect garbage sooner. On a machine with memory to spare, it would let a busy bot grow to three times the
 * size. This costs a little speed, so commands that end soon go without.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=30");
}
