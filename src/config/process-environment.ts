/** The only look at the process's environment. Everything else is handed what it needs. */
export const processEnvironment = (): Readonly<Record<string, string | undefined>> => ({ ...process.env });
