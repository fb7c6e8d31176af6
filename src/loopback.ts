/** Whether a host is this machine. It is written as in a URL, so an IPv6 address has brackets. */
export const isLoopback = (host: string): boolean => /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(host);
