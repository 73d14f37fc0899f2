// Where a call happens: on which machine, in which project, and in which folder.
import { posix, resolve } from "node:path"
import type { Event, GuardContext, HostFacts } from "@hookline/core"
import { shapeOf } from "@hookline/core/adapter"
import { spentBy } from "@hookline/home/spend"
import type { CheckoutFinder } from "./match/checkout.ts"
import { localDisk, native, type Place, type Spend } from "./match/place.ts"
import { absolute } from "./shell/command.ts"

export type Machine = Pick<Place, "home" | "hooklineHome" | "temp"> & Pick<HostFacts, "platform" | "env">

export const machineOf = ({ home, env, platform }: HostFacts, hooklineHome: string): Machine => ({
  home: absolute(home, "/"),
  hooklineHome: absolute(resolve(hooklineHome), "/"),
  temp: absolute(env.TMPDIR || env.TEMP || "/tmp", "/"),
  platform,
  env
})

export const spelled = (folder: string): string =>
  absolute(/^[a-z]:[\\/]/i.test(folder) ? folder : resolve(folder), "/")

/** The folder that the agent is working on. */
export const sessionFolder = (event: Event, { project }: GuardContext): string => spelled(project ?? event.cwd ?? ".")

/** The folder that a call runs in. One that its input names is in the event already only for the tools that we know. */
export const workingFolder = (event: Event, context: GuardContext, session: string, home: string): string => {
  const cwd = event.cwd === undefined ? session : absolute(event.cwd, session)
  const named = shapeOf(event).folder
  if (named === undefined) return cwd
  if (/^~([\\/]|$)/.test(named)) return absolute(`.${named.slice(1)}`, home)
  if (context.folder !== undefined) return absolute(named, absolute(context.folder, session))
  const relative = posix.normalize(named).replace(/\/$/, "")
  return relative.startsWith("..") || cwd.endsWith(`/${relative}`) ? cwd : absolute(named, cwd)
}

const spendAt = (home: string, event: Event): Spend => {
  const { today, session } = spentBy(home, event)
  return { day: today?.usd ?? 0, session: session?.usd ?? 0 }
}

interface Folders {
  /** The folder that the agent is working on. */
  readonly session: string
  readonly cwd: string
  /** The nearest folder with a policy, upward from the session's. */
  readonly policyRoot: string | undefined
  readonly checkoutOf: CheckoutFinder
}

export const placeOf = (
  { platform, env, ...machine }: Machine,
  { session, cwd, policyRoot, checkoutOf }: Folders,
  { roots = [], agentFiles = () => [], agentFolders, variable = (name) => env[name] ?? "", isElsewhere }: GuardContext
): Place => {
  // Some agents name only the folder of the call, so the project is found in one way for all.
  const project = checkoutOf(session)?.root ?? policyRoot ?? session
  const workspace = roots.map((root) => absolute(root, "/")).map((root) => checkoutOf(root)?.root ?? root)
  const here = checkoutOf(cwd)
  const isWorktree = here && [project, ...workspace].some((root) => checkoutOf(root)?.main === here.main)
  return {
    ...machine,
    ...{ project, cwd, agentFiles, agentFolders, variable, disk: localDisk },
    spend: isElsewhere ? undefined : (event) => spendAt(native(machine.hooklineHome), event),
    roots: [...new Set([...workspace, ...(isWorktree ? [here.root] : [])])].filter((root) => root !== project),
    caseless: platform === "darwin" || /^\/[A-Z]:/.test(project)
  }
}
