import { setFlagsFromString } from "node:v8";

/**
 * For work that goes on for long. On a machine with memory to spare, V8 lets garbage pile up to several times what is in
 * use before it collects any. This trades a little speed for a process that stays small.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=30");
}
