import { type Signal, signal } from "@preact/signals"
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks"
import { useKept } from "../route.ts"
import { isFinal, type Params, request, urlOf } from "./client.ts"
import type { Answers } from "./types.ts"

/** An answer as it arrives. While a new one is on its way, `data` is the last one from the same route. */
export interface Query<A> {
  readonly data: A | undefined
  readonly error: Error | undefined
  readonly loading: boolean
}

/** Changes when everything is to be asked for again. */
export const revision: Signal<number> = signal(0)

/** Asks again for everything that is shown. */
export const refresh = (): void => void revision.value++

interface Answer<A> {
  readonly data?: A
  readonly next?: string | undefined
  readonly error?: Error
}

const underWay = new Map<string, Promise<Answer<unknown>>>()

/** Components that want the same answer share one request. */
const ask = <A>(url: string): Promise<Answer<A>> => {
  const answer =
    underWay.get(url) ??
    request(url)
      .then(async (response) => ({
        data: await response.json(),
        next: response.headers.get("x-next-cursor") ?? undefined
      }))
      .catch((error: Error) => ({ error }))
      .finally(() => underWay.delete(url))
  underWay.set(url, answer)
  return answer as Promise<Answer<A>>
}

/** Reads a route, unless `path` is absent. */
export const useQuery = <Path extends keyof Answers>(
  path: Path | undefined,
  params?: Params
): Query<Answers[Path]> & { readonly next: string | undefined } => {
  type A = Answers[Path]
  const url = path && urlOf(path, params)
  const key = `${revision.value} ${url}`
  const [last, setLast] = useState<Answer<A> & { key?: string; path?: string | undefined }>({})
  useLayoutEffect(() => {
    let isWanted = true
    if (url) void ask<A>(url).then((answer) => isWanted && setLast({ ...answer, key, path }))
    return () => {
      isWanted = false
    }
  }, [key])
  const isCurrent = last.key === key
  return {
    data: last.path === path ? last.data : undefined,
    next: isCurrent ? last.next : undefined,
    error: isCurrent ? last.error : undefined,
    loading: url !== undefined && !isCurrent
  }
}

const leastPauseMs = 1500

/**
 * Reads a route again and again while the page can be seen, and less often if that is slow. The last answer stays
 * beside a later failure.
 */
export const usePolled = <Path extends keyof Answers>(
  path: Path | undefined,
  params?: Params
): Omit<Query<Answers[Path]>, "loading"> => {
  const url = path && urlOf(path, params)
  const [last, setLast] = useState<Answer<Answers[Path]> & { url?: string }>({})
  useEffect(() => {
    if (!url) return undefined
    let [isWanted, timer] = [true, undefined as ReturnType<typeof setTimeout> | undefined]
    const poll = async (isFirst = false) => {
      const start = performance.now()
      const answer = document.hidden && !isFirst ? undefined : await ask<Answers[Path]>(url)
      if (!isWanted) return
      if (answer) setLast((before) => ({ ...(answer.error && before.url === url && before), ...answer, url }))
      if (answer?.error && isFinal(answer.error)) return
      timer = setTimeout(poll, Math.max(leastPauseMs, 4 * (performance.now() - start)))
    }
    void poll(true)
    return () => {
      isWanted = false
      clearTimeout(timer)
    }
  }, [url, revision.value])
  return last.url === url ? { data: last.data, error: last.error } : { data: undefined, error: undefined }
}

/** Something that a button does, with its progress and its failure. */
export interface Action {
  readonly run: (work: () => Promise<unknown>) => Promise<void>
  readonly busy: boolean
  readonly error: Error | undefined
}

export const useAction = (): Action => {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false, error: undefined })
  const run = async (work: () => Promise<unknown>) => {
    setState({ busy: true, error: undefined })
    const error = await work().then(
      () => undefined,
      (failure: Error) => failure
    )
    setState({ busy: false, error })
  }
  return { ...state, run }
}

/** A list that comes in pages. `more` is there while some remain. */
export interface List<A> extends Query<ReadonlyArray<A>> {
  readonly more: (() => void) | undefined
  readonly paging: Action
}

type Lists = Pick<Answers, "/v1/decisions" | "/v1/paths" | "/v1/search" | "/v1/sessions" | "/v1/team">

export const useList = <Path extends keyof Lists>(
  path: Path | undefined,
  params: Params
): List<Lists[Path][number]> => {
  type A = Lists[Path][number]
  const [length, keepLength] = useKept<number | undefined>("rows", undefined)
  // A list that has grown is asked for at that length after Back or Refresh.
  const limit = useMemo(() => length?.toString(), [urlOf(path ?? "", params), revision.value])
  const first: Query<ReadonlyArray<A>> & Pick<Answer<A>, "next"> = useQuery(path, {
    ...params,
    limit: limit ?? params.limit
  })
  const [longer, setLonger] = useState<Answer<ReadonlyArray<A>> & { readonly from: unknown }>()
  const paging = useAction()
  const { data, next } = longer && longer.from === first.data ? longer : first
  const more = () =>
    paging.run(async () => {
      const page = await ask<ReadonlyArray<A>>(urlOf(path ?? "", { ...params, cursor: next }))
      if (page.error) throw page.error
      const rows = [...(data ?? []), ...(page.data ?? [])]
      keepLength(rows.length)
      setLonger({ from: first.data, data: rows, next: page.next })
    })
  return { ...first, data, more: next && !first.loading ? more : undefined, paging }
}

/** Draws the component again every so often, for text such as "2m ago". */
export const useTick = (ms: number): void => {
  const [, setNow] = useState(0)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), ms)
    return () => clearInterval(timer)
  }, [ms])
}
