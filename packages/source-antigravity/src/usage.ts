import { type Fields, numberOf, type Observation } from "@hookline/core/adapter"

/** One reply's tokens, where a version gives them. Input is without cached tokens, and output includes thinking. */
export const usageOf = (step: unknown, tokens: Fields): ReadonlyArray<Observation> => {
  const [input, output] = [numberOf(tokens.input_tokens), numberOf(tokens.output_tokens)]
  const usage = { key: `step-${step}`, input, output, cacheRead: numberOf(tokens.cache_read_tokens) }
  return (input ?? output) === undefined ? [] : [{ type: "usage.reported", usage: { scope: "response", ...usage } }]
}
