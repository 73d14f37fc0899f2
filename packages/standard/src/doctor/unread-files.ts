// A policy that is not read fails open, and settings that are not read may have asked for less to be recorded.
import { basename, dirname, join } from "node:path"
import { type Finding, Host } from "@hookline/core"
import { yamlSpellings } from "@hookline/core/support"
import { Home } from "@hookline/home"
import { systemPolicyFolder } from "@hookline/policy"
import * as Effect from "effect/Effect"

const endings = "(\\.(ya?ml|jsonc?|toml|txt))*"
const inOurFolder = new RegExp(`^\\.?(polic(y|ies)|rules|config|configuration|settings|hookline)${endings}$`, "i")
const elsewhere = new RegExp(`^\\.?hookline(rc|[.-](policy|config))?${endings}$`, "i")

/** Other programs use such names too, so the text must have one of our keys. */
const policyKeys = /\b(rules|on_error|on_opaque|use)["']?\s*[:=]/i
const settingKeys = /\b(track_tools|capture|retention|forward|otlp|prices|plugins)["']?\s*[:=]/i

interface Place {
  readonly folder: string
  readonly names: RegExp
  /** Where a policy that lies here belongs. */
  readonly policy: string
}

const upward = (folder: string): ReadonlyArray<string> =>
  dirname(folder) === folder ? [folder] : [folder, ...upward(dirname(folder))]

/** Files that look like a policy or like settings, under a name or in a place that hookline does not read. */
export const checkUnreadFiles = (
  cwd: string,
  systemFolder: string = systemPolicyFolder
): Effect.Effect<ReadonlyArray<Finding>, never, Home | Host> =>
  Effect.gen(function* () {
    const [{ root, config, policy }, { home, env, platform, list, readText, realPath }] = [yield* Home, yield* Host]
    const ours = (folder: string): Place => ({ folder, names: inOurFolder, policy: join(folder, "policy.yaml") })
    const projects = upward(cwd).filter((folder) => folder !== home)
    const places: ReadonlyArray<Place> = [
      ...[root, systemFolder].map(ours),
      ...(platform === "win32" ? [{ ...ours(systemFolder), folder: "C:\\etc\\hookline" }] : []),
      { folder: home, names: elsewhere, policy },
      { folder: join(env.XDG_CONFIG_HOME || join(home, ".config"), "hookline"), names: inOurFolder, policy },
      ...projects.flatMap((folder) => {
        const own = ours(join(folder, ".hookline"))
        return [own, { folder, names: elsewhere, policy: own.policy }]
      })
    ]
    // A file that is linked to from the right place is read.
    const named = yield* Effect.forEach(
      [config, ...places.map((place) => place.policy)].flatMap(yamlSpellings),
      realPath
    )
    const handled = new Set(named)
    const findings: Array<Finding> = []
    for (const place of places) {
      for (const path of (yield* list(place.folder)).filter((each) => place.names.test(basename(each)))) {
        const real = yield* realPath(path)
        if (handled.has(real)) continue
        handled.add(real)
        const text = (yield* readText(path)) ?? ""
        const moves = [
          ...(policyKeys.test(text) ? [`its rules to ${place.policy}`] : []),
          ...(settingKeys.test(text) ? [`its settings to ${config}, which holds for every project`] : [])
        ]
        if (moves.length === 0) continue
        const message = `${path} is not read, so nothing in it is in force.`
        findings.push({ level: "problem", message, fix: `Move ${moves.join(", and ")}.` })
      }
    }
    return findings
  })
