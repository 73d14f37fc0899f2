/** Whether a host's name or address, as a URL or a socket gives it, is this machine's loopback. */
export const isLoopback = (host: string): boolean => /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host)
