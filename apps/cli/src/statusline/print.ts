import { readFileSync, writeSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"
import { readTally, spentBy } from "@hookline/home/spend"
import { standingLead } from "./lead.ts"
import { leadIn, sessionIn, statusLine } from "./line.ts"

/** Input that cannot be read still gets today's cost, since an agent shows nothing of a failure. */
const readInput = (): unknown => {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(0)))
  } catch {
    return undefined
  }
}

/** The line for an agent's input. Without its agent's id, the session is found by its own. */
export const lineFor = (input: unknown, source: string | undefined): string => {
  const [root, session] = [process.env.HOOKLINE_HOME || join(homedir(), ".hookline"), sessionIn(input)]
  const named = () => Object.keys(readTally(root)?.sessions ?? {}).findLast((name) => name.endsWith(` ${session}`))
  const agent = source ?? named()?.split(" ")[0] ?? ""
  const [counted, now] = [spentBy(root, { agent, session }), Date.now()]
  const lead = leadIn(input, counted)
  return statusLine(input, counted, now, lead === undefined ? 0 : standingLead(root, session, lead, now))
}

/** Answers an agent's status bar. */
export const printStatusLine = (source: string | undefined): void => {
  const line = lineFor(readInput(), source)
  try {
    writeSync(1, `${line}\n`)
  } catch {
    // The agent has started a newer run, and no longer reads this one.
  }
}
