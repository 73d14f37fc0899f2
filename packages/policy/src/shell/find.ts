import type { Word } from "./command.ts"

const actions = /^-(exec|execdir|ok|okdir)$/
const narrowing = /^-(i?name|i?path|i?regex|i?wholename|[acm](time|min)|newer.*|size|empty|user|perm|xtype)$/

/** What `find` runs for each result, with `{}` still in place. */
export const findActions = (args: ReadonlyArray<Word>): ReadonlyArray<ReadonlyArray<Word>> => {
  const commands: Array<Array<Word>> = []
  let current: Array<Word> | undefined
  for (const word of args) {
    if (current && (word.value === ";" || (word.value === "+" && current.at(-1)?.value === "{}"))) current = undefined
    else if (current) current.push(word)
    else if (actions.test(word.value)) {
      current = []
      commands.push(current)
    }
  }
  return commands
}

/** Paths that stand for the results of a `find`: its start folders, or something below them if it is selective. */
export const findResults = (args: ReadonlyArray<Word>): ReadonlyArray<Word> => {
  const rest = args.filter((word) => !/^-[HLPEx]$/.test(word.value))
  const end = rest.findIndex((word) => /^[-(!]/.test(word.value))
  const starts = end < 0 ? rest : rest.slice(0, end)
  const tests = end < 0 ? [] : rest.slice(end).map((word) => word.value)
  const skips = tests.includes("-prune") && tests.includes("-o")
  const names = tests.filter(
    (_, index) => !skips && /^-i?name$/.test(tests[index - 1] ?? "") && !/^(!|-not)$/.test(tests[index - 2] ?? "")
  )
  const below = names.length > 0 ? names.slice(0, 16) : tests.some((test) => narrowing.test(test)) ? ["<found>"] : []
  return (starts.length > 0 ? starts : [{ value: "." }]).flatMap(({ value }) =>
    (below.length > 0 ? below.map((name) => `${value}/${name}`) : [value]).map((path) => ({ value: path, found: true }))
  )
}
