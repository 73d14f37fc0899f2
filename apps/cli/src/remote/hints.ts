import { type Query, queries } from "@hookline/record"

const readers = new Set(Object.values<Query>(queries).map(({ name, command = name }) => command))

/** These act on the machine that they run on, which is the agent's and not the reader's. */
const forSenders = new Set(["init", "doctor", "backfill"])

/** Makes hints that were written for the relay's own machine true where it is read from. */
export const hintsFor =
  (address: string) =>
  (text: string): string =>
    text
      .replace(/`hookline ([a-z]+)([^`]*)`( on )?/g, (whole, command: string, rest: string, place = "") => {
        if (readers.has(command)) return `\`hookline ${command}${rest} --relay ${address}\`${place}`
        return forSenders.has(command) && !place ? `${whole} on the agent's machine` : whole
      })
      .replaceAll(" in config.yaml", " in the relay's config.yaml")
