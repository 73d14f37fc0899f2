import { report } from "./measure.js"

export const elapsed = async (work) => {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Events a second, where each sender sends its next batch when its last one was acknowledged. */
export const rate = async (shares, prepare, send) => {
  const prepared = shares.map((batches) => batches.map(prepare))
  const sendAll = async (batches, sender) => {
    for (const batch of batches) await send(batch, sender)
  }
  return (shares.flat(2).length / (await elapsed(() => Promise.all(prepared.map(sendAll))))) * 1000
}

/** Prints a rate beside the least that it should be, if there is one. A miss fails the run. */
export const reportRate = (what, value, least) => {
  const verdict = least === undefined ? "" : `  (at least ${least}: ${value >= least ? "met" : "MISSED"})`
  report(what, value, `events/s${verdict}`)
  if (value < least) process.exitCode = 1
}
