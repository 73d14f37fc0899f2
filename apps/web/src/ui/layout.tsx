import type { ComponentChildren, VNode } from "preact"
import { useEffect, useState } from "preact/hooks"
import { hrefWith } from "../route.ts"
import { MoreButton } from "./controls.tsx"
import { Icon } from "./icon.tsx"

interface PageProps {
  readonly title: string
  readonly about?: ComponentChildren
  readonly parent?: { readonly label: string; readonly href: string }
  readonly tools?: ComponentChildren
  readonly children: ComponentChildren
}

export const Page = ({ title, about, parent, tools, children }: PageProps): VNode => {
  useEffect(() => {
    document.title = `${title} · hookline`
  }, [title])
  return (
    <div class="page">
      <header class="page-head">
        <div>
          {parent && (
            <a class="crumb" href={parent.href}>
              <Icon name="next" />
              {parent.label}
            </a>
          )}
          <h1>{title}</h1>
          {about && <div class="facts">{about}</div>}
        </div>
        {tools && <div class="tools">{tools}</div>}
      </header>
      {children}
    </div>
  )
}

export const Card = (props: { title?: string; aside?: ComponentChildren; children: ComponentChildren }): VNode => (
  <section class="card">
    {props.title && (
      <header class="card-head">
        <h2>{props.title}</h2>
        {props.aside}
      </header>
    )}
    {props.children}
  </section>
)

export const Figure = (props: { label: string; value: string; note?: ComponentChildren }): VNode => (
  <div class="figure">
    <dt>{props.label}</dt>
    <dd class="figure-value">{props.value}</dd>
    {props.note && <dd class="muted">{props.note}</dd>}
  </div>
)

interface TabsProps {
  readonly label: string
  /** The parameter of the address that they set. */
  readonly name: string
  readonly value: string | undefined
  /** Labels by value. The empty value is the default. */
  readonly options: Readonly<Record<string, string>>
}

export const Tabs = ({ label, name, value = "", options }: TabsProps): VNode => (
  <nav class="tabs" aria-label={label}>
    {Object.entries(options).map(([option, text]) => (
      <a key={option} href={hrefWith({ [name]: option })} aria-current={option === value}>
        {text}
      </a>
    ))}
  </nav>
)

export interface Column<A> {
  readonly title: string
  readonly cell: (row: A) => ComponentChildren
  readonly number?: boolean
  /** Left out where the table is narrow. */
  readonly optional?: boolean
  /** Left out only where the table is as narrow as a phone. */
  readonly minor?: boolean
}

/** The first column takes the room that is left, and a link in it covers its row. */
export const Table = <A,>({ rows, columns }: { rows: ReadonlyArray<A>; columns: ReadonlyArray<Column<A>> }): VNode => {
  const classOf = (column: Column<A>) =>
    (["number", "optional", "minor"] as const).filter((name) => column[name]).join(" ")
  return (
    <table class="table">
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.title} scope="col" class={classOf(column)}>
              {column.title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {columns.map((column) => (
              <td key={column.title} class={classOf(column)}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

interface TopTableProps<A> {
  readonly title: string
  readonly aside?: string | undefined
  readonly rows: ReadonlyArray<A>
  readonly columns: ReadonlyArray<Column<A>>
}

const topRows = 7

/** A card with the first rows of a table, and the others on request. Without rows it is not there. */
export const TopTable = <A,>({ title, aside, rows, columns }: TopTableProps<A>): VNode | null => {
  const [isWhole, setWhole] = useState(false)
  if (rows.length === 0) return null
  return (
    <Card title={title} aside={aside && <span class="muted">{aside}</span>}>
      <Table rows={isWhole ? rows : rows.slice(0, topRows)} columns={columns} />
      {!isWhole && rows.length > topRows && (
        <MoreButton onClick={() => setWhole(true)}>Show all {rows.length}</MoreButton>
      )}
    </Card>
  )
}
