// Made-up sessions as their agents report them, for tests and benchmarks. Each event has the moment at which it arrives.
import { seeded } from "./seeded.js"

const start = Date.UTC(2026, 0, 1)

/**
 * `routes` lists those that see the session: `hook`, a second settings file's `copy`, and `history`, which is read when
 * the next turn has ended. Each rate is in hundredths.
 */
const usual = {
  routes: ["hook"],
  callsInTurn: 12,
  commands: 1000,
  kinds: ["shell", "shell", "read", "edit"],
  hasIds: true,
  namesTurns: true,
  failing: 10,
  unfinished: 2,
  subagents: 3,
  decided: 0,
  asked: 0,
  echoes: 0,
  standIns: 0,
  /** Missed, repeated and late reports, turns without a prompt, running totals and the like. */
  oddities: 0
}

/** At least `size` events of one session, in their order of arrival. */
export const longSession = (seed, size, given = {}) => {
  const { routes, session = "long", ...options } = { ...usual, ...given }
  const next = seeded(seed * 7919 + 1)
  const sometimes = (rate) => next(10_000) < rate * 100
  const oddly = () => options.oddities > 0 && sometimes(options.oddities)
  const pick = (values) => values[next(values.length)]
  const [live, unread] = [[], [[], []]]
  let [clock, count, turn, calls] = [start, 0, undefined, 0]

  const emit = (route, { merge, ...fields }) => {
    const time = new Date(clock + (oddly() ? next(40_000) - 20_000 : next(3))).toISOString()
    const event = {
      ...{ v: 1, id: `${session}-${++count}`, agent: "claude", via: route === "copy" ? "hook" : route, session },
      ...{ time, receivedAt: time, cwd: "/work/shop", turn: options.namesTurns && !oddly() ? turn : undefined },
      ...(oddly() && pick([{ timeInferred: true }, { title: `title ${count}` }, { turn: `turn ${next(calls + 1)}` }])),
      ...fields,
      merge: {
        ...merge,
        ...(route === "copy" && { channel: "copy" }),
        ...(route === "history" && { original: `${session} ${oddly() && oddly() ? next(count) : count}` })
      }
    }
    ;(route === "history" ? unread[1] : live).push(event)
    return event
  }
  const everywhere = (fieldsOf) => {
    clock += oddly() ? pick([0, 600_000]) : 10 + next(3000)
    return routes.flatMap((route) => (oddly() ? [] : emit(route, fieldsOf(route))))
  }
  const text = (type, words, rest) => {
    const key = `key ${count}`
    const isKeyed = (route) => options.hasIds && (route === "history" || type === "prompt.submitted")
    everywhere((route) => ({
      type,
      text: words,
      ...rest,
      merge: { fingerprint: words, key: isKeyed(route) ? key : undefined }
    }))
  }
  const reply = (rest) => {
    const usage = { scope: "response", key: `reply ${count}`, input: 1 + next(900), output: next(90), cacheRead: 5000 }
    clock += 5
    if (routes.includes("history"))
      emit("history", { type: "usage.reported", model: "claude-sonnet-4-5", usage, ...rest })
    if (oddly() && oddly()) {
      const other = pick([
        { scope: "session", key: "all", input: count * 400, costUsd: count / 100 },
        { ...usage, scope: "turn" },
        usage
      ])
      emit(pick(routes), { type: "usage.reported", usage: other })
    }
  }
  const decide = (request, applied) => {
    const decision = { request: request.id, action: applied, applied, rule: "rule" }
    emit("hook", {
      type: "decision.made",
      tool: request.tool,
      subagent: request.subagent,
      decision,
      merge: request.merge
    })
  }
  /** Gives what ends the call. */
  const call = (rest, kind = pick(options.kinds)) => {
    const [id, command] = [`call ${++calls}`, `make ${next(options.commands)}`]
    const merge = { fingerprint: `${kind} ${command}` }
    const toolOf = (route) => ({
      id: options.hasIds || route === "history" ? id : undefined,
      name: kind,
      kind,
      command
    })
    reply(rest)
    if (sometimes(options.standIns))
      emit("history", {
        type: "tool.requested",
        tool: { id: `script ${calls}`, name: "script", kind: "other" },
        ...rest,
        merge: { fingerprint: id, standIn: true }
      })
    const [request] = everywhere((route) => ({ type: "tool.requested", tool: toolOf(route), ...rest, merge }))
    const isDenied = request?.via === "hook" && sometimes(options.decided)
    if (isDenied) decide(request, "deny")
    if (sometimes(options.asked)) {
      const question = emit("hook", {
        type: "permission.requested",
        tool: { ...toolOf("hook"), id: undefined },
        ...rest,
        merge
      })
      if (sometimes(options.decided * 4)) decide(question, pick(["allow", "deny"]))
    }
    if (sometimes(options.echoes)) {
      const tool = { name: "echo", kind: pick([kind, kind, kind, "fetch", "other"]), outcome: "ok" }
      emit("hook", { type: "tool.finished", tool, ...rest, merge: { ...merge, echo: true } })
    }
    const outcome = sometimes(options.failing) ? "failed" : "ok"
    const result = outcome === "ok" ? { outcome, output: "done" } : { outcome, error: `no rule to ${command}` }
    if (isDenied || sometimes(options.unfinished)) return () => {}
    return () =>
      everywhere((route) => ({ type: "tool.finished", tool: { ...toolOf(route), ...result }, ...rest, merge }))
  }
  const subagent = () => {
    const [end, rest] = [call({}, "subagent"), { subagent: `helper ${oddly() ? 0 : count}` }]
    for (let left = 1 + next(6); left > 0; left--) call(rest)()
    everywhere(() => ({ type: "subagent.ended", ...rest }))
    end()
  }
  const ending = () => {
    const odd = () =>
      pick([
        { continued: true },
        { merge: { key: `end ${next(3) + calls}` } },
        { merge: { echo: true } },
        { status: "cancelled", merge: { presumed: "cancelled" } },
        { type: "session.ended" }
      ])
    const [last] = everywhere(() => ({ type: "turn.ended", status: "ok", ...(oddly() && odd()) }))
    if (last && oddly() && oddly()) emit("history", { type: "message", merge: { presumed: "failed", key: last.id } })
  }

  while (count < size) {
    turn = `turn ${calls}`
    if (!oddly()) text("prompt.submitted", `ask ${next(options.commands)}`)
    const slow = []
    for (let left = next(2 * options.callsInTurn); left > 0 && count < size; left--) {
      if (sometimes(options.subagents)) subagent()
      else if (sometimes(10)) slow.push(call())
      else call()()
      if (sometimes(60)) slow.shift()?.()
      if (sometimes(20)) text("message", `say ${next(options.commands)}`)
      if (oddly() && oddly()) oddly() ? call({}, "fetch")() : ending()
      // The history of an endless turn is read now and then.
      if (unread[1].length > 200) live.push(...unread.splice(0, 1, unread.pop(), [])[0])
    }
    for (const end of slow) end()
    if (count < size)
      do ending()
      while (oddly())
    live.push(...unread.splice(0, 1, unread.pop(), [])[0])
  }
  return JSON.parse(JSON.stringify([...live, ...unread.flat()]))
}
