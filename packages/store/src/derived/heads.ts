// Events differ in which fields they have, and V8 reads a field several times slower from objects of many shapes. So
// deriving gets all of them in one shape. The types make sure that no field of a head is left out.
import type { Event } from "@hookline/core"
import { withPlausibleNumbers } from "@hookline/core/derive"
import type { EventRow } from "../rows.ts"

type Content = "origin" | "text" | "error" | "raw" | "input" | "command" | "paths" | "output"
type All<A> = Record<Exclude<keyof NonNullable<A>, Content>, unknown>

const toolOf = ({ id, name, kind, shell, server, outcome, exitCode, durationMs }: All<Event["tool"]>) =>
  ({ id, name, kind, shell, server, outcome, exitCode, durationMs }) satisfies All<Event["tool"]>

type Hints = All<Event["merge"]>

const hintsOf = (hints: Hints) => {
  const { key, part, fingerprint, pathPrint, echo, standIn, channel, revision, reader, original, presumed } = hints
  return {
    key,
    part,
    fingerprint,
    pathPrint,
    echo,
    standIn,
    channel,
    revision,
    reader,
    original,
    presumed
  } satisfies Hints
}

/** A stored event without its content, for deriving rows. The fields that it lacks are there, and undefined. */
export const headOf = (row: Pick<EventRow, "id" | "head">): Event => {
  const head = JSON.parse(row.head)
  return withPlausibleNumbers({
    v: 1,
    id: head.id ?? row.id,
    type: head.type,
    agent: head.agent,
    via: head.via,
    time: head.time,
    receivedAt: head.receivedAt,
    timeInferred: head.timeInferred,
    synthetic: head.synthetic,
    session: head.session,
    sessionInferred: head.sessionInferred,
    parentSession: head.parentSession,
    subagent: head.subagent,
    turn: head.turn,
    entryId: head.entryId,
    turnId: head.turnId,
    cwd: head.cwd,
    model: head.model,
    title: head.title,
    usage: head.usage,
    quota: head.quota,
    status: head.status,
    timing: head.timing,
    continued: head.continued,
    decision: head.decision,
    run: head.run,
    tool: head.tool && toolOf(head.tool),
    merge: head.merge && hintsOf(head.merge),
    setAside: head.setAside
  } satisfies All<Event> as Event)
}
