import type { Event } from "@hookline/core"
import { stringify } from "csv-stringify/sync"
import { inert } from "./text.ts"

const columns: Readonly<Record<string, (event: Event) => string | number | undefined>> = {
  id: ({ id }) => id,
  time: ({ time }) => time,
  agent: ({ agent }) => agent,
  via: ({ via }) => via,
  type: ({ type }) => type,
  session: ({ session }) => session,
  subagent: ({ subagent }) => subagent,
  turn: ({ turn }) => turn,
  cwd: ({ cwd }) => cwd,
  model: ({ model }) => model,
  text: ({ text }) => text,
  tool: ({ tool }) => tool?.name,
  kind: ({ tool }) => tool?.kind,
  command: ({ tool }) => tool?.command,
  paths: ({ tool }) => tool?.paths?.join("\n"),
  outcome: ({ tool, status }) => tool?.outcome ?? status,
  exitCode: ({ tool }) => tool?.exitCode,
  durationMs: ({ tool, timing }) => tool?.durationMs ?? timing?.totalMs,
  output: ({ tool }) => tool?.output,
  error: ({ tool, error }) => tool?.error ?? error,
  decision: ({ decision }) => decision?.applied,
  rule: ({ decision }) => decision?.rule,
  inputTokens: ({ usage }) => usage?.input,
  outputTokens: ({ usage }) => usage?.output,
  cacheReadTokens: ({ usage }) => usage?.cacheRead,
  cacheWriteTokens: ({ usage }) => usage?.cacheWrite,
  costUsd: ({ usage }) => usage?.costUsd
}

/** An apostrophe keeps a spreadsheet from running text as a formula, also behind leading space. */
const asText = (text: string): string => inert(text).replace(/^(?=\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|\t)/, "'")

export const csvHeader: string = stringify([Object.keys(columns)])

export const csvRows = (events: ReadonlyArray<Event>): string =>
  stringify(
    events.map((event) => Object.values(columns).map((cell) => cell(event))),
    { cast: { string: asText } }
  )
