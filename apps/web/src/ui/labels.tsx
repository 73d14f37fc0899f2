import type { Cost } from "@hookline/insights"
import type { ComponentChildren, VNode } from "preact"
import { useTick } from "../api/hooks.ts"
import { ago, costParts, count, gapsText, oneLine, percent, plain, timeText } from "../format.ts"

export type Tone = "good" | "bad" | "warn" | "accent" | "neutral"

export const Badge = (props: { tone?: Tone | undefined; children: ComponentChildren }): VNode => (
  <span class={`badge ${props.tone ?? "neutral"}`}>{props.children}</span>
)

const paletteSize = 8
const slots = new Map<string, number>()

/** An agent's colour, as a CSS value. It follows from the id, and moves on where another agent has it. */
export const agentColour = (id: string): string => {
  let slot = slots.get(id)
  if (slot === undefined) {
    slot = [...id].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1009, 0) % paletteSize
    const taken = new Set(slots.values())
    while (taken.size < paletteSize && taken.has(slot)) slot = (slot + 1) % paletteSize
    slots.set(id, slot)
  }
  return `var(--series-${slot})`
}

export const Dot = ({ colour }: { colour: string }): VNode => <span class="dot" style={{ background: colour }} />

export const Agent = ({ id, name = id }: { id: string; name?: string }): VNode => (
  <span class="agent">
    <Dot colour={agentColour(id)} />
    {oneLine(name)}
  </span>
)

export const Agents = ({ ids }: { ids: ReadonlyArray<string> }): VNode => (
  <span class="agents">
    {ids.map((id) => (
      <Agent key={id} id={id} />
    ))}
  </span>
)

export const Ago = ({ time }: { time: string | number }): VNode => {
  useTick(30_000)
  return (
    <time dateTime={new Date(time).toISOString()} title={timeText(time)}>
      {ago(time)}
    </time>
  )
}

/** A count in a table. Its share goes below it, with a small bar that is full at one half. */
export const Rate = ({ part, whole }: { part: number; whole: number }): VNode => (
  <>
    {count(part)}{" "}
    <div class="share muted small">
      <span class="meter">
        <span style={{ width: `${Math.min(100, (200 * part) / (whole || 1))}%` }} />
      </span>
      <span>{whole === 0 ? "–" : percent(part, whole)}</span>
    </div>
  </>
)

/** A cost in a table. What it leaves out goes below it, so that the column stays narrow. */
export const Spent = ({ cost }: { cost: Cost }): VNode => {
  const [amount = "–", ...gaps] = costParts(cost)
  return (
    <div class="spent" title={oneLine(gapsText(cost))}>
      {amount}
      {gaps.map((gap) => (
        <div key={gap} class="muted small">{` + ${gap}`}</div>
      ))}
    </div>
  )
}

/** Text in which backticks mark code, as in hookline's own messages. */
export const Prose = ({ text }: { text: string }): VNode => (
  <>
    {plain(text)
      .split(/`([^`]+)`/)
      .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
  </>
)
