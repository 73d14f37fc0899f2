import type { Tool } from "@hookline/core"

/** How much of an input or an error a path keeps. The record has the whole. */
export const keptCharacters = 200

/** The start of a call's command, its files, or else its input. */
export const inputOf = ({ command, paths, input }: Tool): string =>
  (command ?? paths?.join(" ") ?? JSON.stringify(input) ?? "").slice(0, keptCharacters)
