import type { RegistryService } from "@hookline/core"
import { type CliCommand, defineGroup } from "./command.ts"
import { acp } from "./commands/acp.ts"
import { activity } from "./commands/activity.ts"
import { allow } from "./commands/allow.ts"
import { backfill } from "./commands/backfill.ts"
import { blame } from "./commands/blame.ts"
import { changes } from "./commands/changes.ts"
import { completions } from "./commands/completions.ts"
import { config } from "./commands/config.ts"
import { cost } from "./commands/cost.ts"
import { daemon } from "./commands/daemon.ts"
import { decisions } from "./commands/decisions.ts"
import { doctor } from "./commands/doctor.ts"
import { exportEvents } from "./commands/export.ts"
import { flush } from "./commands/flush.ts"
import { hook } from "./commands/hook.ts"
import { ingest } from "./commands/ingest.ts"
import { init } from "./commands/init.ts"
import { limits } from "./commands/limits.ts"
import { list } from "./commands/list.ts"
import { machines } from "./commands/machines.ts"
import { mcp } from "./commands/mcp.ts"
import { notify } from "./commands/notify.ts"
import { alias } from "./commands/paths/alias.ts"
import { inspect } from "./commands/paths/inspect.ts"
import { paths } from "./commands/paths/paths.ts"
import { pave } from "./commands/paths/pave.ts"
import { similar } from "./commands/paths/similar.ts"
import { pause } from "./commands/pause.ts"
import { plugins } from "./commands/plugins/index.ts"
import { policy } from "./commands/policy/index.ts"
import { prune } from "./commands/prune.ts"
import { recover } from "./commands/recover.ts"
import { relay } from "./commands/relay.ts"
import { report } from "./commands/report.ts"
import { resume } from "./commands/resume.ts"
import { search } from "./commands/search.ts"
import { sessions } from "./commands/sessions.ts"
import { show } from "./commands/show.ts"
import { sources } from "./commands/sources.ts"
import { stats } from "./commands/stats.ts"
import { status } from "./commands/status.ts"
import { statusline } from "./commands/statusline.ts"
import { tail } from "./commands/tail.ts"
import { team } from "./commands/team.ts"
import { time } from "./commands/time.ts"
import { token } from "./commands/token.ts"
import { trust } from "./commands/trust.ts"
import { ui } from "./commands/ui.ts"
import { uninstall } from "./commands/uninstall.ts"
import { usage } from "./commands/usage.ts"

const about = {
  name: "hookline",
  summary: "One event stream and one policy for every coding agent",
  examples: ["hookline init", "hookline report", "hookline list --outcome failed --since 7d", "hookline list --help"]
}

/** Every command, in the order of the help. */
const commands: Readonly<Record<string, (registry: RegistryService) => CliCommand>> = {
  init: (registry) => init(registry),
  uninstall: () => uninstall,
  sources: () => sources,
  doctor: () => doctor,
  config: () => config,
  plugins: () => plugins,

  status: () => status,
  notify: () => notify,
  statusline: () => statusline,

  report: () => report,
  stats: () => stats,
  activity: () => activity,
  list: () => list,
  sessions: () => sessions,
  show: () => show,
  changes: () => changes,
  blame: () => blame,
  resume: () => resume,
  search: () => search,
  usage: () => usage,
  cost: () => cost,
  limits: () => limits,
  time: () => time,
  team: () => team,
  machines: () => machines,
  decisions: () => decisions,
  tail: () => tail,
  export: () => exportEvents,
  prune: () => prune,
  recover: () => recover,

  paths: () => paths,
  inspect: () => inspect,
  similar: () => similar,
  alias: () => alias,
  pave: () => pave,

  policy: () => policy,
  trust: () => trust,
  pause: () => pause,
  allow: () => allow,

  ui: () => ui,
  relay: () => relay,
  token: () => token,
  flush: () => flush,

  acp: () => acp,
  mcp: () => mcp,
  backfill: () => backfill,
  ingest: () => ingest,
  hook: () => hook,
  daemon: () => daemon,
  completions: (registry) => completions(() => program(registry))
}

/** The program. Given one of its commands' names, it has only that one, which spares a run the making of all the others. */
export const program = (registry: RegistryService, name?: string): CliCommand => {
  const named = Object.entries(commands).filter(([key]) => key === name)
  const made = (named.length > 0 ? named : Object.entries(commands)).map(([, make]) => make(registry))
  return defineGroup(about, made)
}
