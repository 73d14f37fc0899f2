import { style } from "./style.ts"
import { oneLine, screenWidth, truncate, widthOf } from "./text.ts"

export interface Column<Row> {
  readonly title: string
  /** Made safe for the terminal here. A column that is empty in every row is left out. */
  readonly cell: (row: Row) => string
  readonly right?: boolean
  /** Dropped first when the screen is narrow. */
  readonly optional?: boolean
  /** Optional columns go before this one is cut below so many characters. */
  readonly comfortable?: number
  readonly paint?: (cell: string) => string
}

const gap = "  "
const usualComfort = 28

const sum = (widths: ReadonlyArray<number>): number =>
  widths.reduce((total, width) => total + width + gap.length, -gap.length)

/** Lines that fit the screen: optional columns are dropped from the right, then the widest are cut. */
export const table = <Row>(rows: ReadonlyArray<Row>, columns: ReadonlyArray<Column<Row>>): string => {
  const screen = screenWidth()
  const shown = columns
    .map((column) => ({
      ...column,
      cells: [column.title.toUpperCase(), ...rows.map((row) => oneLine(column.cell(row)))]
    }))
    .filter(({ cells }) => cells.slice(1).some(Boolean))
    .map((column) => ({ ...column, width: column.cells.reduce((most, cell) => Math.max(most, widthOf(cell)), 0) }))
  const needed = (cap: number) => sum(shown.map(({ width }) => Math.min(width, cap)))
  const wanted = () => sum(shown.map(({ width, comfortable = usualComfort }) => Math.min(width, comfortable)))
  while (wanted() > screen && shown.some(({ optional }) => optional)) {
    shown.splice(
      shown.findLastIndex(({ optional }) => optional),
      1
    )
  }
  let cap = screen
  while (cap > 1 && needed(cap) > screen) cap--
  const line = (index: number) =>
    shown
      .map(({ cells, width, right, paint = String }) => {
        const cell = truncate(cells[index] ?? "", Math.min(width, cap))
        const padding = " ".repeat(Math.max(0, Math.min(width, cap) - widthOf(cell)))
        const painted = index === 0 ? style.dim(cell) : paint(cell)
        return right ? padding + painted : painted + padding
      })
      .join(gap)
      .trimEnd()
  return Array.from({ length: rows.length + 1 }, (_, index) => line(index)).join("\n")
}

/** A table under a heading, or nothing if it has no rows. */
export const section = <Row>(
  title: string,
  rows: ReadonlyArray<Row>,
  columns: ReadonlyArray<Column<Row>>
): ReadonlyArray<string> => (rows.length > 0 ? [`${style.bold(title)}\n${table(rows, columns)}`] : [])
