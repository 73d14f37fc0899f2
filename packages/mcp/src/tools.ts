// Makes a tool of each query: its name, its description and its parameters all come from the table.
import { describeFields, filters, type LocalQuery, localQueries, queries } from "@hookline/record"

/** A query as an agent sees it. */
export interface Tool {
  readonly name: string
  readonly query: LocalQuery
  /** The query's own name for the thing that it is about, and the tool's, which is that of the command's argument. */
  readonly subject: { readonly own: string; readonly name: string } | undefined
  /** It is about one session or one file, in whichever project that is. */
  readonly isAboutOne: boolean
  readonly inputSchema: {
    readonly type: "object"
    readonly properties: Readonly<
      Record<string, { readonly type: "string" | "integer" | "boolean"; readonly description: string }>
    >
    readonly required: Array<string>
  }
}

/** Every description costs the agent tokens in every request. The filters that are left out are still taken. */
const offered = {
  always: ["source", "since", "until"],
  onMany: ["session", "branch", "path", "kind", "outcome", "rule"]
}

const shorter: Readonly<Record<string, string>> = {
  since: "From a time, such as 2h, 7d or 2026-05-01",
  until: "Up to a time",
  path: "Only calls on this file or folder"
}

const scopeFor = (isRelay: boolean) =>
  ({
    project: {
      type: "string",
      description: `A folder, or "all". The default is ${isRelay ? "all" : "the current project"}`
    }
  }) as const

const paging = {
  limit: { type: "integer", description: "At most this many rows" },
  offset: { type: "integer", description: "Rows to skip" },
  full: { type: "boolean", description: "Cut texts far less" }
} as const

const toolOf = (query: LocalQuery, isRelay: boolean): Tool => {
  const own = describeFields(query.input).filter(({ name }) => !(name in (query.forAgents ?? {})))
  const found = own.find(({ isSubject }) => isSubject)
  const subject = found && { own: found.name, name: found.title.replace("...", "") }
  const isAboutOne = subject?.name === "session" || subject?.name === "file"
  const names = [...offered.always, ...(isAboutOne ? [] : offered.onMany)].filter((name) => name !== subject?.name)
  const shared = describeFields(filters).filter(({ name }) => names.includes(name))
  const texts = [
    ...own.map(({ name, description }) => [name === subject?.own ? subject.name : name, description]),
    ...shared.map(({ name, description }) => [name, shorter[name] ?? description])
  ].map(([name, description]) => [name, { type: "string", description }])
  const properties = { ...Object.fromEntries(texts), ...(!isAboutOne && scopeFor(isRelay)), ...paging }
  const inputSchema = { type: "object", properties, required: subject ? [subject.name] : [] } as const
  return {
    name: query.command ?? query.name,
    query,
    subject,
    isAboutOne,
    inputSchema: { ...inputSchema, required: [...inputSchema.required] }
  }
}

/** No query changes the record or a file, so each is a tool. A relay has none that reads this machine's files. */
export const allTools = (isRelay = false): ReadonlyArray<Tool> =>
  Object.values<LocalQuery>({ ...queries, ...(!isRelay && localQueries) }).map((query) => toolOf(query, isRelay))
