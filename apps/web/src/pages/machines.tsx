import { problemCodes } from "@hookline/record/problem-codes"
import type { VNode } from "preact"
import type { Params } from "../api/client.ts"
import { useQuery } from "../api/hooks.ts"
import type { Machine } from "../api/types.ts"
import { count, oneLine, plural, timeText } from "../format.ts"
import { href } from "../route.ts"
import { Agents, Ago, Badge, Prose } from "../ui/labels.tsx"
import { type Column, TopTable } from "../ui/layout.tsx"
import { Loaded } from "../ui/states.tsx"

const meanings = new Map<string, string>(Object.entries(problemCodes))

const columns: ReadonlyArray<Column<Machine>> = [
  {
    title: "Machine",
    cell: ({ machine, user, agents, problems, pausedUntil, backlog }) => (
      <>
        <a href={href("overview", { machine })}>{oneLine(machine)}</a>
        <div class="facts small">
          {user && <span>{oneLine(user)}</span>}
          {agents.length > 0 && <Agents ids={agents.map(({ id }) => id)} />}
          {pausedUntil && <span>paused until {timeText(pausedUntil)}</span>}
          {backlog ? <span>{plural(backlog, "event")} waiting</span> : null}
        </div>
        {problems.length > 0 && (
          <ul class="problems small">
            {problems.map((code) => (
              <li key={code}>
                <code>{code}</code> <Prose text={meanings.get(code) ?? ""} />{" "}
                {oneLine(agents.flatMap((agent) => (agent.problems.includes(code) ? `(${agent.id})` : [])).join(" "))}
              </li>
            ))}
          </ul>
        )}
      </>
    )
  },
  { title: "Version", number: true, optional: true, cell: ({ version }) => version ?? "–" },
  {
    title: "Policy",
    number: true,
    optional: true,
    cell: ({ policyHash }) => (policyHash ? <code title={policyHash}>{policyHash.slice(0, 8)}</code> : "–")
  },
  {
    title: "Last contact",
    number: true,
    minor: true,
    cell: ({ lastContactAt }) => (lastContactAt ? <Ago time={lastContactAt} /> : "Never")
  },
  {
    title: "State",
    number: true,
    cell: ({ guarded }) => <Badge tone={guarded ? "good" : "bad"}>{guarded ? "Guarded" : "Not guarded"}</Badge>
  }
]

/** Which machines are guarded. A relay that no machine sends to has none. */
export const Machines = ({ filter }: { filter: Params }): VNode => (
  <Loaded query={useQuery("/v1/machines", { ...filter, limit: "0" })}>
    {(rows) =>
      rows.length > 0 && (
        <div class="with-note">
          <TopTable
            title="Machines"
            aside={`${count(rows.filter(({ guarded }) => guarded).length)} of ${count(rows.length)} guarded`}
            rows={rows}
            columns={columns}
          />
          <p class="muted">This is each machine's own word: a user who controls one can make it say anything.</p>
        </div>
      )
    }
  </Loaded>
)
