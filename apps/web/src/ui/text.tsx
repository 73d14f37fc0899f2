// Recorded text, which is only ever given to the browser as text.

import type { FileDiff } from "@hookline/share/diffs"
import type { VNode } from "preact"
import { useMemo, useState } from "preact/hooks"
import { count, nearPath, plain } from "../format.ts"
import { holds, spansIn } from "../record/find.ts"
import { Button } from "./controls.tsx"
import { Icon } from "./icon.tsx"
import { Marked, useSought } from "./marks.tsx"

export const CopyButton = ({ text, label = "Copy" }: { text: string; label?: string }): VNode => {
  const [result, setResult] = useState<string>()
  const copy = async () => {
    // There is no clipboard on a plain HTTP address beyond loopback.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false
    )
    setResult(copied ? "Copied" : "Select it to copy")
    setTimeout(() => setResult(undefined), 2000)
  }
  return (
    <Button look="quiet copy" aria-label={result ?? label} title={label} onClick={copy}>
      {result ?? <Icon name="copy" />}
    </Button>
  )
}

/** A command for the reader's terminal. */
export const Command = ({ text }: { text: string }): VNode => (
  <div class="command">
    <code>{plain(text)}</code>
    <CopyButton text={text} label="Copy the command" />
  </div>
)

const firstLook = { lines: 24, characters: 4000, diffLines: 60 }
/** Each press shows this many times more, so that megabytes are never laid out unasked. */
const growth = 20

/** Output or code, of which a long one shows its start, and goes on past what is sought. */
export const Output = (props: { text: string; tone?: "" | "error" | "input"; whole?: boolean }): VNode => {
  const { text, tone = "" } = props
  const [scale, setScale] = useState(1)
  const sought = useSought()
  const whole = useMemo(() => plain(text).trimEnd(), [text])
  const found = useMemo(() => spansIn(whole, sought).at(-1)?.[1] ?? 0, [whole, sought])
  const after = whole
    .slice(found, found + firstLook.characters * scale)
    .split("\n", firstLook.lines * scale)
    .join("\n")
  const shown = props.whole ? whole : whole.slice(0, found) + after
  return (
    <div class={`output ${tone}`}>
      <pre>
        <Marked text={shown} />
      </pre>
      <CopyButton text={text} />
      {shown.length < whole.length && (
        <button type="button" class="unfold" onClick={() => setScale(scale * growth)}>
          Show more ({count(whole.length - shown.length)} characters left)
        </button>
      )}
    </div>
  )
}

const lineTags = { "+": "ins", "-": "del", " ": "span", "@": "span" } as const

const unknowns = {
  removed: "What was there before is not recorded.",
  places: "This was asked for wherever it occurs. How often that was is not recorded."
}

/** A diff's lines, of which a long one shows its start, and goes on past what is sought. */
export const DiffLines = ({ lines }: Pick<FileDiff, "lines">): VNode => {
  const [scale, setScale] = useState(1)
  const sought = useSought()
  const found = useMemo(() => lines.findLastIndex(({ text }) => holds(text, sought)) + 1, [lines, sought])
  const limit = found + firstLook.diffLines * scale
  return (
    <>
      {lines.slice(0, limit).map(({ sign, text }, index) => {
        const Line = lineTags[sign]
        const isCut = text.length > firstLook.characters && !holds(text, sought)
        return (
          <Line key={index} class={sign === "@" ? "line gap" : "line"}>
            <Marked text={plain(isCut ? `${text.slice(0, firstLook.characters)}…` : text)} />
          </Line>
        )
      })}
      {lines.length > limit && (
        <button type="button" class="unfold" onClick={() => setScale(scale * growth)}>
          Show more ({count(lines.length - limit)} lines left)
        </button>
      )}
    </>
  )
}

export const Diff = ({ diff: { path, lines, unknown }, cwd }: { diff: FileDiff; cwd?: string | undefined }): VNode => {
  const total = (sign: string) => count(lines.filter((line) => line.sign === sign).length)
  return (
    <div class="diff">
      <div class="diff-head">
        <span>
          <Marked text={plain(nearPath(path ?? "", cwd))} />
        </span>
        <span class="text-good">+{total("+")}</span>
        {unknown !== "removed" && <span class="text-bad">−{total("-")}</span>}
      </div>
      <DiffLines lines={lines} />
      {unknown && <p class="diff-note">{unknowns[unknown]}</p>}
    </div>
  )
}
