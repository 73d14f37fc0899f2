// The address is the page's state: `#/sessions/ID?source=...`.

import { type Signal, signal } from "@preact/signals"
import { useReducer } from "preact/hooks"
import { type Params, urlOf } from "./api/client.ts"

export interface Route {
  readonly page: string
  readonly id: string | undefined
  readonly params: Params
  /** The code of a sign-in link. */
  readonly code: string | undefined
}

/** The parameters that narrow a query, with their labels. They stay as one moves between pages. */
export const filterLabels = {
  source: "Agent",
  since: "Since",
  until: "Until",
  project: "Folder",
  tool: "Tool",
  kind: "Kind",
  outcome: "Outcome",
  path: "File",
  rule: "Rule",
  branch: "Branch",
  session: "Session",
  user: "User",
  machine: "Machine",
  repo: "Repository"
} as const
export type FilterName = keyof typeof filterLabels

/** As a user, machine or repository, it selects the sessions that name none. */
export const unnamed = "."

export const filtersOf = (params: Params): Params =>
  Object.fromEntries(Object.entries(params).filter(([name, value]) => value && Object.hasOwn(filterLabels, name)))

export const isFiltered = (params: Params): boolean => Object.keys(filtersOf(params)).length > 0

const read = (): Route => {
  const [, named, id, query] = /^#\/([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/s.exec(location.hash) ?? []
  // The page opens on the board. Filters alone ask about the past.
  const page = named || (query ? "overview" : "status")
  // Unlike decodeURIComponent, this accepts an address that was cut short.
  const decoded = new URLSearchParams(`id=${id ?? ""}`).get("id")
  const code = /^#sign-in=([\w.~-]+)/.exec(location.hash)?.[1]
  return { page, code, id: decoded || undefined, params: Object.fromEntries(new URLSearchParams(query)) }
}

export const route: Signal<Route> = signal(read())

/** How the reader left an address. */
interface Place {
  scroll?: number
  readonly kept: Map<string, unknown>
}

const places = new Map<string, Place>()
/** The address at which each page's list was last seen. */
const lists = new Map<string, string>()
let place: Place = { kept: new Map() }

/** Back, Forward and the link from a thing to its list return to a place. Any other link starts afresh. */
const arrive = ({ page, id }: Route, isUp: boolean) => {
  const known = history.state === "seen" || isUp ? places.get(location.hash) : undefined
  place = known ?? { kept: new Map() }
  places.set(location.hash, place)
  if (!id) lists.set(page, location.hash)
  history.replaceState("seen", "")
}

const follow = () => {
  const [left, next] = [route.value, read()]
  place.scroll = scrollY
  arrive(next, left.page === next.page && left.id !== undefined && next.id === undefined)
  route.value = next
}

// The browser would scroll before the page has its rows again.
history.scrollRestoration = "manual"
arrive(route.value, false)
addEventListener("hashchange", follow)

/** How far this address was scrolled, if the reader has come back to it. */
export const scrollBefore = (): number | undefined => place.scroll

/** State that belongs to the address, and is there again when the reader comes back to it. */
export const useKept = <A>(name: string, initial: A): readonly [A, (value: A) => void] => {
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0)
  const { kept } = place
  const keep = (value: A) => {
    kept.set(name, value)
    redraw()
  }
  return [(kept.get(name) as A | undefined) ?? initial, keep]
}

/** The address of a page, or of one thing on it. */
export const href = (page: string, params: Params = {}, id?: string): string =>
  urlOf(`#/${page}${id ? `/${new URLSearchParams({ id }).toString().slice(3)}` : ""}`, params)

/** The address of a page's list as it was last seen, or else with some parameters. */
export const listHref = (page: string, params: Params = {}): string => lists.get(page) ?? href(page, params)

/** The current address with some parameters changed. */
export const hrefWith = (changes: Params): string => {
  const { page, params, id } = route.value
  return href(page, { ...params, ...changes }, id)
}

/** Goes to an address. `replace` leaves no step in the history, as for each letter typed. */
export const go = (address: string, how: "push" | "replace" = "push"): void => {
  history[how === "push" ? "pushState" : "replaceState"](null, "", address)
  follow()
}

interface InSession {
  readonly agent: string
  readonly session?: string | undefined
  readonly machine?: string | undefined
}

/** The address of a session, opened at the entry with some id, in which the words of a search are marked. */
export const sessionHref = ({ agent, session, machine }: InSession, at?: string, mark?: string): string =>
  href("sessions", { source: agent, ...(session && { machine, at, mark }) }, session)
