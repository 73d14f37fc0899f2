import type { SqlClient } from "@effect/sql/SqlClient"
import type { Fragment } from "@effect/sql/Statement"
import type { Event } from "@hookline/core"
import { hasOneSpelling, isInFolder, isWindowsPath, spellPath } from "@hookline/core/support"
import { fitsPath } from "./path-pattern.ts"
import { column, key, whole } from "./rows.ts"

/** A file, a folder or a pattern, with the calls that name it. The store's `onPath` makes one. */
export interface OnPath {
  readonly pattern: string
  readonly calls: ReadonlyArray<number>
}

/** What every query can be narrowed by. */
export interface Filter {
  readonly agent?: string | undefined
  readonly session?: string | undefined
  /** The name of the token that sent it to a relay. The empty name selects local events. */
  readonly machine?: string | undefined
  /** As in the session's origin. A dot selects the sessions that name none. */
  readonly user?: string | undefined
  readonly repo?: string | undefined
  /** A folder: work in it or below it, and in the worktrees of the repositories there. */
  readonly project?: string | undefined
  /** The other ways in which the record spells `project`. The store's `inProject` finds them. */
  readonly spellings?: ReadonlyArray<string> | undefined
  /** Leaves out the worktrees that lie outside `project`, and the sessions that do not name `repo` themselves. */
  readonly folderOnly?: boolean | undefined
  /** For calls: leaves out the sessions of other repositories that lie below `project`. */
  readonly withoutNested?: boolean | undefined
  /** Epoch milliseconds, inclusive. */
  readonly since?: number | undefined
  /** Epoch milliseconds, exclusive. */
  readonly until?: number | undefined
  /** A native tool name, in any letter case. */
  readonly tool?: string | undefined
  readonly kind?: string | undefined
  readonly outcome?: string | undefined
  readonly path?: OnPath | undefined
  /** The id of a rule that decided about a call. */
  readonly rule?: string | undefined
  /** Calls and tokens count while their session was on it, and all else if the session ever was. */
  readonly branch?: string | undefined
  /** Absent or 0 means all. */
  readonly limit?: number | undefined
}

/** Whether a filter asks for something that only calls have. */
export const isOnCalls = ({ tool, kind, outcome, path, rule }: Filter): boolean =>
  (tool ?? kind ?? outcome ?? path ?? rule) !== undefined

/** Whether a filter tells calls apart that a tally has summed. */
export const needsEachCall = ({ path, rule, branch }: Filter): boolean => (path ?? rule ?? branch) !== undefined

/** Whether a call names a path that fits a pattern. */
export const namesPath = (pattern: string, tool: Event["tool"]): boolean =>
  tool?.paths?.some((path) => fitsPath(pattern, path)) === true

const all = (sql: SqlClient, conditions: ReadonlyArray<Fragment | false>): Fragment =>
  sql.and(conditions.filter((condition) => condition !== false))

const withoutSlash = (folder: string): string => folder.replace(isWindowsPath(folder) ? /[\\/]$/ : /\/$/, "")

const foldersOf = ({ project = "", spellings = [] }: Filter): ReadonlyArray<string> => [
  project,
  ...spellings.filter((folder) => isInFolder(folder, project))
]

/** Whether a column names a filter's project. */
const isProject = (sql: SqlClient, cwd: string, filter: Filter): Fragment =>
  sql.in(cwd, [...new Set(foldersOf(filter).flatMap((folder) => [column(folder), column(withoutSlash(folder))]))])

const within = (sql: SqlClient, cwd: string, filter: Filter): Fragment => {
  const prefixes = foldersOf(filter).flatMap((folder) =>
    (isWindowsPath(folder) ? ["/", "\\"] : ["/"]).map((slash) => column(withoutSlash(folder) + slash))
  )
  return sql.or([
    isProject(sql, cwd, filter),
    ...Array.from(new Set(prefixes), (prefix) => sql`substr(${sql(cwd)}, 1, length(${prefix})) = ${prefix}`)
  ])
}

/** On `sessions s`: it belongs to a filter's project, though it ran in a folder elsewhere. */
export const inWorktreeOf = (sql: SqlClient, filter: Filter): Fragment =>
  filter.project === undefined || filter.folderOnly
    ? sql`1 = 0`
    : sql`(s.project <> s.cwd AND ${within(sql, "s.project", filter)} AND NOT ${within(sql, "s.cwd", filter)})`

/** On `sessions s`: its project is a repository of its own below a filter's. */
const inNested = (sql: SqlClient, filter: Filter): Fragment => sql`
  (coalesce(s.checkout, s.repo) IS NOT NULL AND s.project IS NOT NULL
    AND NOT ${isProject(sql, "s.project", filter)} AND ${within(sql, "s.project", filter)})`

/** On `sessions s`. Some agents' history names no remote, but another session of the same project may. */
export const repoOfSession = "coalesce(s.repo, s.project_repo)"

const named = (sql: SqlClient, field: string, name: string): Fragment =>
  name === "." ? sql`coalesce(${sql.literal(field)}, '') = ''` : sql`${sql.literal(field)} = ${column(name)}`

/** Whose work it is, on `sessions s`. */
export const ownedBy = (
  sql: SqlClient,
  { agent, session, machine, user, repo, branch, folderOnly }: Filter
): Fragment =>
  all(sql, [
    agent !== undefined && sql`s.agent = ${key(agent)}`,
    session !== undefined && sql`s.session = ${key(session)}`,
    machine !== undefined && sql`s.machine = ${key(machine)}`,
    user !== undefined && named(sql, "s.username", user),
    repo !== undefined && named(sql, folderOnly && repo !== "." ? "s.repo" : repoOfSession, repo),
    branch !== undefined &&
      sql`(s.branch = ${column(branch)} OR s.switched = 1 AND EXISTS (
        SELECT 1 FROM usage_tallies b WHERE b.ref = s.ref AND b.branch = ${column(branch)}))`
  ])

/** On `c` and `s`. Only replies have a branch, so a call has that of the next one, or else of the last. */
const branchOfCall = `CASE WHEN s.switched = 0 THEN s.branch ELSE coalesce(
  (SELECT coalesce(b.branch, s.branch) FROM usage b WHERE b.ref = c.ref AND b.time >= c.time ORDER BY b.time LIMIT 1),
  (SELECT b.branch FROM usage b WHERE b.ref = c.ref ORDER BY b.time DESC LIMIT 1), s.branch) END`

/** Whether a head has a field whose text starts so. */
const headHas = (sql: SqlClient, head: string, name: string, start: string, end = ""): Fragment =>
  sql`replace(${sql.literal(head)}, ${`"${name}":${JSON.stringify(start).slice(0, -1)}${end}`}, '') <> ${sql.literal(head)}`

/** On `events e`. */
const namesRule = (sql: SqlClient, rule: string): Fragment => headHas(sql, "e.head", "rule", rule, '"')

/** A filter's time span, with both ends. */
export const spanOf = ({
  since = -Infinity,
  until = Infinity
}: Filter): { readonly since: number; readonly until: number } => ({
  since: whole(since),
  until: whole(until)
})

/** The time span, on a row that lasts from one column to another. */
export const during = (sql: SqlClient, { since, until }: Filter, start: string, end = start): Fragment =>
  all(sql, [
    since !== undefined && sql`${sql(end)} >= ${whole(since)}`,
    until !== undefined && sql`${sql(start)} < ${whole(until)}`
  ])

/** As SQL's `lower` does it. */
const lowerAscii = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase())

/** On `events e`. A later event may bring a new spelling of a folder, but each has the last word of its name. */
const mayBeIn = (sql: SqlClient, folder: string): Fragment => {
  if (hasOneSpelling(folder)) return headHas(sql, "e.head", "cwd", withoutSlash(folder))
  const word =
    lowerAscii(spellPath(folder).normalize())
      .match(/[a-z\d]+/g)
      ?.at(-1) ?? "cwd"
  return sql`replace(lower(e.head), ${word}, '') <> lower(e.head)`
}

/** Everything, on `calls c` or its tallies, joined with `sessions s`. */
export const callsMatching = (sql: SqlClient, filter: Filter): Fragment => {
  const { project, tool, kind, outcome, path, rule, branch } = filter
  return all(sql, [
    ownedBy(sql, filter),
    during(sql, filter, "c.time"),
    project !== undefined && sql.or([within(sql, "c.cwd", filter), inWorktreeOf(sql, filter)]),
    project !== undefined && filter.withoutNested === true && sql`NOT ${inNested(sql, filter)}`,
    tool !== undefined && sql`lower(c.tool) = ${column(lowerAscii(tool))}`,
    kind !== undefined && sql`c.kind = ${column(kind)}`,
    outcome !== undefined && sql`c.outcome = ${column(outcome)}`,
    // As text, since there may be more of them than a statement can have parameters.
    path !== undefined && sql`c.seq IN (${sql.literal(path.calls.map(whole).join() || "0")})`,
    rule !== undefined &&
      sql`c.seq IN (SELECT ${sql.literal(firstOfThing)} FROM events e WHERE ${namesRule(sql, rule)})`,
    branch !== undefined && sql`${sql.literal(branchOfCall)} = ${column(branch)}`
  ])
}

/** Everything, on `sessions s`. A filter on calls selects the sessions that made such a call. */
export const sessionsMatching = (sql: SqlClient, filter: Filter): Fragment => {
  const madeSuchACall = sql`EXISTS (SELECT 1 FROM calls c WHERE c.ref = s.ref AND ${callsMatching(sql, filter)})`
  if (isOnCalls(filter)) return madeSuchACall
  return all(sql, [
    ownedBy(sql, filter),
    during(sql, filter, "s.started_at", "s.ended_at"),
    filter.project !== undefined && sql.or([within(sql, "s.cwd", filter), inWorktreeOf(sql, filter), madeSuchACall])
  ])
}

/** On `sessions s`: tokens belong to their session's own project, even if it made a call in another. */
const spentIn = (sql: SqlClient, filter: Filter): Fragment =>
  sql.or([within(sql, "s.cwd", filter), inWorktreeOf(sql, filter)])

/** Whose usage it is, on `sessions s`. A filter on calls can only select whole sessions. */
export const spendersMatching = (sql: SqlClient, filter: Filter): Fragment =>
  all(sql, [
    ownedBy(sql, filter),
    filter.project !== undefined && spentIn(sql, filter),
    isOnCalls(filter) && sessionsMatching(sql, filter)
  ])

/** The same on `usage u` or its tallies, joined with `sessions s`. */
export const usageMatching = (sql: SqlClient, filter: Filter): Fragment =>
  all(sql, [
    spendersMatching(sql, filter),
    filter.branch !== undefined && sql`coalesce(u.branch, s.branch) = ${column(filter.branch)}`
  ])

/** On `sessions s`: it began during a call of its parent's to a subagent, so it is that subagent's and no fork. */
export const isSubagentsSession = `(s.parent_session IS NOT NULL AND EXISTS (
  SELECT 1 FROM sessions p JOIN calls c ON c.ref = p.ref
  WHERE p.session = s.parent_session AND p.agent = s.agent AND p.machine = s.machine AND c.kind = 'subagent'
    AND c.time <= s.started_at AND (c.open = 1 OR c.time + c.duration_ms >= s.started_at)))`

/** The first event of the call or text that `events e` is a part of. */
export const firstOfThing = "coalesce((SELECT p.thing FROM parts p WHERE p.ref = e.ref AND p.seq = e.seq), e.seq)"

/**
 * On `events e`, joined with `sessions s`. The outcome is that of the event's call. The head is searched as text, which
 * both engines do alike, and which leaves next to nothing for {@link eventMatches} to drop.
 */
export const eventsMatching = (sql: SqlClient, filter: Filter): Fragment => {
  const { project, tool, kind, outcome, path, rule } = filter
  const has = (head: string, name: string, start: string) => headHas(sql, head, name, start)
  return all(sql, [
    ownedBy(sql, filter),
    during(sql, filter, "e.time"),
    project !== undefined &&
      sql`CASE WHEN ${has("e.head", "type", "usage.reported")} THEN ${spentIn(sql, filter)}
        ELSE ${sql.or([mayBeIn(sql, project), inWorktreeOf(sql, filter)])} END`,
    tool !== undefined && has("lower(e.head)", "name", lowerAscii(tool)),
    kind !== undefined && has("e.head", "kind", kind),
    path !== undefined && has("e.head", "kind", ""),
    rule !== undefined && namesRule(sql, rule),
    outcome !== undefined &&
      sql`EXISTS (SELECT 1 FROM calls c WHERE c.ref = e.ref AND c.outcome = ${column(outcome)}
        AND c.seq = ${sql.literal(firstOfThing)})`
  ])
}

export const limitOf = (sql: SqlClient, { limit }: Filter): Fragment => (limit ? sql`LIMIT ${whole(limit)}` : sql``)

/** Whether an event passes a filter's conditions on time, folder, branch, tool and rule. */
export const eventMatches = (
  filter: Filter,
  {
    time = "",
    cwd = "",
    tool,
    origin,
    decision,
    run
  }: Partial<Pick<Event, "time" | "cwd" | "tool" | "origin" | "decision" | "run">>
): boolean =>
  (filter.since === undefined || Date.parse(time) >= filter.since) &&
  (filter.until === undefined || Date.parse(time) < filter.until) &&
  (filter.project === undefined || isInFolder(cwd, filter.project)) &&
  (filter.tool === undefined || tool?.name.toLowerCase() === filter.tool.toLowerCase()) &&
  (filter.kind === undefined || tool?.kind === filter.kind) &&
  (filter.outcome === undefined || tool?.outcome === filter.outcome) &&
  (filter.path === undefined || namesPath(filter.path.pattern, tool)) &&
  (filter.rule === undefined ||
    [decision ?? run, ...(decision?.others ?? [])].some((by) => by?.rule === filter.rule)) &&
  (filter.branch === undefined || (origin?.branch ?? filter.branch) === filter.branch)
