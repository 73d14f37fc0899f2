import type { VNode } from "preact"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import uPlot from "uplot"
import { brief, count, dateText, dayText, hourText, startsDay, timeText } from "../format.ts"
import type { Bucket } from "../record/buckets.ts"
import { theme } from "../theme.ts"
import { Dot } from "./labels.tsx"

export interface Series {
  readonly label: string
  /** A CSS value. */
  readonly colour: string
  /** `null` where there is no value, which is not 0. */
  readonly values: ReadonlyArray<number | null>
  /** Among lines, it is drawn as dots, and read out only where it has a value. */
  readonly marks?: boolean
}

interface ChartProps {
  readonly label: string
  readonly shape: "bars" | "lines"
  /** With `steps`, each value is one thing that happened at its start, and they stand evenly apart. */
  readonly bucket: Bucket | "steps"
  /** A day is given by its `dayStart`. */
  readonly starts: ReadonlyArray<number>
  readonly series: ReadonlyArray<Series>
  /** Without it, the values are counts, and only whole numbers are on the axis. */
  readonly format?: (value: number) => string
  readonly tick?: (value: number) => string
  /** A remark on each bucket. */
  readonly notes?: ReadonlyArray<string | undefined>
}

const height = 168
const wholeSteps = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].flatMap((power) => [power, 2 * power, 5 * power])

/** Each series on top of those before it, the tallest first so that the others are painted over it. */
const stacked = (series: ReadonlyArray<Series>): ReadonlyArray<Series> =>
  series
    .map((one, index) => ({
      ...one,
      values: one.values.map(
        (_, at) => series.slice(0, index + 1).reduce((sum, { values }) => sum + (values[at] ?? 0), 0) || null
      )
    }))
    .reverse()

const plotIn = (element: HTMLElement, props: ChartProps, onCursor: (index: number | undefined) => void): uPlot => {
  const { shape, bucket, starts, series, format, tick = format ?? brief } = props
  // A canvas knows no CSS variables.
  const resolve = (colour: string) => {
    element.style.color = colour
    return getComputedStyle(element).color
  }
  const drawn =
    shape === "bars"
      ? stacked(series)
      : [...series.filter(({ marks }) => !marks).reverse(), ...series.filter(({ marks }) => marks)]
  const [text, rule] = [resolve("var(--muted)"), resolve("var(--rule)")]
  const axis = { stroke: text, font: `11px ${getComputedStyle(element).fontFamily}`, ticks: { show: false } }
  const spansDays = bucket === "steps" && dayText(starts[0] ?? 0) !== dayText(starts.at(-1) ?? 0)
  const timeLabel = (start: number) => {
    if (bucket === "steps") return spansDays ? `${dayText(start)} ${hourText(start)}` : hourText(start)
    return bucket === "day" ? dayText(start, "UTC") : (startsDay(start) ? dayText : hourText)(start)
  }
  const bars = uPlot.paths.bars?.({ size: [0.72, 28] })
  const options: uPlot.Options = {
    width: element.clientWidth,
    height,
    padding: [8, 20, 0, 0],
    legend: { show: false },
    cursor: {
      move: (plot, left, top) => [left < 0 ? left : plot.valToPos(plot.posToIdx(left), "x"), top],
      y: false,
      drag: { x: false, y: false },
      points: { show: false }
    },
    scales: {
      x: { time: false, range: [-0.6, starts.length - 0.4] },
      y: { range: (_, __, max) => [0, (max || 1) * 1.08] }
    },
    axes: [
      {
        ...axis,
        size: 26,
        space: spansDays ? 104 : 64,
        grid: { show: false },
        incrs: bucket === "steps" ? wholeSteps : [1, 2, 3, 4, 7, 14, 21, 28, 56, 91, 182],
        values: (_, ticks) => ticks.map((at) => (starts[at] === undefined ? "" : timeLabel(starts[at])))
      },
      {
        ...axis,
        size: 46,
        space: 32,
        grid: { stroke: rule, width: 1 },
        ...(!format && { incrs: wholeSteps }),
        values: (_, ticks) => ticks.map(tick)
      }
    ],
    series: [
      {},
      ...drawn.map(({ colour, values, marks }): uPlot.Series => {
        const paint = resolve(colour)
        if (shape === "bars" && bars) return { paths: bars, fill: paint, width: 0, points: { show: false } }
        if (marks) return { stroke: paint, paths: () => null, points: { show: true, size: 7, fill: paint } }
        // A value between two gaps has no line to show it.
        const alone = values.flatMap((value, at) =>
          value !== null && (values[at - 1] ?? values[at + 1] ?? null) === null ? at : []
        )
        return { stroke: paint, width: 1.5, points: { show: false, filter: () => alone, size: 4, fill: paint } }
      })
    ],
    hooks: { setCursor: [({ cursor }) => onCursor(cursor.idx ?? undefined)] }
  }
  return new uPlot(options, [starts.map((_, at) => at), ...drawn.map(({ values }) => [...values])], element)
}

/** Values over time. The pointer, or the arrow keys, read out one at a time. */
export const Chart = (props: ChartProps): VNode => {
  const { label, bucket, starts, series, format = count, notes } = props
  const element = useRef<HTMLDivElement>(null)
  const plot = useRef<uPlot | undefined>(undefined)
  const [at, setAt] = useState<number>()
  const look = JSON.stringify([theme.value, starts, series])
  useLayoutEffect(() => {
    const host = element.current as HTMLElement
    const own = plotIn(host, props, setAt)
    plot.current = own
    const observer = new ResizeObserver(() => own.setSize({ width: host.clientWidth, height }))
    observer.observe(host)
    return () => {
      observer.disconnect()
      own.destroy()
    }
  }, [look])
  const point = (index: number | undefined) =>
    plot.current?.setCursor({ left: index === undefined ? -10 : plot.current.valToPos(index, "x"), top: 10 })
  const start = at === undefined ? undefined : starts[at]
  const when = start === undefined ? undefined : bucket === "day" ? dateText(start, "UTC") : timeText(start)
  const readings = series.flatMap((one) => {
    const value = one.values[at ?? -1] ?? null
    return one.marks && value === null ? [] : { ...one, text: value === null ? "–" : format(value) }
  })
  return (
    <div class="chart">
      <div ref={element} class="plot" />
      <input
        class="scrubber"
        type="range"
        max={starts.length - 1}
        value={at ?? starts.length - 1}
        aria-label={label}
        aria-valuetext={[when, ...readings.map((one) => `${one.label} ${one.text}`)].join(", ")}
        onInput={(event) => point(event.currentTarget.valueAsNumber)}
        onFocus={() => point(starts.length - 1)}
        onBlur={() => point(undefined)}
      />
      {at !== undefined && when && (
        <div class={`tooltip ${at < starts.length / 2 ? "right" : "left"}`}>
          <strong>{when}</strong>
          {readings.map((one) => (
            <div key={one.label}>
              <Dot colour={one.colour} />
              {one.label}
              <span>{one.text}</span>
            </div>
          ))}
          {notes?.[at] && <p class="muted">{notes[at]}</p>}
        </div>
      )}
      <div class="legend">
        {series.map((one) => (
          <span key={one.label} class="agent">
            <Dot colour={one.colour} />
            {one.label}
          </span>
        ))}
      </div>
    </div>
  )
}
