// Finds what is left of a hunk's lines in a file. Lines are compared without their indentation, which reports alter.
import { groupBy } from "@hookline/core/derive"

/** Lines that follow each other in both. Only those from `first` to `last` are known to be the same lines, not just equal ones. */
export interface Run {
  /** What to add to a place in the hunk to get that in the file. */
  readonly shift: number
  readonly first: number
  readonly last: number
}

/** The number of letters and digits. A line without any, such as `}`, says nothing about where it is from. */
export const weightOf = (line: string): number => line.match(/[\p{L}\p{N}]/gu)?.length ?? 0

/** Where most of a hunk is gone, what is left must have this much text to be no coincidence. */
const leastWeight = 24

/** A line with less, such as `return nil`, may be anyone's if nothing around it agrees. */
const leastAlone = 16

/** The longest chain of some pairs whose second parts rise. */
const rising = (pairs: ReadonlyArray<readonly [number, number]>): ReadonlyArray<readonly [number, number]> => {
  interface Link {
    readonly pair: readonly [number, number]
    readonly before: Link | undefined
  }
  const ends: Array<Link> = []
  for (const pair of pairs) {
    const length = ends.findLastIndex((end) => end.pair[1] < pair[1]) + 1
    ends[length] = { pair, before: ends[length - 1] }
  }
  const chain = []
  for (let link = ends.at(-1); link; link = link.before) chain.push(link.pair)
  return chain.reverse()
}

const placesOf = (lines: ReadonlyArray<string>) => groupBy([...lines.keys()], (place) => lines[place] as string)

/**
 * A hunk that is there whole, and once, is one run. Otherwise each run starts and ends at a line that both have just
 * once, or at an end of the hunk. `isWhole` says that the hunk was all of its file, so the file's ends count too.
 * `common` has the lines that are known to have been written more than once.
 */
export const align = (
  hunk: ReadonlyArray<string>,
  file: ReadonlyArray<string>,
  isWhole: boolean,
  common: ReadonlySet<string>
): ReadonlyArray<Run> => {
  const [inHunk, inFile, last] = [placesOf(hunk), placesOf(file), hunk.length - 1]
  const agree = (shift: number, from: number, to: number) => {
    for (let place = from; place <= to; place++) if (hunk[place] !== file[place + shift]) return false
    return true
  }
  const [shift, another] = (inFile.get(hunk[0] as string) ?? []).filter((start) => agree(start, 0, last))
  const isTelling = hunk.some(weightOf) || (isWhole && hunk.length === file.length)
  if (shift !== undefined) return another === undefined && isTelling ? [{ shift, first: 0, last }] : []

  const telling = [...inHunk].filter(([line, { length }]) => length === 1 && weightOf(line) > 0 && !common.has(line))
  const anchors = rising(
    telling.flatMap(([line, [place]]) => {
      const [found, other] = inFile.get(line) ?? []
      return found === undefined || other !== undefined ? [] : [[place as number, found] as const]
    })
  )
  const runs: Array<Run & { readonly weight: number }> = []
  for (const [place, found] of anchors) {
    const [run, weight] = [runs.at(-1), weightOf(hunk[place] as string)]
    if (run?.shift === found - place && agree(run.shift, run.last, place))
      runs[runs.length - 1] = { ...run, last: place, weight: run.weight + weight }
    else runs.push({ shift: found - place, first: place, last: place, weight })
  }
  const isMostlyThere = anchors.length * 2 >= Math.min(telling.length, isWhole ? file.length : Infinity)
  const isStray = ({ shift, first, last: end, weight }: (typeof runs)[number], nth: number) => {
    const [top, bottom] = isWhole ? [0, file.length - hunk.length] : []
    const [fitsAbove, fitsBelow] = [(runs[nth - 1]?.shift ?? top) === shift, (runs[nth + 1]?.shift ?? bottom) === shift]
    const isInPlace =
      (fitsAbove || agree(shift, 0, first)) && (fitsBelow || agree(shift, end, last)) && (fitsAbove || fitsBelow)
    return first === end && weight < leastAlone && !isInPlace
  }
  const kept = runs.filter((run, nth) => !isStray(run, nth))
  return kept
    .map((run, nth) => ({
      ...run,
      first: nth === 0 && agree(run.shift, 0, run.first) ? 0 : run.first,
      last: nth === kept.length - 1 && agree(run.shift, run.last, last) ? last : run.last
    }))
    .filter(({ weight }) => isMostlyThere || weight >= leastWeight)
}
