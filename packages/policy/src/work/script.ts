// `{files}` becomes `"$@"`, and the names are passed as arguments. So no shell ever reads a name as code.

const tokens = /\\.|"\{files\}"|'\{files\}'|\$\{files\}|\{files\}|(?<!\S)#.*|\$\(|["'()]/g

/** What may stand before `{files}` where a shell would read the names as code, or where `"$@"` is something else. */
const unsafeStarts = [
  /<<-? *[\w"'\\].*\n/,
  /(^|[\s;&|(])eval [^;&|\n]*$/,
  /\b(ba|da|k|z)?sh +(-\w+ +)*-\w*c +$/,
  /(\(\)|\bfunction +[\w-]+)\s*\{([^{}]|\{[^{}]*\})*$/,
  /(^|[;&|(\n]) *(shift\b|set +(-- |[^-+\s]))/
]

const isUnsafeAfter = (start: string): boolean => {
  const joined = start.replaceAll("\\\n", " ")
  return unsafeStarts.some((pattern) => pattern.test(joined))
}

/**
 * A rule's `run` as text for `sh -c`. Undefined if `{files}` is inside a longer quoted text, which is mostly code for
 * another shell or interpreter, or in one of the other places above.
 */
export const scriptOf = (run: string): string | undefined => {
  const open: Array<string> = []
  const pattern = new RegExp(tokens)
  let [script, done] = ["", 0]
  for (let found = pattern.exec(run); found; found = pattern.exec(run)) {
    const [[token], { index }, within] = [found, found, open.at(-1)]
    const isQuoted = within === "'" || within === '"'
    if (/^["']?\{files\}/.test(token)) {
      if (isQuoted || isUnsafeAfter(run.slice(0, index))) return undefined
      script += `${run.slice(done, index)}"$@"`
      done = pattern.lastIndex
    } else if (token === within || (token === ")" && within === "(")) open.pop()
    // Neither starts anything here, so what follows it still counts.
    else if ((token[0] === "#" && isQuoted) || (token[0] === "\\" && within === "'")) pattern.lastIndex = index + 1
    else if (token === "$(" ? within !== "'" : !isQuoted && /^["'(]$/.test(token)) open.push(token.slice(-1))
  }
  return script + run.slice(done)
}
