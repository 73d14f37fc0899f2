// An agent that asks about a call describes it again, often without its id. That is no second call.
import type { Event } from "../event.ts"
import { firstIndex, groupBy, laneOf, type Timeline } from "./lanes.ts"

type Events = ReadonlyArray<Event>

export const isQuestion = ({ type, tool }: Event): boolean => type === "permission.requested" && tool !== undefined

/** For each call, the requests for permission that were about it, and the decisions about those. */
export const questionsAbout = (calls: ReadonlyArray<Events>, { events, placeOf }: Timeline): Map<Events, Events> => {
  const found = new Map<Events, Events>()
  const questions = events.filter(isQuestion)
  if (questions.length === 0) return found
  const indexBy = (keyOf: (event: Event) => string | undefined) =>
    groupBy(
      calls.flatMap((call) => [...new Set(call.map(keyOf))].map((key) => ({ key, call }))),
      ({ key }) => key
    )
  const [byId, byFingerprint] = [indexBy(({ tool }) => tool?.id), indexBy(({ merge }) => merge?.fingerprint)]
  const decisions = groupBy(events, ({ decision }) => decision?.request)
  for (const question of questions) {
    const [id, fingerprint] = [question.tool?.id, question.merge?.fingerprint]
    const alike = (id && byId.get(id)) || (fingerprint && byFingerprint.get(fingerprint)) || []
    const next = firstIndex(alike, ({ call }) => placeOf(call[0] as Event) > placeOf(question))
    const isUnasked = ({ call }: { call: Events }) => !found.get(call)?.some((one) => laneOf(one) === laneOf(question))
    const isRunning = ({ call }: { call: Events }) =>
      !call.some((event) => event.type === "tool.finished" && placeOf(event) < placeOf(question))
    // Equal calls that run side by side are asked about in their order, and a question may arrive after its call's end.
    const near = alike.slice(Math.max(0, next - 16), next)
    const { call } = near.filter(isUnasked).find(isRunning) ?? near.at(-1) ?? alike[next] ?? {}
    if (call) found.set(call, [...(found.get(call) ?? []), question, ...(decisions.get(question.id) ?? [])])
  }
  return found
}
