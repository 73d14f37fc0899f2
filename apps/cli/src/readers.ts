// The everyday readers. A program takes time to load for every function that it has, so they have a bundle of their own.
import { type CliCommand, defineGroup } from "./command.ts"
import { activity } from "./commands/activity.ts"
import { cost } from "./commands/cost.ts"
import { exportEvents } from "./commands/export.ts"
import { limits } from "./commands/limits.ts"
import { list } from "./commands/list.ts"
import { inspect } from "./commands/paths/inspect.ts"
import { paths } from "./commands/paths/paths.ts"
import { similar } from "./commands/paths/similar.ts"
import { search } from "./commands/search.ts"
import { sessions } from "./commands/sessions.ts"
import { stats } from "./commands/stats.ts"
import { status } from "./commands/status.ts"
import { team } from "./commands/team.ts"
import { time } from "./commands/time.ts"
import { usage } from "./commands/usage.ts"
import type { ReaderName } from "./reader-names.ts"
import { withoutSources } from "./services.ts"
import { runCommandLine, start } from "./start.ts"

const readers: Readonly<Record<ReaderName, () => CliCommand>> = {
  status: () => status,
  stats: () => stats,
  activity: () => activity,
  list: () => list,
  sessions: () => sessions,
  search: () => search,
  usage: () => usage,
  cost: () => cost,
  limits: () => limits,
  time: () => time,
  team: () => team,
  export: () => exportEvents,
  paths: () => paths,
  inspect: () => inspect,
  similar: () => similar
}

const args = process.argv.slice(2)
const program = () => defineGroup({ name: "hookline", summary: "", examples: [] }, [readers[args[0] as ReaderName]()])

start(runCommandLine(program, args), withoutSources)
