// `{files}` becomes `"$@"`, and the names are passed as arguments. So no shell ever reads a name as code.

const tokens = /\\.|"\{files\}"|'\{files\}'|\$\{files\}|\{files\}|(?<!\S)#.*|\$\(|["'()]/g

const rereads = /<<-? *[\w"'\\].*\n|(^|[\s;&|(])eval [^;&|\n]*$/

/**
 * A rule's `run` as text for `sh -c`. Undefined if `{files}` is inside a longer quoted text, which is mostly code for
 * another shell or interpreter, or if it follows `eval` or the start of a here-document.
 */
export const scriptOf = (run: string): string | undefined => {
  const open: Array<string> = []
  const pattern = new RegExp(tokens)
  let [script, done] = ["", 0]
  for (let found = pattern.exec(run); found; found = pattern.exec(run)) {
    const [[token], { index }, within] = [found, found, open.at(-1)]
    const isQuoted = within === "'" || within === '"'
    if (/^["']?\{files\}/.test(token)) {
      if (isQuoted || rereads.test(run.slice(0, index))) return undefined
      script += `${run.slice(done, index)}"$@"`
      done = pattern.lastIndex
    } else if (token === within || (token === ")" && within === "(")) open.pop()
    // Neither starts anything here, so what follows it still counts.
    else if ((token[0] === "#" && isQuoted) || (token[0] === "\\" && within === "'")) pattern.lastIndex = index + 1
    else if (token === "$(" ? within !== "'" : !isQuoted && /^["'(]$/.test(token)) open.push(token.slice(-1))
  }
  return script + run.slice(done)
}
