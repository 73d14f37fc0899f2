import type { CacheMiss } from "@hookline/insights"
import type { AnswerTo } from "@hookline/record"
import { costText, estimateText } from "./cost.ts"
import { count, duration, localMinute, nearPath, percent, plural } from "./format.ts"
import { habitTable } from "./habits.ts"
import { style } from "./style.ts"
import { section } from "./table.ts"
import { screenWidth } from "./text.ts"
import { timeTables } from "./time.ts"

type Answer = AnswerTo<"cost">

const kinds = { cacheRead: "cache reads", cacheWrite: "cache writes", input: "other input", output: "output" } as const

const shareText = (amount: number | undefined, { costUsd }: Answer): string =>
  amount !== undefined && costUsd ? percent(amount, costUsd) : ""

const byToken = (answer: Answer) => {
  const rows = (Object.keys(kinds) as Array<keyof typeof kinds>)
    .filter((kind) => answer[kind] > 0)
    .map((kind) => ({
      label: kinds[kind],
      tokens: count(answer[kind]),
      costUsd: answer.byToken[kind],
      estimated: true
    }))
  const reported = { label: "as the agent reported it", tokens: "", costUsd: answer.reportedUsd, estimated: false }
  return section("What was paid for", answer.reportedUsd ? [...rows, reported] : rows, [
    { title: "cost", cell: costText, right: true },
    { title: "share", cell: ({ costUsd }) => shareText(costUsd, answer), right: true },
    { title: "tokens", cell: ({ tokens }) => tokens, right: true },
    { title: "for", cell: ({ label }) => label }
  ])
}

/** The dearest few in their own order, and the others. */
const dearestOf = <Row extends { readonly costUsd?: number | undefined }>(rows: ReadonlyArray<Row>, most: number) => {
  const kept = new Set(rows.toSorted((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0)).slice(0, most))
  const others = rows.filter((row) => !kept.has(row))
  return { shown: rows.filter((row) => kept.has(row)), others, othersUsd: sumOf(others, ({ costUsd }) => costUsd) }
}

const sumOf = <Row>(rows: ReadonlyArray<Row>, amount: (row: Row) => number | undefined): number | undefined =>
  rows.some((row) => amount(row) !== undefined) ? rows.reduce((sum, row) => sum + (amount(row) ?? 0), 0) : undefined

const promptText = ({ id, prompt, undivided }: Partial<Answer["turns"][number]>): string =>
  undivided
    ? "(a total that the agent did not divide)"
    : id
      ? (prompt ?? "(not recorded)")
      : "(before the first prompt)"

const turnCostText = ({ incomplete, ...cost }: Partial<Answer["turns"][number]>): string => {
  const text = costText(cost)
  return text ? text + (incomplete ? "+" : "") : "not known"
}

const turnTable = ({ turns }: Answer, most: number) => {
  const { shown, others, othersUsd } = dearestOf(turns, most)
  const rest = { id: "rest", prompt: `(${plural(others.length, "cheaper prompt")})`, costUsd: othersUsd }
  const rows: ReadonlyArray<Partial<Answer["turns"][number]>> =
    others.length > 0 ? [...shown, { ...rest, estimated: others.some(({ estimated }) => estimated) }] : shown
  return section("Cost for each prompt", rows, [
    { title: "time", cell: ({ time }) => (time ? localMinute(time) : "") },
    {
      title: "cost",
      cell: turnCostText,
      right: true
    },
    { title: "requests", cell: ({ requests }) => (requests ? count(requests) : ""), right: true, optional: true },
    { title: "context", cell: ({ contextTokens }) => (contextTokens ? count(contextTokens) : ""), right: true },
    { title: "prompt", cell: promptText }
  ])
}

const bars = "▁▂▃▄▅▆▇█"

/** One bar for each request or, where they do not fit, for the largest of several. */
const sparkline = (sizes: ReadonlyArray<number>, peak: number): string => {
  const length = Math.min(sizes.length, screenWidth(), 80)
  const heights = new Array<number>(length).fill(0)
  for (const [index, size] of sizes.entries()) {
    const place = Math.floor((index * length) / sizes.length)
    heights[place] = Math.max(heights[place] ?? 0, Math.floor((size / (peak + 1)) * bars.length))
  }
  return heights.map((height) => bars[height]).join("")
}

const contextLines = ({ context, compactedAt }: Answer) => {
  const sizes = context.map(({ tokens }) => tokens)
  const peak = sizes.reduce((most, size) => Math.max(most, size), 0)
  const growth = `${count(sizes[0] ?? 0)} tokens at first, ${count(peak)} at most, ${count(sizes.at(-1) ?? 0)} at last`
  const compactions = compactedAt.map(({ time, before, after }) => {
    const change = before && after ? `, from ${count(before)} to ${count(after)} tokens` : ""
    return `Compacted at ${localMinute(time)}${change}`
  })
  const lines =
    sizes.length > 0
      ? [`${growth}, over ${plural(sizes.length, "request")}`, ...(sizes.length > 1 ? [sparkline(sizes, peak)] : [])]
      : ["The record has no single requests, so its size and any cache misses are not known."]
  return [style.bold("Context"), ...lines, ...compactions].join("\n")
}

const causeText = ({ cause, changed, afterMs, model = "another model", subagent }: CacheMiss): string =>
  ({
    pause: `a pause of ${duration(afterMs)}`,
    "model-switch": `a switch to ${model}`,
    compaction: "a compaction",
    changed: `the agent changed its ${changed === "messages" ? "earlier messages" : changed === "system" ? "system prompt" : changed}`,
    unknown: "none on record"
  })[cause] + (subagent ? ", in a subagent" : "")

const missTable = ({ cacheMisses, context }: Answer, most: number) => {
  if (cacheMisses.length === 0) return context.length > 1 ? ["No request after the first missed the cache."] : []
  const { shown, others, othersUsd } = dearestOf(cacheMisses, most)
  const [paid, extra] = [sumOf(cacheMisses, ({ costUsd }) => costUsd), sumOf(cacheMisses, ({ extraUsd }) => extraUsd)]
  const unpriced = cacheMisses.some(({ costUsd }) => costUsd === undefined) ? " + unpriced" : ""
  const saving = extra ? `, which is ${estimateText(extra)} above the cached price` : ""
  const price = paid === undefined ? "" : `, for ${estimateText(paid)}${unpriced}${saving}`
  const rest = { tokens: sumOf(others, ({ tokens }) => tokens) ?? 0, costUsd: othersUsd, time: "" }
  const rows = [
    ...shown.map((miss) => ({ ...miss, why: causeText(miss) })),
    ...(others.length > 0 ? [{ ...rest, why: `(${count(others.length)} cheaper)` }] : [])
  ]
  return section(`Cache misses: ${count(cacheMisses.length)}${price}`, rows, [
    { title: "time", cell: ({ time }) => time && localMinute(time) },
    { title: "cost", cell: ({ costUsd }) => estimateText(costUsd), right: true },
    { title: "tokens", cell: ({ tokens }) => count(tokens), right: true },
    { title: "likely cause", cell: ({ why }) => why }
  ])
}

const subagentLines = (answer: Answer): ReadonlyArray<string> => {
  const { subagentCalls, subagentsUsd, subagentSessions, estimated } = answer
  if (subagentSessions.length > 0)
    return section("Subagents, which count as sessions of their own", subagentSessions, [
      { title: "cost", cell: ({ usage }) => costText(usage), right: true },
      { title: "session", cell: ({ session }) => session },
      { title: "title", cell: ({ title = "" }) => title }
    ])
  if (subagentsUsd)
    return [
      `Subagents: ${costText({ costUsd: subagentsUsd, estimated })}, ${shareText(subagentsUsd, answer)} of the cost.`
    ]
  const isUnknown = subagentCalls > 0 && subagentsUsd === undefined
  return isUnknown ? [`Subagents: ${count(subagentCalls)} ran. The record does not have their share of the cost.`] : []
}

const outputTable = ({ largestOutputs, cwd }: Answer, most: number) =>
  section("Largest tool outputs", largestOutputs.slice(0, most), [
    { title: "characters", cell: ({ characters }) => count(characters), right: true },
    { title: "later requests", cell: ({ laterRequests }) => (laterRequests ? count(laterRequests) : ""), right: true },
    { title: "call", cell: ({ tool, subject = "" }) => `${tool} ${nearPath(subject, cwd)}` }
  ])

/** The sections of `cost`, with at most so many rows in a list. */
export const costSections = (answer: Answer, most: number): ReadonlyArray<string> => [
  ...byToken(answer),
  ...habitTable(answer.habits, answer.costUsd),
  ...turnTable(answer, most),
  contextLines(answer),
  ...missTable(answer, most),
  ...subagentLines(answer),
  ...outputTable(answer, Math.ceil(most / 3)),
  ...timeTables(answer.time, Math.ceil(most / 3))
]
