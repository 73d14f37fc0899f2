import { type Context, createContext, type VNode } from "preact"
import { useContext } from "preact/hooks"
import { spansIn } from "../record/find.ts"

/** What the reader is looking for. Whatever holds it marks it, and unfolds far enough to show it. */
export const Sought: Context<RegExp | undefined> = createContext<RegExp | undefined>(undefined)

export const useSought = (): RegExp | undefined => useContext(Sought)

/** Text, with a mark on what is sought. */
export const Marked = ({ text }: { text: string }): VNode => {
  const spans = spansIn(text, useSought())
  return (
    <>
      {spans.flatMap(([start, end], index) => [
        text.slice(spans[index - 1]?.[1] ?? 0, start),
        <mark key={start}>{text.slice(start, end)}</mark>
      ])}
      {text.slice(spans.at(-1)?.[1] ?? 0)}
    </>
  )
}
