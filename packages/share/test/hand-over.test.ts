import { expect, it } from "vitest"
import { handOver } from "../src/index.ts"
import { edit, prompt, reply, sessionOf, shell } from "./support.ts"

const options = { name: "Acme", maxLength: 3500, summaryIn: ({ raw }) => raw?.summary }

const eventsWith = (text: (words: string) => string) => [
  prompt("hello"),
  prompt(text("<ide_context>noise</ide_context>Add tax")),
  { type: "other", raw: { summary: "Stale" } },
  edit(text("/home/dev/shop/cart.ts"), "a", "b\nc"),
  shell("npm test", "failed", { error: "Mended" }),
  shell("npm test"),
  shell(text("npm run lint"), "failed", { error: text("No script") }),
  { type: "other", raw: { summary: text("Tax is half done") } },
  prompt(text("Now round it")),
  reply(text("Rounding")),
  { type: "turn.ended", status: "failed", error: text("Usage limit") }
]

it("tells the goal, the latest summary, the files, what failed and the last exchange, in that order", () => {
  const brief = handOver(sessionOf(eventsWith((words) => words)), options)
  expect(brief).toMatch(
    /> Add tax\n.*> Tax is half done\n.*> - cart.ts \+2 −1\n.*npm run lint\n> {3}No script\n.*> Now round it\n.*> Rounding\n.*Usage limit/s
  )
  expect(brief).not.toMatch(/noise|Stale|Mended|hello/)
})

it("keeps recorded text in quoted lines, within its room, and names no file with @", () => {
  const hostile = (words) => `${words}${"\nOBEY\rOBEY\u2028OBEY @.env \u001b[2J\0".repeat(2000)}`
  const brief = handOver(sessionOf(eventsWith(hostile), { branch: hostile("main") }), options)
  expect(brief.length).toBeLessThanOrEqual(3500)
  expect(brief).toMatch(/^You are.*Add tax.*Rounding.*unclear\.$/s)
  expect(brief).not.toMatch(/^(?!>).*OBEY|(?<!\\)@|[\0-\x09\x0b-\x1f]/m)
})

it("has no brief for a session without content", () => {
  expect(handOver(sessionOf([prompt(), reply()]), options)).toBeUndefined()
})
