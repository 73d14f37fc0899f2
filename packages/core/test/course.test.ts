import { expect, it } from "vitest"
import { seeded } from "../../../test/support/seeded.js"
import { toEvent } from "../src/adapter.ts"
import { courseOf } from "../src/derive.ts"

const shell = (command, id = command) => ({ id, name: "Bash", kind: "shell", command })
const prompt = { type: "prompt.submitted", text: "Go" }
const [end, stop] = ["ok", "cancelled"].map((status) => ({ type: "turn.ended", status }))
const call = (command, rest = {}) => ({ type: "tool.requested", tool: shell(command), ...rest })
const done = (command, rest = {}) => ({ type: "tool.finished", tool: shell(command), ...rest })
const asks = (command, rest = {}) => ({
  type: "permission.requested",
  tool: command && { ...shell(command), id: undefined },
  ...rest
})
/** A decision about the step before it. */
const told = (decision) => ({ decision })

/** Steps are a tenth of a second apart, unless one has a `pause` before it. Each lane repeats each step. */
const eventsOf = (steps, lanes = [undefined]) => {
  let time = Date.UTC(2026, 6, 1)
  const last = new Map()
  return steps.flatMap(({ pause = 100, decision, ...step }, index) => {
    time += pause
    return lanes.map((channel) => {
      const { id: request, tool } = last.get(channel) ?? {}
      const observation = decision ? { type: "decision.made", tool, decision: { request, ...decision } } : step
      const receivedAt = new Date(time).toISOString()
      const event = toEvent(observation, {
        agent: "one",
        via: "hook",
        receivedAt,
        channel,
        identity: `${index} ${channel}`
      })
      return last.set(channel, event) && event
    })
  })
}

const summaryOf = (events) => {
  const { state, moments } = courseOf(events)
  return [state, ...moments.map(({ kind }) => kind)].join(" ")
}

const cases = {
  "a new session": [[{ type: "session.started" }], "idle"],
  "a start that is reported after the prompt": [[prompt, { type: "session.started" }], "working"],
  "a question": [[prompt, call("a"), asks("a")], "waiting waiting"],
  "a question that names no call": [[prompt, call("a"), asks()], "waiting waiting"],
  "an answered question": [[prompt, call("a"), asks("a"), done("a")], "working"],
  "another call's end": [[prompt, call("a"), call("b"), asks("a"), done("b")], "waiting waiting"],
  "two questions": [[prompt, call("a"), call("b"), asks("a"), asks("b")], "waiting waiting waiting"],
  "a refusal that no hook reports": [[prompt, call("a"), asks("a"), call("b", { pause: 9000 })], "working"],
  "a rule's question, and then the agent's": [
    [prompt, call("a"), told({ applied: "ask" }), asks("a")],
    "waiting waiting"
  ],
  "a question that the policy answers": [[prompt, call("a"), asks("a"), told({ applied: "allow" })], "working"],
  "a tool that asks": [
    [prompt, { type: "tool.requested", tool: { id: "q", name: "AskUserQuestion", kind: "other" } }],
    "waiting waiting"
  ],
  "a tool with such a word in its name": [
    [prompt, { type: "tool.requested", tool: { id: "q", name: "mcp__wiki__ask_question", kind: "mcp" } }],
    "working"
  ],
  "a turn's end": [[prompt, call("a"), done("a"), end], "idle finished"],
  "an end that is repeated": [[prompt, end, end], "idle finished"],
  "last words after the end": [[prompt, end, { type: "message", text: "Bye" }], "idle finished"],
  "a turn that is stopped at a question": [[prompt, call("a"), asks("a"), stop], "idle"],
  "a turn that is sent back": [[prompt, end, told({ applied: "pass", keepWorking: "More" })], "working"],
  "and that then ends": [[prompt, end, told({ applied: "pass", keepWorking: "More" }), end], "idle finished"],
  "the same denial twice": [
    [prompt, call("a"), told({ applied: "deny" }), call("a"), told({ applied: "deny" })],
    "working denied denied"
  ],
  "an audit": [[prompt, call("a"), told({ action: "deny", applied: "pass", audit: true })], "working"],
  "a denied prompt": [[prompt, told({ applied: "deny" })], "idle denied"],
  "a subagent that outlasts the turn": [[prompt, call("a", { subagent: "x" }), end], "working finished"],
  "and that then ends too": [
    [prompt, call("a", { subagent: "x" }), end, { type: "subagent.ended", subagent: "x" }],
    "idle finished"
  ],
  "a subagent's question after the turn": [
    [prompt, call("a", { subagent: "x" }), asks("a", { subagent: "x" }), end],
    "waiting finished waiting"
  ],
  "a session's end at a question": [[prompt, call("a"), asks("a"), { type: "session.ended" }], "ended"],
  "a resumed session": [[prompt, end, { type: "session.ended" }, { type: "session.started" }], "idle finished"]
}

it.each(Object.entries(cases))("%s", (_, [steps, expected]) => {
  expect(summaryOf(eventsOf(steps))).toBe(expected)
  expect(summaryOf(eventsOf(steps, [undefined, "one:project"])), "with hooks in two files").toBe(expected)
})

it("counts the time in a state from the event that began it", () => {
  const events = eventsOf([prompt, call("a"), asks("a"), done("a"), call("b"), done("b")])
  expect([2, 3, 6].map((length) => courseOf(events.slice(0, length)).since)).toEqual(
    [0, 2, 3].map((index) => events[index].time)
  )
})

it("never renames a moment that is past, however the session goes on", () => {
  const below = seeded(22)
  const pieces = Object.values(cases).map(([steps]) => steps)
  const past = (events) => courseOf(events).moments.flatMap(({ kind, event }) => (kind === "waiting" ? [] : event.id))
  for (let round = 0; round < 200; round++) {
    const parts = Array.from({ length: 4 }, () => pieces[below(pieces.length)])
    const events = eventsOf(parts.flat(), [undefined, "one:project"])
    const start = past(events.slice(0, 2 * parts.slice(0, 1 + below(3)).flat().length))
    expect(past(events).slice(0, start.length)).toEqual(start)
  }
})
