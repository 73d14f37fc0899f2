import { useLayoutEffect, useState } from "preact/hooks"

/** A value that lives outside the components. */
export interface Signal<A> {
  readonly get: () => A
  readonly set: (value: A) => void
  readonly listeners: Set<(value: A) => void>
}

export const makeSignal = <A>(initial: A): Signal<A> => {
  let current = initial
  const listeners = new Set<(value: A) => void>()
  const set = (value: A) => {
    current = value
    for (const listener of listeners) listener(value)
  }
  return { get: () => current, set, listeners }
}

/** A signal's value. The component is drawn again when it changes. */
export const useSignal = <A>({ get, listeners }: Signal<A>): A => {
  const [, redraw] = useState(get)
  useLayoutEffect(() => {
    listeners.add(redraw)
    redraw(get())
    return () => void listeners.delete(redraw)
  }, [get, listeners])
  return get()
}
