// The address is the page's state: `#/sessions/ID?source=...`.
import type { Params } from "./api/client.ts"
import { makeSignal, type Signal } from "./signal.ts"

export interface Route {
  readonly page: string
  readonly id: string | undefined
  readonly params: Params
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
  session: "Session",
  user: "User",
  machine: "Machine",
  repo: "Repository"
} as const
export type FilterName = keyof typeof filterLabels

export const filtersOf = (params: Params): Params =>
  Object.fromEntries(Object.entries(params).filter(([name, value]) => value && Object.hasOwn(filterLabels, name)))

export const isFiltered = (params: Params): boolean => Object.keys(filtersOf(params)).length > 0

const read = (): Route => {
  const [, page = "", id, query] = /^#\/([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/s.exec(location.hash) ?? []
  // Unlike decodeURIComponent, this accepts an address that was cut short.
  const decoded = new URLSearchParams(`id=${id ?? ""}`).get("id")
  return { page, id: decoded || undefined, params: Object.fromEntries(new URLSearchParams(query)) }
}

export const route: Signal<Route> = makeSignal(read())
addEventListener("hashchange", () => route.set(read()))

/** The address of a page, or of one thing on it. */
export const href = (page: string, params: Params = {}, id?: string): string => {
  const query = new URLSearchParams(Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : [])))
  return `#/${page}${id ? `/${new URLSearchParams({ id }).toString().slice(3)}` : ""}${query.size > 0 ? `?${query}` : ""}`
}

/** The current address with some parameters changed. */
export const hrefWith = (changes: Params): string => {
  const { page, params, id } = route.get()
  return href(page, { ...params, ...changes }, id)
}

/** Goes to an address. `replace` leaves no step in the history, as for each letter typed. */
export const go = (address: string, how: "push" | "replace" = "push"): void => {
  history[how === "push" ? "pushState" : "replaceState"](null, "", address)
  route.set(read())
}

interface InSession {
  readonly agent: string
  readonly session?: string | undefined
  readonly machine?: string | undefined
}

/** The address of a session, opened at a time if one is given. */
export const sessionHref = ({ agent, session, machine }: InSession, at?: string): string =>
  href("sessions", { source: agent, ...(session && { machine, at }) }, session)
