// What an agent showed of itself in one run, for `npm run test:drift` to compare between versions.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { loadPlugin } from "../../packages/core/src/adapter.ts"
import { bundledAgents } from "../../packages/standard/src/plugins.ts"
import { makeSandbox } from "../../packages/testkit/src/harness.ts"

/** Each API nests its tools in another way, but all give each a name beside the schema of its arguments. */
const toolsIn = (value): Array<string> => {
  if (typeof value !== "object" || value === null) return []
  if (typeof value.name !== "string" || value.tools) return Object.values(value).flatMap(toolsIn)
  const { properties = {} } = value.parameters ?? value.input_schema ?? value.parametersJsonSchema ?? {}
  return [`tool ${value.name}`, ...Object.keys(properties).map((key) => `argument ${value.name}.${key}`)]
}

const kindsOfLines = (stdout: string): Array<string> =>
  stdout
    .split("\n")
    .filter((line) => line.startsWith("{") && line.endsWith("}"))
    .map((line) => JSON.parse(line))
    .map(({ type, subtype, role }) => `output ${[role, type, subtype].filter(Boolean).join("/")}`)

/** Writes `seen`, which is compared, and `unknown`, which hookline itself could not place. */
export const noteVocabulary = async ({ id, program = id, isPiped }, { machine, model, stdout }): Promise<void> => {
  const { translator } = await makeSandbox().run(loadPlugin(bundledAgents.find((plugin) => plugin.id === id)))
  const hooked = (await machine.json("export")).filter(({ via, raw }) => via === "hook" && raw)
  const nameOf = ({ type, raw }) => raw.hook_event_name ?? type
  const fields = hooked.flatMap((event) => Object.keys(event.raw).map((key) => `hook ${nameOf(event)}.${key}`))
  const events = hooked.filter(({ type, raw }) => type === "other" && raw.hook_event_name).map(nameOf)
  // A home of its own, since each record is counted only when it is first read.
  const env = { HOOKLINE_HOME: join(machine.root, "drift") }
  const imports = JSON.parse((await machine.hookline(["backfill", "--json"], { env })).stdout)
  const notes = {
    seen: [...toolsIn(model.offered()), ...fields, ...(isPiped ? kindsOfLines(stdout) : [])],
    unknown: [
      ...events.filter((name) => !(name in translator.hooks)).map((name) => `event ${name}`),
      ...imports.flatMap(({ unknown }) => unknown.map(({ kind }) => `record ${kind}`))
    ]
  }
  writeFileSync(join(process.env.DRIFT_NOTES, `${program}.json`), JSON.stringify(notes))
}
