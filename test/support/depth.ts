/** A long property test tries the first sixth of its cases. With `THOROUGH=1`, as in CI, it tries them all. */
export const isThorough = process.env.THOROUGH === "1";

export const cases = (all: number) => (isThorough ? all : Math.ceil(all / 6));
