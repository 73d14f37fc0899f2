// Where a call happens: on which machine, in which project, and in which folder.
import { posix, resolve } from "node:path"
import type { Event, GuardContext, HostFacts } from "@hookline/core"
import { shapeOf } from "@hookline/core/adapter"
import { isWindowsPath, pathSystemOf } from "@hookline/core/support"
import { spentBy } from "@hookline/home/spend"
import { type ProjectFiles, projectFileFinder } from "./layers/project-files.ts"
import { type CheckoutFinder, checkoutFinder } from "./match/checkout.ts"
import { foldAt, localName, spelledLike } from "./match/names.ts"
import { nearbyDisk } from "./match/nearby-disk.ts"
import { type Disk, localDisk, native, type Place, type Spend } from "./match/place.ts"
import { absolute } from "./shell/command.ts"

export type Machine = Pick<Place, "home" | "hooklineHome" | "temp" | "system"> & Pick<HostFacts, "env">

const whole = (folder: string, { home, system }: Pick<Machine, "home" | "system">): string => {
  if (system.platform === "win32" && /^([\\/]|file:)/i.test(folder)) return absolute(folder, home)
  return localName(absolute(isWindowsPath(folder) ? folder : resolve(folder), "/"), system)
}

export const machineOf = (host: HostFacts, hooklineHome: string): Machine => {
  const [{ env }, home, system] = [host, absolute(host.home, "/"), pathSystemOf(host)]
  const own = (folder: string) => spelledLike(whole(folder, { home, system }), [home], system)
  return { home, hooklineHome: own(hooklineHome), temp: own(env.TMPDIR || env.TEMP || "/tmp"), system, env }
}

/** A folder that an agent names. It gets the letter case that the disk has, since a policy is remembered by its path. */
export const spelled = (folder: string, machine: Machine): string => {
  const { home, system } = machine
  const path = whole(folder, machine)
  return foldAt(path, system) ? spelledLike(spelledLike(path, [localDisk.real(path)], system), [home], system) : path
}

/** The folder that a call runs in. One that its input names is in the event already only for the tools that we know. */
const workingFolder = (event: Event, context: GuardContext, session: string, home: string): string => {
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

/** What looks up repositories and policies. It remembers its answers, so make one for each call. */
interface Finders {
  readonly disk: Disk
  readonly checkoutOf: CheckoutFinder
  readonly filesFor: (folder: string) => ReadonlyArray<ProjectFiles>
}

/** `folders` are those that the agent works in. */
export const findersFor = (
  { home, hooklineHome, system }: Machine,
  folders: ReadonlyArray<string>,
  endDeleted: (folder: string) => void
): Finders => {
  const disk = system.platform === "win32" ? nearbyDisk(localDisk, [...folders, home, hooklineHome]) : localDisk
  const checkoutOf = checkoutFinder(disk, home)
  return { disk, checkoutOf, filesFor: projectFileFinder(hooklineHome, checkoutOf, endDeleted, disk) }
}

/** The folders of one call. */
interface Site extends Finders {
  /** The folder that the agent is working on. */
  readonly session: string
  readonly cwd: string
  /** The roots of its workspace. */
  readonly roots: ReadonlyArray<string>
}

export const siteOf = (
  machine: Machine,
  event: Event,
  context: GuardContext,
  endDeleted: (folder: string) => void = () => {}
): Site => {
  const { home, system } = machine
  const session = spelled(context.project ?? event.cwd ?? ".", machine)
  const likeSession = (folder: string) => spelledLike(localName(folder, system), [session, home], system)
  const cwd = likeSession(workingFolder(event, context, session, home))
  const roots = (context.roots ?? []).map((root) => likeSession(whole(root, machine)))
  return { session, cwd, roots, ...findersFor(machine, [session, cwd, ...roots], endDeleted) }
}

export const placeOf = (
  { env, ...machine }: Machine,
  { session, cwd, roots, disk, checkoutOf, filesFor }: Site,
  { agentFiles = () => [], agentFolders, variable = (name) => env[name] ?? "", isElsewhere }: GuardContext
): Place => {
  const policyRoot = filesFor(session).findLast(({ root }) => root !== machine.home)?.root
  // Some agents name only the folder of the call, so the project is found in one way for all.
  const project = checkoutOf(session)?.root ?? policyRoot ?? session
  const workspace = roots.map((root) => checkoutOf(root)?.root ?? root)
  const here = checkoutOf(cwd)
  const isWorktree = here && [project, ...workspace].some((root) => checkoutOf(root)?.main === here.main)
  return {
    ...machine,
    ...{ project, cwd, agentFiles, agentFolders, variable, disk },
    spend: isElsewhere ? undefined : (event) => spendAt(native(machine.hooklineHome), event),
    roots: [...new Set([...workspace, ...(isWorktree ? [here.root] : [])])].filter((root) => root !== project)
  }
}
