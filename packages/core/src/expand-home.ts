import type { HostService } from "./host.ts"

/** A path that starts with `~`, as a shell would pass it on. Any other is left as it is. */
export const expandHome = (typed: string, { home, path }: Pick<HostService, "home" | "path">): string =>
  /^~([\\/]|$)/.test(typed) ? path.join(home, typed.slice(1)) : typed
