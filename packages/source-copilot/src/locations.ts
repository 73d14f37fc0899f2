import type { HostService } from "@hookline/core"

/** The folder of the user's settings, hooks and history. */
export const configFolder = ({ env, home, path }: HostService): string =>
  env.COPILOT_HOME || path.join(home, ".copilot")
