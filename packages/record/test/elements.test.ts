import { expect, it } from "vitest"
import { seeded } from "../../../test/support/seeded.js"
import { elementSplitter } from "../src/remote/elements.ts"

const random = seeded(25)
const several = <A>(most: number, make: () => A): Array<A> => Array.from({ length: random(most) }, make)
const text = () => several(6, () => [...'"\\[]{},: \né𝄞'][random(12)]).join("")

const value = (depth: number): unknown =>
  [
    text,
    () => random(1000) - 500,
    () => null,
    () => several(4, () => value(depth - 1)),
    () => Object.fromEntries(several(4, () => [text(), value(depth - 1)]))
  ][random(depth > 0 ? 5 : 3)]()

const split = (json: string) => {
  const { push, isWhole } = elementSplitter()
  const elements: Array<string> = []
  for (let start = 0, end = 0; start < json.length; start = end) {
    end = start + 1 + random(12)
    elements.push(...push(json.slice(start, end)))
  }
  return { values: elements.map((element) => JSON.parse(element)), isWhole: isWhole() }
}

it("gives an array's elements however it is cut into pieces, and takes no start of one for the whole", () => {
  for (let round = 0; round < 500; round++) {
    const values = several(6, () => value(3))
    const json = JSON.stringify(values, null, random(3))
    expect(split(` ${json}\n`)).toEqual({ values, isWhole: true })
    const start = split(json.slice(0, random(json.length)))
    expect(start).toEqual({ values: values.slice(0, start.values.length), isWhole: false })
  }
})

it.each(["", "<html>[1]</html>", '{"rows":[1]}', "[1][2]", "[1] x"])("does not take %j for an array", (json) => {
  expect(split(json).isWhole).toBe(false)
})
