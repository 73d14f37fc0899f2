import { expect, it } from "vitest"
import { toolOf } from "../src/calls.ts"
import { makeConversation } from "../src/conversation.ts"

it("learns a session's folder although an update came before its id did", () => {
  const { fromAgent, fromEditor } = makeConversation({ agent: "demo" })
  fromEditor({ id: 1, method: "session/new", params: { cwd: "/project" } })
  fromAgent({ method: "session/update", params: { sessionId: "s", update: { sessionUpdate: "current_mode_update" } } })
  expect(fromAgent({ id: 1, result: { sessionId: "s" } })).toMatchObject([{ type: "session.started", cwd: "/project" }])
})

it("gives a rule every file of a call: from its input, its locations and its diffs", () => {
  const call = {
    rawInput: { path: "a" },
    locations: [{ path: "/project/b" }],
    content: [{ type: "diff", path: "/project/c" }]
  }
  expect(toolOf(call, "/project")).toMatchObject({ kind: "edit", paths: ["/project/a", "/project/b", "/project/c"] })
})
