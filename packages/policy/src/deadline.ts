import { runInNewContext } from "node:vm"

/** Throws if synchronous work takes too long. A hook that times out lets the call through, and only `vm` can interrupt. */
export const withDeadline = <A>(millis: number, work: () => A): A =>
  runInNewContext("work()", { work }, { timeout: millis })
