import type { HostService, Place } from "@hookline/core"
import { expandHome } from "@hookline/core/support"

/** The folder of the user's settings and history. */
export const agentFolder = (host: HostService): string =>
  expandHome(host.env.PI_CODING_AGENT_DIR || host.path.join(host.home, ".pi", "agent"), host)

export const folderOf = (host: HostService, { scope, project }: Place): string =>
  scope === "user" ? agentFolder(host) : host.path.join(project, ".pi")
