import { expect, it } from "vitest"
import { makeRandom } from "../../../test/fuzz/random.ts"
import { snippetsFor } from "../src/search/snippet.ts"
import { holdsAll, termsOf } from "../src/search/terms.ts"
import { spaced, wordsOf } from "../src/search/words.ts"

/** A term's words, and `*` if the last may go on. */
const read = (query) => termsOf(query).map(({ words, isWhole }) => words.join(" ") + (isWhole ? "" : "*"))

it.each([
  ["rate limit rate", ["rate*", "limit*"]],
  ['"rate limit" redis', ["rate limit*", "redis*"]],
  ["“rate limit” „too many“ «Café crème»", ["rate limit*", "too many*", "cafe creme*"]],
  ['"pi" "sd', ["pi", "sd*"]],
  ['fix "rate limit', ["fix*", "rate limit*"]],
  ['27" monitor stand', ["27*", "monitor*", "stand*"]],
  ['get("user") now', ["get user*", "now*"]],
  ["it's 'a b'", ["it s*", "a*", "b*"]],
  ['"" " - " "', []]
])("reads %s", (query, terms) => expect(read(query)).toEqual(terms))

it("gives back the words and phrases from which a query was made", () => {
  const random = makeRandom("terms", 10)
  for (let run = 0; run < 300; run++) {
    let nth = 0
    const phrases = random.some(5, () => random.some(3, () => `${random.pick(["a", "OR", "né", "7"])}${nth++}`))
    const typed = phrases.map((words) => {
      const [open, close] = random.pick(['""', "“”", "„“", "«»"])
      return words.length > 1 ? `${open}${words.join(random.pick([" ", ",  ", "\n"]))}${close}` : words[0]
    })
    const plain = phrases.map((words) => `${words.join(" ").toLowerCase().replaceAll("é", "e")}*`)
    expect(read(typed.join(random.pick([" ", "\t", " * "])))).toEqual(plain)
  }
})

it("loses no word of any text, which then holds its own terms and has a snippet", () => {
  const random = makeRandom("any query", 10)
  const pieces = [...'"""“”«   ab7(*:-\\\0$', "É", "京都", "ς", "NEAR", "\ud800", "𝒜"]
  for (let run = 0; run < 500; run++) {
    const query = random.some(20, () => random.pick(pieces)).join("")
    const terms = termsOf(query)
    expect(new Set(terms.flatMap(({ words }) => words)), query).toEqual(new Set(wordsOf(query)))
    expect(holdsAll(spaced(query), terms), query).toBe(true)
    expect(snippetsFor(terms)(query).isWellFormed(), query).toBe(true)
  }
})

it("takes a snippet from where the words are together", () => {
  const text = `The rate is fine. ${"Filler. ".repeat(50)}We hit the Ráte limit.`
  expect(snippetsFor(termsOf("limit rate"))(text)).toMatch(/^….*We hit the Ráte limit\.$/)
})
