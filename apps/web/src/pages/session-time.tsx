import type { TimeSpent } from "@hookline/insights"
import type { VNode } from "preact"
import { count, duration, nearPath, oneLine, percent } from "../format.ts"
import { type Column, TopTable } from "../ui/layout.tsx"

const labels: Readonly<Record<Exclude<keyof TimeSpent["parts"], "away">, string>> = {
  model: "Waiting for the model",
  commands: "Commands",
  tools: "Other tools",
  subagents: "Subagents",
  polling: "Polling and background work",
  person: "Waiting for you",
  unclear: "A call's approval or its run"
}

/** Cards on where a session's time went. */
export const SessionTime = ({ time, cwd }: { time: TimeSpent; cwd: string | undefined }): VNode => {
  const { parts, totalMs, commands, rereads } = time
  const timed: ReadonlyArray<Column<{ readonly ms: number }>> = [
    { title: "Time", number: true, cell: ({ ms }) => duration(ms) },
    { title: "Share", number: true, cell: ({ ms }) => percent(ms, totalMs - parts.away) }
  ]
  const rows = Object.entries(labels)
    .map(([part, label]) => ({ label, ms: parts[part as keyof typeof labels] }))
    .filter(({ ms }) => ms > 0)
  return (
    <>
      <TopTable
        title="Where the time went"
        aside={parts.away > 0 ? `Without ${duration(parts.away)} of breaks` : undefined}
        rows={rows.sort((a, b) => b.ms - a.ms)}
        columns={[{ title: "Spent on", cell: ({ label }) => label }, ...timed]}
      />
      <TopTable
        title="Commands"
        rows={commands.filter(({ ms }) => ms > 0)}
        columns={[
          { title: "Command", cell: ({ name }) => <span class="mono">{oneLine(name)}</span> },
          { title: "Calls", number: true, minor: true, cell: ({ calls }) => count(calls) },
          ...timed
        ]}
      />
      <TopTable
        title="Files read again unchanged"
        rows={rereads}
        columns={[
          { title: "File", cell: ({ path }) => <span class="mono">{oneLine(nearPath(path, cwd))}</span> },
          { title: "Times", number: true, cell: ({ times }) => count(times) },
          { title: "Characters", number: true, minor: true, cell: ({ characters }) => count(characters) }
        ]}
      />
    </>
  )
}
