/** Takes the text of a JSON array in pieces, and holds no more of it than one element. */
export interface ElementSplitter {
  /** The texts of the elements that this piece completes. They are still to be parsed. */
  readonly push: (piece: string) => ReadonlyArray<string>
  /** Whether the array has ended, with nothing before or after it. */
  readonly isWhole: () => boolean
}

export const elementSplitter = (): ElementSplitter => {
  let state: "before" | "inside" | "after" | "broken" = "before"
  let [depth, held, isFirst, isInText, isEscaped] = [0, "", true, false, false]
  const push = (piece: string): ReadonlyArray<string> => {
    const elements: Array<string> = []
    let start = 0
    for (let index = 0; index < piece.length && state !== "broken"; index++) {
      const character = piece.charAt(index)
      if (state !== "inside") {
        if (character.trim() !== "") state = state === "before" && character === "[" ? "inside" : "broken"
        start = index + 1
      } else if (isEscaped) isEscaped = false
      else if (character === '"') isInText = !isInText
      else if (isInText) isEscaped = character === "\\"
      else if (character === "[" || character === "{") depth++
      else if (depth > 0) depth -= character === "]" || character === "}" ? 1 : 0
      else if (character === "," || character === "]") {
        const element = held + piece.slice(start, index)
        if (character === "," || !isFirst || element.trim() !== "") elements.push(element)
        if (character === "]") state = "after"
        held = ""
        start = index + 1
        isFirst = false
      }
    }
    if (state === "inside") held += piece.slice(start)
    return elements
  }
  return { push, isWhole: () => state === "after" }
}
