import { describe, expect, it } from "vitest"
import { conversationOf, deriveSession, entriesOf } from "../src/index.ts"
import { observed } from "./events.ts"

const started = (via = "hook") => observed({ type: "session.started" }, via)
const closed = (via = "hook") => observed({ type: "session.ended" }, via)
const prompt = (text, via) => observed({ type: "prompt.submitted", text }, via)
const ended = (via) => observed({ type: "turn.ended", status: "ok" }, via)

/** A process for one turn, whose prompt is recorded before its hooks have run. */
const turn = (text, via = "stream") => [prompt(text, "acp"), started(), prompt(text, "hook"), ended(via), closed()]

const outline = (...events) => {
  const session = deriveSession(events)
  const [entries, conversation] = [entriesOf(session), conversationOf(session)]
  expect(conversation.map(({ entryId }) => entryId)).toEqual(entries.map(({ id }) => id))
  expect(entries.map(({ time }) => time)).toEqual(entries.map(({ time }) => time).toSorted())
  return entries.map(({ text, type }) => text ?? type).join(" ")
}

describe("a chat whose hooks report a session for each turn", () => {
  it.each(["stream", "acp"])("starts once, at the top, and stays open, with endings via %s", (via) => {
    expect(outline(...turn("one", via))).toBe("session.started one turn.ended")
    expect(outline(...turn("one", via), ...turn("two", via))).toBe("session.started one turn.ended two turn.ended")
  })

  it("does not start again in a turn that is running", () => {
    expect(outline(...turn("one"), prompt("two", "acp"), started())).toBe("session.started one turn.ended two")
  })

  it("stays open in a new session that has no prompt yet", () => {
    expect(outline(started("acp"), started(), closed())).toBe("session.started")
  })

  it("ends when the editor closes it", () => {
    expect(outline(...turn("one", "acp"), closed("acp"))).toBe("session.started one turn.ended session.ended")
  })

  it("keeps the start and the end of a terminal that goes on with it", () => {
    expect(outline(...turn("one"), started(), prompt("two", "hook"), ended("hook"), closed())).toBe(
      "session.started one turn.ended session.started two turn.ended session.ended"
    )
  })
})
