// A project is a repository with all of its worktrees, and goes by the name of its main folder.
import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy } from "@hookline/core/derive"
import { anyPathSystem, ownPathSystem, type PathSystem, pathKey, spellPath } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { Dialect } from "./dialect/dialect.ts"
import type { Query } from "./rows.ts"

/** Where some of a machine's sessions began. */
export interface Place {
  readonly cwd: string
  /** The repository's main folder, if that was on the disk when they were recorded. */
  readonly checkout: string | null
  readonly repo: string | null
  readonly sessions: number
}

const segmentsOf = (path: string): ReadonlyArray<string> => path.split(/[\\/]/)
const nameOf = (path: string): string => segmentsOf(path).at(-1)?.toLowerCase() ?? ""
const isAbove = (folder: string, path: string): boolean =>
  path.startsWith(folder) && /[\\/]/.test(path.charAt(folder.length))

/** Agents and people keep worktrees in a folder such as `.tool/worktrees` or `.worktrees`, or in `shop.worktrees` beside `shop`. */
const worktreesFolder = /[\\/]\.[\w-]+[\\/]worktrees[\\/]|[\\/]?(?:\.|__)worktrees[\\/]/
const homeFolder = /^(\/root|\/(home|Users)\/[^/]+|\w:[\\/]Users[\\/][^\\/]+)?$/i

/** Worktrees are often deleted before their history is read, and then only the path tells what they belonged to. */
const namedFolderOf = ({ cwd, checkout }: Place, system: PathSystem): string => {
  const folder = spellPath(cwd, system)
  const [above = folder] = folder.split(worktreesFolder, 1)
  return checkout === null ? (homeFolder.test(above) ? folder : above) : spellPath(checkout, system)
}

type FolderOf = (place: Place) => string

/** Where a disk takes a folder's name in several forms, it goes by the one that most sessions gave. */
const mainFolders = (places: ReadonlyArray<Place>, system: PathSystem): FolderOf => {
  const forms = Array.from(
    groupBy(places, (place) => namedFolderOf(place, system)),
    ([folder, own]) => ({ folder, count: own.reduce((sum, { sessions }) => sum + sessions, 0) })
  ).sort((a, b) => b.count - a.count || (a.folder < b.folder ? -1 : 1))
  const alike = groupBy(forms, ({ folder }) => pathKey(folder, system))
  return (place) => {
    const folder = namedFolderOf(place, system)
    return alike.get(pathKey(folder, system))?.[0]?.folder ?? folder
  }
}

/** Of the folders that hold one repository, the one that is most likely its main one. */
const bestOf = (repo: string, places: ReadonlyArray<Place>, mainFolderOf: FolderOf): string => {
  const ranked = Array.from(groupBy(places, mainFolderOf), ([folder, own]) => ({
    folder,
    ranks: [
      Number(namesHintedBy(folder).length === 0),
      Number(own.some(({ checkout }) => checkout !== null)),
      Number(nameOf(folder) === nameOf(repo)),
      own.reduce((sum, { sessions }) => sum + sessions, 0),
      -folder.length
    ]
  }))
  const order = (a: (typeof ranked)[number], b: typeof a) =>
    a.ranks.map((rank, place) => (b.ranks[place] ?? 0) - rank).find(Boolean) ?? (a.folder < b.folder ? -1 : 1)
  return ranked.sort(order)[0]?.folder ?? ""
}

/** A worktree that is kept elsewhere may have its project's name in that of its folder of worktrees, or in the next two. */
const namesHintedBy = (folder: string): ReadonlyArray<string> => {
  const segments = segmentsOf(folder.toLowerCase())
  const place = segments.findIndex(
    (name, index) => name.endsWith("worktrees") || (name === "workspaces" && segments[index - 1] === "conductor")
  )
  return place < 0 ? [] : [segments[place]?.replace(/\W?worktrees$/, "") ?? "", ...segments.slice(place + 1, place + 3)]
}

/** Hosts take a repository's name in any letter case. */
const remoteOf = ({ repo }: Place): string | undefined => repo?.toLowerCase()

const only = <A>(values: ReadonlyArray<A> = []): A | undefined => (new Set(values).size === 1 ? values[0] : undefined)

/** Gives the project of each of one machine's places. */
export const projectsOf = (places: ReadonlyArray<Place>, system: PathSystem = anyPathSystem): FolderOf => {
  const mainFolderOf = mainFolders(places, system)
  const known = places.filter(({ repo }) => repo !== null)
  const byRepo = new Map(
    Array.from(groupBy(known, remoteOf), ([repo = "", own]) => [
      repo as string | undefined,
      bestOf(repo, own, mainFolderOf)
    ])
  )
  const byFolder = groupBy(known, mainFolderOf)
  const byRepository = (place: Place): string => {
    const folder = mainFolderOf(place)
    if (place.repo !== null) return byRepo.get(remoteOf(place)) ?? folder
    // Some agents' history names no repository, but another session in the same folder may.
    const project = only(byFolder.get(folder)?.map((other) => byRepo.get(remoteOf(other))))
    return project === undefined || isAbove(folder, project) ? folder : project
  }
  const byName = groupBy(
    places.map(byRepository).filter((project) => namesHintedBy(project).length === 0),
    nameOf
  )
  return (place) => {
    const project = byRepository(place)
    const names = (place.repo ?? place.checkout) === null ? namesHintedBy(project) : []
    return only(names.flatMap((name) => (name && byName.get(name)) || [])) ?? project
  }
}

const regroup = (machine: string): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    yield* (yield* Dialect).lockMachines([machine])
    const places = yield* sql<Place & Readonly<Record<"project" | "project_repo", string | null>>>`
      SELECT cwd, checkout, repo, project, project_repo, count(*) AS sessions FROM sessions
      WHERE machine = ${machine} AND cwd IS NOT NULL GROUP BY cwd, checkout, repo, project, project_repo`
    const projectOf = projectsOf(places, machine === "" ? ownPathSystem : anyPathSystem)
    const remotes = groupBy(
      places.filter(({ repo }) => repo !== null),
      projectOf
    )
    const repoOf = (place: Place) => only(remotes.get(projectOf(place))?.map(({ repo }) => repo)) ?? null
    for (const place of places.filter((one) => one.project !== projectOf(one) || one.project_repo !== repoOf(one)))
      yield* sql`
        UPDATE sessions SET project = ${projectOf(place)}, project_repo = ${repoOf(place)} WHERE machine = ${machine}
          AND substr(cwd, 1, 256) = substr(${place.cwd}, 1, 256) AND cwd = ${place.cwd}
          AND coalesce(checkout, '') = ${place.checkout ?? ""} AND coalesce(repo, '') = ${place.repo ?? ""}`
  })

/** A new session may link folders that were apart, so all of its machine's are looked at. With none, it takes no lock. */
export const assignProjects: Query<void> = Effect.gen(function* () {
  const sql = yield* SqlClient
  const due = yield* sql<{ machine: string }>`
    SELECT DISTINCT machine FROM sessions WHERE project IS NULL AND cwd IS NOT NULL`
  for (const { machine } of due) yield* sql.withTransaction(regroup(machine))
})
