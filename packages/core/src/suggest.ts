/** Letter case, hyphens and underscores make no difference. */
export const plain = (name: unknown): string =>
  String(name)
    .toLowerCase()
    .replace(/[-_\s]/g, "")

/** Edit distance, in which swapping two neighbours is one edit. */
export const editDistance = (a: string, b: string): number => {
  const rows = Array.from({ length: a.length + 1 }, (_, i) => [i])
  const at = (i: number, j: number) => (i === 0 ? j : (rows[i]?.[j] ?? Infinity))
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const swap = j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : Infinity
      rows[i]?.push(
        Math.min(swap, at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]))
      )
    }
  }
  return at(a.length, b.length)
}

/** Names the choice that was probably meant, or else all of them. */
export const suggest = (given: string, choices: ReadonlyArray<string>): string => {
  const typed = plain(given).slice(0, 100)
  const [best] = choices
    .map((choice) => ({
      choice,
      edits: typed.length > 2 && plain(choice).startsWith(typed) ? 1 : editDistance(typed, plain(choice))
    }))
    .sort((a, b) => a.edits - b.edits)
  return best && best.edits <= Math.max(1, Math.floor(typed.length / 3))
    ? `Did you mean "${best.choice}"?`
    : `Use one of: ${choices.join(", ")}.`
}
