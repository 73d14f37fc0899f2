// Every file that hookline keeps in its home. `HOOKLINE_HOME` can name any folder, so nothing else there is ever deleted.
// The program's entry point reads this before its compiled code is found, so it imports no package.
import { join } from "node:path"

/** A file, a folder or a family of files in the home. */
export interface HomeFile {
  /** Below the home, with `/` between its parts. A `*` stands for a name that the caller gives. */
  readonly path: string
  /**
   * The paths that are ours, where that is not just `path`. A folder that this matches is ours with all that is in it.
   * `false` leaves it to the code that fills the folder.
   */
  readonly matches?: string | false
  /** For a name that other programs use too: whether a text looks like ours. */
  readonly looksOurs?: (text: string) => boolean
  /** What it holds of the user's: recorded text with or without its secrets, or keys as they were given. */
  readonly holds?: "redacted" | "unredacted" | "keys"
  /** The form in which its recorded text is found, to redact it again. */
  readonly scrubAs?: "json" | "log"
}

const hash = "[\\da-f]{24}"
const uuid = "[\\da-f-]{36}"
const sideFiles = "(-wal|-shm|-journal|-open)?"

/** The name of a record in the spool: a process id or a number, and then a count or something random. */
export const spoolName: RegExp = new RegExp(`^\\d+\\.(0|[1-9]\\d*|x?${uuid})$`)

/** The name of a denial's file, of its allowance, or of the mark that this was used. */
export const denialName: RegExp = new RegExp(`^([\\da-f]{6,24}|${hash}\\.(allowed|${hash}))$`)

/** The name of a session's notes for rules that run commands, of a claim on an event, or of a mark on that claim. */
export const runName: RegExp = new RegExp(`^${hash}\\.(notes|\\d+(\\.${hash})?)$`)

/** A YAML file that is empty or all comments may be ours too. */
const hasKey = (keys: string) => (text: string) =>
  new RegExp(`\\b(${keys})["']?\\s*:`, "i").test(text) || text.replace(/#.*|[\s{}]/g, "") === ""

/** Or what was left of it by a write that was cut short. */
const startsWith = (start: string) => (text: string) => start.startsWith(text.slice(0, start.length))

const isProcessId = (text: string): boolean => /^\d*\s*$/.test(text)

/** The home's files, by the names under which `Home` gives their paths. */
export const homeFiles = {
  config: {
    path: "config.yaml",
    matches: "config\\.ya?ml",
    looksOurs: hasKey("track_tools|capture|retention|plugins|prices|forward|otlp|notify|follow_history"),
    holds: "keys"
  },
  variables: { path: "variables.json", looksOurs: (text) => text.includes('"hookline"'), holds: "keys" },
  installs: { path: "installs", matches: `installs/(${hash}|system-[\\da-f]{8})`, holds: "unredacted" },

  policy: { path: "policy.yaml", matches: "policy\\.ya?ml", looksOurs: hasKey("rules|use|disable|on_error|on_opaque") },
  policySchema: { path: "policy.schema.json" },
  policyCache: { path: "cache/policy", matches: `cache/policy/(${hash}|paths)` },
  teamPolicy: { path: "policy-team.yaml" },
  teamPolicySource: { path: "policy-team.source" },
  teamPolicyFetch: { path: "cache/team-policy-fetch" },
  agentVariables: { path: "agent-variables.json", looksOurs: (text) => text.includes('"PATH"') },
  lastReport: { path: "cache/report.json" },
  trusted: { path: "trusted", matches: `trusted/${hash}` },
  pause: { path: "paused-until" },
  fixes: { path: "fixes.json", looksOurs: (text) => /"key"\s*:|^\s*\[\s*\]\s*$/.test(text) },
  denials: { path: "denials", matches: `denials/${denialName.source.slice(1, -1)}` },
  turns: { path: "turns", matches: `turns/${hash}` },
  runs: { path: "runs", matches: `runs/${runName.source.slice(1, -1)}`, holds: "unredacted" },
  live: { path: "live", matches: `live/${hash}\\.(json|active|ended|notice|line)` },
  spend: { path: "spend.json", looksOurs: (text) => text.includes('"today"') },
  shapedTools: { path: "judged-by-shape" },

  database: { path: "hookline.db", matches: `hookline\\.db${sideFiles}`, holds: "redacted" },
  oldDatabase: { path: "hookline.db.old-*", matches: `hookline\\.db\\.old-\\d+${sideFiles}`, holds: "redacted" },
  reserve: { path: "hookline.reserve" },
  spool: {
    path: "spool",
    matches: `spool/(${spoolName.source.slice(1, -1)}|probe-.+)`,
    looksOurs: startsWith("hookline-spool-1"),
    holds: "unredacted"
  },
  aside: { path: "aside", matches: `aside/${hash}\\.json`, holds: "redacted", scrubAs: "json" },
  chats: { path: "chats", matches: "chats/ses_[\\da-f]{26}", holds: "redacted", scrubAs: "json" },
  acp: { path: "acp", matches: `acp/[^/]+/${uuid}\\.json`, holds: "redacted", scrubAs: "json" },
  errors: {
    path: "errors.log",
    matches: "errors\\.log(\\.old)?",
    looksOurs: (text) => /^(\d{4}-\S+Z |$)/.test(text),
    holds: "redacted",
    scrubAs: "log"
  },
  chatsExpire: { path: "chats-expire" },
  retentionHeld: { path: "retention-held" },

  launcher: { path: "launcher.sh", looksOurs: startsWith("# hookline's launcher") },
  runtime: { path: "runtime", matches: false },
  script: { path: "runtime/lib/hookline.cjs", matches: false },
  runtimeList: { path: "hookline.runtime" },
  compiledCode: {
    path: "cache/*.v8",
    matches: "cache/(cli|readers|hook|yaml|genai-prices|luxon|unbash)\\.cjs\\.v8(\\.\\d+)?"
  },
  plugins: { path: "plugins", matches: "plugins/\\.installing-\\w+" },
  pluginTrial: { path: "cache/plugin-*.json", matches: `cache/plugin-${hash}\\.json` },

  daemonSocket: { path: "daemon-*.sock", matches: "daemon-[\\da-f]+\\.(sock|new)" },
  daemonAddress: { path: "daemon.address" },
  daemonStarting: { path: "daemon.starting" },
  daemonPid: { path: "daemon.pid", looksOurs: isProcessId },
  drainLock: { path: "drain.pid", looksOurs: isProcessId },
  lateDrainLock: { path: "late-drain.pid", looksOurs: isProcessId },
  followLock: { path: "follow.pid", looksOurs: isProcessId },
  indexLock: { path: "index.pid", looksOurs: isProcessId },
  reportLock: { path: "report.pid", looksOurs: isProcessId },
  relayLock: { path: "relay.pid", looksOurs: isProcessId },
  deliveryLock: { path: "delivery-*.pid", matches: "delivery-[\\da-f]{8}\\.pid", looksOurs: isProcessId }
} as const satisfies Record<string, HomeFile>

type Files = typeof homeFiles

/** The path of each of the home's files. For a family of files, it is a function of the part that varies. */
export type HomePaths = { readonly root: string } & {
  readonly [Name in keyof Files]: Files[Name]["path"] extends `${string}*${string}` ? (name: string) => string : string
}

/** The path of one of the home's files. `name` takes the place of its `*`. */
export const pathIn = (root: string, { path }: HomeFile, name = ""): string => join(root, path.split("*").join(name))
