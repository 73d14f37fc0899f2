import { expect, it } from "vitest"
import { wordsOf } from "../src/search/words.ts"

it("finds the words around a very long run of combining marks", () => {
  const words = wordsOf(`café ${"\u0301\u0316".repeat(500_000)} end`)
  expect([words[0], words.at(-1)]).toEqual(["cafe", "end"])
})
