import { existsSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import { isEntry, type Problem } from "@hookline/core/support"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { PlacedFlaw } from "../format/read.ts"
import type { Policy, Rule, Test } from "../format/schema.ts"
import { presetPath } from "../presets.ts"
import { effectsOf, guardsCalls, type LayerRule, restricts } from "../rule.ts"
import { isTrusted, mayTeamRun, pausedUntil, wasTrusted } from "./consent.ts"
import { makePolicyReader, type PolicyFile } from "./policy-file.ts"
import { type ProjectFiles, policiesIn } from "./project-files.ts"
import { rememberedPolicies, setRemembered } from "./remembered.ts"

/** Where the system's policy is. On Windows any user may make `\etc`, and could have everyone's agents run commands. */
export const systemPolicyFolder: string = process.platform === "win32" ? "C:\\Program Files\\hookline" : "/etc/hookline"

/** Where policies are. */
export interface PolicyOptions {
  /** hookline's home. */
  readonly home: string
  /** The folder of the system's policy. The default is {@link systemPolicyFolder}. */
  readonly systemFolder?: string | undefined
  /** One file to use in place of all the layers, as if it were trusted and nothing were paused. */
  readonly file?: string | undefined
}

/** One policy file, with its presets, as it applies now. */
export interface PolicyLayer {
  readonly name: "system" | "team" | "user" | "project" | "file"
  readonly path: string
  /** The file beside it with the other ending, which is a layer too. Only the `.yml` one names it. */
  readonly twin: string | undefined
  /** Of the content that is in force, presets included. */
  readonly hash: string
  /** Of the file's own last good content. Trust is bound to it. */
  readonly fileHash: string | undefined
  /** The rules in force, the presets' first. */
  readonly rules: ReadonlyArray<LayerRule>
  /** The rules as they are written, whether trusted or not. */
  readonly declared: ReadonlyArray<Rule>
  /** The agents whose hooks it names, whether trusted or not. */
  readonly hooksFrom: ReadonlyArray<string>
  /** What a project's or a team's policy would do besides, if it were trusted. */
  readonly withheld: ReadonlyArray<string>
  readonly trusted: boolean
  /** It was trusted until it changed. */
  readonly hasLapsed: boolean
  /** Whether it has commands or hooks to run, and may. */
  readonly commands: "none" | "withheld" | "allowed"
  readonly problems: ReadonlyArray<Problem>
  /** What in it can never match. `flawsIn` says which of these count. */
  readonly flaws: ReadonlyArray<PlacedFlaw>
  readonly tests: ReadonlyArray<Test>
  /** It is broken, and there is no earlier good version. */
  readonly unusable: boolean
  /** Nothing is enforced, because of `mode: audit` or a pause. */
  readonly audit: boolean
  readonly pausedUntil: Date | undefined
  readonly onError: "pass" | "deny"
  readonly onOpaque: "ask" | "deny" | "pass"
  readonly statesOnOpaque: boolean
  /** What relative paths start from, if not the agent's project. */
  readonly root: string | undefined
  /** A call only reaches into its project. So it can only deny or ask, and only about that part of the call. */
  readonly visited?: boolean | undefined
}

const withheldBy = ({ rules = [], disable = [] }: Policy, userRules: ReadonlyArray<Rule>): ReadonlyArray<string> => [
  ...rules.flatMap((rule) => {
    const powers = effectsOf(rule).filter((effect) => !["deny", "ask", "pass"].includes(effect))
    return powers.length > 0 ? [`${rule.id} (${powers.join(", ")})`] : []
  }),
  ...disable.filter((id) => userRules.some((rule) => rule.id === id)).map((id) => `${id} (disable)`)
]

const commandsIn = ({ rules = [] }: Policy): ReadonlyArray<string> =>
  rules.flatMap(({ id, run }) => (run ? `${id} (run)` : []))

const untrusted = ({ context: _context, rewrite: _rewrite, keep_working: _keepWorking, ...rule }: Rule): Rule => rule

type Loading = Effect.Effect<ReadonlyArray<PolicyLayer>, never, FileSystem>

/** Every call looks at the files again. */
export interface LayerLoader {
  /** The layers of the system, the team, the user, and some projects that the agent works in. */
  readonly load: (projects: ReadonlyArray<ProjectFiles>, teamPolicy?: string) => Loading
  /** Adds those of projects that a call reaches into. */
  readonly visit: (layers: ReadonlyArray<PolicyLayer>, projects: ReadonlyArray<ProjectFiles>) => Loading
  /** Ends the system's and the user's policies if they were deleted, and gives, for one call, the same for any folder. */
  readonly deletions: () => (folder: string) => void
}

export const makeLayerLoader = (options: PolicyOptions): LayerLoader => {
  const home = resolve(options.home)
  const { read, forget } = makePolicyReader(home)
  const systemFolder = options.systemFolder ?? systemPolicyFolder
  const presets = new Map<string, Pick<PolicyLayer, "rules" | "hash">>()

  const loadPreset = (preset: string) =>
    Effect.gen(function* () {
      const good = (yield* read(presetPath(preset)))?.good
      if (!good) return yield* Effect.dieMessage(`The preset ${presetPath(preset)} is missing. Run "hookline init".`)
      const loaded = { hash: good.hash, rules: (good.policy.rules ?? []).map((rule) => ({ ...rule, preset })) }
      presets.set(preset, loaded)
      return loaded
    })

  const toLayer = (name: PolicyLayer["name"], file: PolicyFile, above: PolicyLayer | undefined, paused?: Date) =>
    Effect.gen(function* () {
      const policy = file.good?.policy ?? {}
      const used = []
      for (const preset of new Set(policy.use)) used.push(presets.get(preset) ?? (yield* loadPreset(preset)))
      const trusted = name !== "project" || (file.good !== undefined && isTrusted(home, file.path, file.good.hash))
      const all = [...used.flatMap(({ rules }) => rules), ...(policy.rules ?? [])]
      const rules = all.filter(({ id }) => !policy.disable?.includes(id))
      const audit = policy.mode === "audit" || paused !== undefined
      const hooksFrom = policy.hooks_from ?? []
      const hasCommands = hooksFrom.length > 0 || rules.some(({ run }) => run)
      const mayRun = trusted && (name !== "team" || !hasCommands || mayTeamRun(home))
      const withheld = trusted ? commandsIn(policy) : withheldBy(policy, above?.name === "user" ? above.rules : [])
      const permitted = mayRun ? rules : rules.filter(({ run }) => !run)
      const layer: PolicyLayer = {
        name,
        path: file.path,
        twin: undefined,
        hash: [file.good?.hash, ...used.map(({ hash }) => hash), trusted].join(),
        fileHash: file.good?.hash,
        rules: trusted ? permitted : rules.filter(restricts).map(untrusted),
        declared: rules,
        hooksFrom,
        withheld: mayRun ? [] : [...withheld, ...hooksFrom.map((agent) => `hooks_from: ${agent}`)],
        trusted,
        hasLapsed: !trusted && hasCommands && wasTrusted(home, file.path),
        commands: hasCommands ? (mayRun ? "allowed" : "withheld") : "none",
        problems: file.problems,
        flaws: file.problems.length > 0 ? [] : (file.good?.flaws ?? []),
        tests: policy.tests ?? [],
        unusable: file.good === undefined,
        audit,
        pausedUntil: paused,
        onError: audit ? "pass" : (policy.on_error ?? (file.failsClosed ? "deny" : "pass")),
        onOpaque: policy.on_opaque ?? above?.onOpaque ?? "ask",
        statesOnOpaque: policy.on_opaque !== undefined,
        root: undefined
      }
      return layer
    })

  /** Where both spellings exist, leaving one out would fail open. */
  const layersAt = (
    name: PolicyLayer["name"],
    paths: ReadonlyArray<string>,
    before: ReadonlyArray<PolicyLayer>,
    root?: string
  ) =>
    Effect.gen(function* () {
      const above = before.findLast((layer) => layer.twin === undefined && layer.name !== "project")
      const found: Array<{ readonly layer: PolicyLayer; readonly disable: ReadonlyArray<string> }> = []
      for (const path of paths) {
        const file = yield* read(path)
        if (!file) continue
        const isPausable = name === "user" || name === "project"
        const paused = isPausable ? pausedUntil(home, yield* Clock.currentTimeMillis) : undefined
        const made = yield* toLayer(name, file, above, paused)
        const layer = { ...made, root, twin: path === paths[0] ? undefined : paths[0] }
        // A worktree mostly has the same file as its repository.
        const isCopy =
          root && !layer.problems[0] && before.some((other) => other.root === root && other.hash === layer.hash)
        if (!isCopy) found.push({ layer, disable: layer.trusted ? (file.good?.policy.disable ?? []) : [] })
      }
      return found
    })

  const isNew = (layers: ReadonlyArray<PolicyLayer>, { paths, root }: ProjectFiles) =>
    !layers.some((layer) => layer.root === root && layer.path === paths[0])

  const load: LayerLoader["load"] = (projects, teamPath = join(home, "policy-team.yaml")) =>
    Effect.gen(function* () {
      const layers: Array<PolicyLayer> = []
      const add = (name: PolicyLayer["name"], paths: ReadonlyArray<string>, root?: string) =>
        Effect.tap(layersAt(name, paths, layers, root), (found) => layers.push(...found.map(({ layer }) => layer)))
      if (options.file !== undefined) return yield* Effect.as(add("file", [resolve(options.file)]), layers)
      yield* add("system", policiesIn(systemFolder))
      yield* add("team", [teamPath])
      yield* add("user", policiesIn(home))
      const disabled: Array<string> = []
      for (const project of projects)
        if (isNew(layers, project))
          disabled.push(...(yield* add("project", project.paths, project.root)).flatMap(({ disable }) => disable))
      // A trusted project may switch off a rule of the user's presets, and nothing else of the user's.
      const isKept = ({ id, preset }: LayerRule) => !preset || !disabled.includes(id)
      return layers.map((layer) => (layer.name === "user" ? { ...layer, rules: layer.rules.filter(isKept) } : layer))
    })

  const visit: LayerLoader["visit"] = (given, projects) =>
    Effect.gen(function* () {
      const layers = [...given]
      for (const project of options.file === undefined ? projects : []) {
        if (!isNew(layers, project)) continue
        for (const { layer } of yield* layersAt("project", project.paths, layers, project.root))
          layers.push({
            ...layer,
            visited: true,
            commands: "none",
            rules: layer.rules.filter((rule) => restricts(rule) || guardsCalls(rule)).map(untrusted)
          })
      }
      return layers
    })

  const deletions: LayerLoader["deletions"] = () => {
    const remembered = rememberedPolicies(home)
    const endDeleted = (folder: string) => {
      for (const path of remembered.filter((each) => dirname(each) === folder && !isEntry(each))) {
        // A link to a folder that has gone is no deletion.
        if (isEntry(folder) && !existsSync(folder)) return
        forget(path)
        setRemembered(home, path, false)
      }
    }
    for (const folder of [systemFolder, home]) endDeleted(folder)
    return endDeleted
  }

  return { load, visit, deletions }
}
