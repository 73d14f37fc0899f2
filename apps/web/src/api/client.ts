import { effect, type Signal, signal } from "@preact/signals"
import { recall, remember } from "../storage.ts"

/** Query parameters. An empty one is left out. */
export type Params = Readonly<Record<string, string | undefined>>

/** The token that every request carries. The relay's refusal of it signs the page out. */
export const token: Signal<string | undefined> = signal(recall("token"))
effect(() => remember("token", token.value))
// All tabs share one token, so that signing out in one signs them all out.
addEventListener("storage", () => {
  token.value = recall("token")
})

/** A refusal by the relay or, with status 0, no answer. */
export class ApiError extends Error {
  readonly status: number
  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

/** Whether the same request would be refused again. */
export const isFinal = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.status >= 400 && error.status < 500 && error.status !== 429

export const urlOf = (path: string, params: Params = {}): string => {
  const query = new URLSearchParams(Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : [])))
  return query.size > 0 ? `${path}?${query}` : path
}

interface Options {
  readonly method?: "POST" | "PATCH" | "DELETE"
  readonly body?: unknown
  readonly signal?: AbortSignal | undefined
  readonly bearer?: string
  /** Goes on if the tab is closed. */
  readonly keepalive?: boolean
}

/** Asks the relay, and throws an `ApiError` unless it agrees. */
export const request = async (url: string, options: Options = {}): Promise<Response> => {
  const { method = "GET", body, signal = null, bearer = token.value, keepalive = false } = options
  const response = await fetch(`.${url}`, {
    method,
    signal,
    keepalive,
    // Or a browser would answer a refusal with its own password box.
    credentials: "omit",
    headers: { authorization: `Bearer ${bearer}`, ...(body !== undefined && { "content-type": "application/json" }) },
    body: JSON.stringify(body)
  }).catch(() => {
    throw new ApiError(0, "The relay does not answer. Is it still running?")
  })
  if (response.ok) return response
  // Another tab may just have replaced it.
  if (response.status === 401 && bearer === token.value)
    token.value = recall("token") === bearer ? undefined : recall("token")
  const refusal = await response.json().catch(() => undefined)
  const message = refusal?.message ?? refusal?.data?.message ?? `The relay answered ${response.status}.`
  throw new ApiError(response.status, message)
}

export const json = async <A>(url: string, options?: Options): Promise<A> => (await request(url, options)).json()
