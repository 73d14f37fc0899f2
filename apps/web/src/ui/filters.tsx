import type { Outcome, ToolKind } from "@hookline/core"
import type { VNode } from "preact"
import { useEffect, useRef, useState } from "preact/hooks"
import type { Params } from "../api/client.ts"
import { refresh, useQuery } from "../api/hooks.ts"
import { oneLine } from "../format.ts"
import { type FilterName, filterLabels, filtersOf, go, hrefWith, unnamed } from "../route.ts"
import { Button, IconButton, submitting } from "./controls.tsx"
import { Icon } from "./icon.tsx"
import { Problem } from "./states.tsx"

const spans = {
  "": "All time",
  today: "Today",
  "24h": "Last 24 hours",
  "7d": "Last 7 days",
  "30d": "Last 30 days",
  "90d": "Last 90 days"
}

const choices: Partial<Record<FilterName, ReadonlyArray<ToolKind | Outcome>>> = {
  kind: ["shell", "read", "edit", "delete", "search", "fetch", "mcp", "subagent", "other"],
  outcome: ["ok", "failed", "denied", "cancelled", "unknown"]
}

const hints: Partial<Record<FilterName, string>> = {
  since: "12h, 4w or 2026-01-31",
  until: "yesterday or 2026-01-31",
  project: "~/project or a full path"
}

/** What the sessions that name no user, machine or repository are called. */
export const unnamedLabels: Params = { user: "Unknown user", machine: "The relay's own machine", repo: "No repository" }

const Picker = (props: { label: string; name: FilterName; value?: string | undefined; options: Params }) => {
  const { label, name, value = "", options } = props
  const all = Object.hasOwn(options, value) ? options : { ...options, [value]: value }
  return (
    <select aria-label={label} value={value} onChange={(event) => go(hrefWith({ [name]: event.currentTarget.value }))}>
      {Object.entries(all).map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  )
}

const FilterDialog = (props: { params: Params; except: ReadonlyArray<FilterName>; onClose: () => void }) => {
  const { params, except, onClose } = props
  const names = (Object.keys(filterLabels) as ReadonlyArray<FilterName>).filter((name) => !except.includes(name))
  const dialog = useRef<HTMLDialogElement>(null)
  useEffect(() => dialog.current?.showModal(), [])
  const apply = (field: (name: string) => string) => {
    go(hrefWith(Object.fromEntries(names.map((name) => [name, field(name)]))))
    dialog.current?.close()
  }
  return (
    <dialog ref={dialog} aria-label="Filters" onClose={onClose}>
      <form onSubmit={submitting(apply)}>
        <h2>Filters</h2>
        <div class="fields">
          {names.map((name) => (
            <div class="field" key={name}>
              <label for={`filter-${name}`}>{filterLabels[name]}</label>
              {choices[name] ? (
                <select id={`filter-${name}`} name={name}>
                  <option value="">Any</option>
                  {choices[name].map((choice) => (
                    <option key={choice} selected={choice === params[name]}>
                      {choice}
                    </option>
                  ))}
                </select>
              ) : (
                <input id={`filter-${name}`} name={name} defaultValue={params[name]} placeholder={hints[name]} />
              )}
            </div>
          ))}
        </div>
        <div class="tools end">
          <Button onClick={() => dialog.current?.close()}>Cancel</Button>
          <Button type="submit" look="primary">
            Apply
          </Button>
        </div>
      </form>
    </dialog>
  )
}

export const RefreshButton = (): VNode => <IconButton icon="refresh" label="Refresh" onClick={refresh} />

interface FiltersProps {
  readonly params: Params
  /** Those that the page ignores, or has a control of its own for. */
  readonly except?: ReadonlyArray<FilterName>
  /** A live page has no span of time, nothing to refresh, and knows its agents. */
  readonly live?: boolean
  readonly agents?: ReadonlyArray<string>
}

/** The controls that narrow a page. */
export const Filters = (props: FiltersProps): VNode => {
  const { params, live = false, except = live ? ["since", "until"] : [] } = props
  const [isOpen, setOpen] = useState(false)
  const stats = useQuery(props.agents ? undefined : "/v1/stats")
  const agents = props.agents ?? stats.data?.byAgent.map(({ agent }) => agent) ?? []
  const sources = { "": "All agents", ...Object.fromEntries(agents.map((agent) => [agent, agent])) }
  return (
    <>
      {!live && <Picker label="Time" name="since" value={params.since} options={spans} />}
      <Picker label="Agent" name="source" value={params.source} options={sources} />
      <Button icon="filter" aria-label="Filters" onClick={() => setOpen(true)}>
        <span class="wide">Filters</span>
      </Button>
      {!live && <RefreshButton />}
      <Problem about="The list of agents is missing." error={stats.error} retry={refresh} />
      {isOpen && <FilterDialog params={params} except={["source", ...except]} onClose={() => setOpen(false)} />}
    </>
  )
}

/** The filters in force that no control shows, each with a way to drop it. */
export const Chips = (props: { params: Params; except?: ReadonlyArray<string> }): VNode | null => {
  const { params, except = ["source", "since"] } = props
  const active = Object.entries(filtersOf(params)).filter(([name]) => !except.includes(name))
  return active.length > 0 ? (
    <div class="chips">
      {active.map(([name, value]) => (
        <a key={name} class="chip" href={hrefWith({ [name]: undefined })} title="Remove this filter">
          <span class="muted">{filterLabels[name as FilterName]}</span>
          <span class="clip">{(value === unnamed && unnamedLabels[name]) || oneLine(value ?? "")}</span>
          <Icon name="close" />
        </a>
      ))}
    </div>
  ) : null
}

/** A field whose text is kept in the address, once the typing pauses. */
export const SearchField = (props: {
  label: string
  name: string
  value: string | undefined
  focus?: boolean
}): VNode => {
  const { label, name, value = "", focus = false } = props
  const input = useRef<HTMLInputElement>(null)
  const timer = useRef<ReturnType<typeof setTimeout> | undefined>(undefined)
  useEffect(() => {
    if (input.current && timer.current === undefined) input.current.value = value
  }, [value])
  useEffect(() => {
    if (focus) input.current?.focus()
    const cancel = () => {
      clearTimeout(timer.current)
      timer.current = undefined
    }
    addEventListener("hashchange", cancel)
    return () => {
      cancel()
      removeEventListener("hashchange", cancel)
    }
  }, [focus])
  const onInput = () => {
    clearTimeout(timer.current)
    timer.current = setTimeout(() => {
      timer.current = undefined
      go(hrefWith({ [name]: input.current?.value }), "replace")
    }, 200)
  }
  return (
    <div class="search-field">
      <Icon name="search" />
      <input ref={input} type="search" aria-label={label} placeholder={label} onInput={onInput} />
    </div>
  )
}
