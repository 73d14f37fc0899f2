import type { Finding } from "@hookline/core"
import type { VNode } from "preact"
import { refresh, useQuery } from "../api/hooks.ts"
import type { AgentHealth } from "../api/types.ts"
import { Button } from "../ui/controls.tsx"
import { Icon } from "../ui/icon.tsx"
import { Ago, Badge, Prose } from "../ui/labels.tsx"
import { Card, Page } from "../ui/layout.tsx"
import { Loaded } from "../ui/states.tsx"

const hasProblem = (findings: ReadonlyArray<Finding>) => findings.some(({ level }) => level === "problem")

const Findings = ({ findings }: { findings: ReadonlyArray<Finding> }) => (
  <>
    {findings.map(({ level, message, fix }) => (
      <div key={message} class={`notice ${level === "problem" ? "bad" : "neutral"}`}>
        <Icon name={level === "problem" ? "alert" : "info"} />
        <p class="verbatim">
          <Prose text={[message, fix].filter(Boolean).join("\n")} />
        </p>
      </div>
    ))}
  </>
)

const Verdict = ({ findings, works }: { findings: ReadonlyArray<Finding>; works: boolean }) =>
  hasProblem(findings) ? (
    <Badge tone="bad">Needs attention</Badge>
  ) : works ? (
    <Badge tone="good">Working</Badge>
  ) : (
    <Badge>No hooks</Badge>
  )

const AgentCard = ({ name, files, lastEvent, findings, isLocal }: AgentHealth & { isLocal: boolean }) => (
  <Card title={name} aside={isLocal && <Verdict findings={findings} works={files.length > 0} />}>
    <div class="card-body">
      <dl class="details">
        <dt>Last event</dt>
        <dd>
          {lastEvent ? (
            <>
              <Ago time={lastEvent.time} /> <span class="muted">({lastEvent.type})</span>
            </>
          ) : (
            "None yet"
          )}
        </dd>
        {isLocal && (
          <>
            <dt>Hooks in</dt>
            <dd class={files.length > 0 ? "mono verbatim" : ""}>{files.join("\n") || "No file"}</dd>
          </>
        )}
      </dl>
      <Findings findings={findings} />
    </div>
  </Card>
)

const isHere = ({ found, files, findings, lastEvent }: AgentHealth) =>
  found || files.length + findings.length > 0 || lastEvent

const allWell = "The launcher, the settings and the store work."
/** A shared relay names no home, and checks no hooks. */
const allWellShared = "This relay's settings and store work. To check a machine's hooks, run `hookline doctor` there."

export const HealthPage = (): VNode => {
  const query = useQuery("/v1/health")
  return (
    <Page
      title="Health"
      about="Whether hookline and each agent's hooks work."
      tools={
        <Button icon="refresh" onClick={refresh}>
          {query.loading ? "Checking…" : "Check again"}
        </Button>
      }
    >
      <Loaded query={query}>
        {({ home, findings, agents }) => (
          <div class="stack">
            <Card title="hookline" aside={<Verdict findings={findings} works />}>
              <div class="card-body">
                {!hasProblem(findings) && (
                  <p class="muted">
                    <Prose text={home ? allWell : allWellShared} />
                  </p>
                )}
                <Findings findings={findings} />
              </div>
            </Card>
            <div class="pair">
              {agents.filter(isHere).map((agent) => (
                <AgentCard key={agent.id} {...agent} isLocal={home !== ""} />
              ))}
            </div>
            {!agents.every(isHere) && (
              <p class="muted">
                {home ? "Not found" : "Not heard from"}:{" "}
                {agents.flatMap((agent) => (isHere(agent) ? [] : agent.name)).join(", ")}
              </p>
            )}
          </div>
        )}
      </Loaded>
    </Page>
  )
}
