// An event, taken apart into the things that rules are about.
import { posix } from "node:path"
import type { Event } from "@hookline/core"
import { accessesOf } from "../shell/accesses.ts"
import { analyse } from "../shell/analyse.ts"
import { absolute, type Command, isComputed } from "../shell/command.ts"
import { globMatcher } from "./path-pattern.ts"
import { below, type Place } from "./place.ts"

/** One path that a call touches. A path with several spellings, as through a link, is several targets. */
export interface Target {
  readonly kind: string
  readonly path: string
  readonly recursive?: boolean | undefined
  /** If it is a folder, all that is in it goes too. */
  readonly whole?: boolean | undefined
  readonly redirect?: boolean | undefined
}

/** One command of shell text, or the whole call of any other tool. */
export interface Step {
  readonly command?: Command | undefined
  readonly targets: () => ReadonlyArray<Target>
}

/** Everything is worked out on first use, so a policy pays only for what its rules ask about. */
export interface Call {
  readonly event: Event
  readonly place: Place
  readonly parts: () => {
    readonly steps: ReadonlyArray<Step>
    readonly opaque?: string | undefined
    readonly literal: boolean
  }
}

/** Past this many look-ups in one call, paths are judged as they are written. */
const mostLookups = 500

const once = <A>(make: () => A): (() => A) => {
  let value: A | undefined
  return () => {
    value ??= make()
    return value
  }
}

export const callOf = (event: Event, place: Place): Call => {
  const { disk } = place
  let lookups = mostLookups
  const mayLook = (path: string) => !isComputed(path) && lookups-- > 0
  const linkedRoots = once(() =>
    [place.project, place.hooklineHome, place.home]
      .map((root) => [root, disk.real(root)] as const)
      .filter(([root, real]) => root !== real)
  )
  /** A project or home that is reached through a link keeps the name that patterns know it by. */
  const respelled = (path: string): string => {
    const [root, real] = linkedRoots().find(([, each]) => below(each, path) !== undefined) ?? []
    return root && real ? posix.join(root, below(real, path) ?? "") : path
  }
  /** Deleting a link leaves its target alone. */
  const spellings = (path: string, follows: boolean): ReadonlyArray<string> => {
    if (!mayLook(path)) return [path]
    const real = follows ? disk.real(path) : posix.join(disk.real(posix.dirname(path)), posix.basename(path))
    return [respelled(path), respelled(real)]
  }
  const expanded = (pattern: string): ReadonlyArray<string> =>
    pattern.split("/").reduce<ReadonlyArray<string>>(
      (folders, segment) =>
        folders.flatMap((folder) => {
          if (!/[*?[]/.test(segment)) return [posix.join(folder, segment)]
          const names = mayLook(folder) && segment.split("*").length < 6 ? disk.list(folder) : []
          const visible = names.filter((name) => segment.startsWith(".") || !name.startsWith("."))
          return visible
            .filter((name) => globMatcher(segment)(name))
            .slice(0, mostLookups)
            .map((name) => posix.join(folder, name))
        }),
      ["/"]
    )

  const commandTargets = (command: Command): ReadonlyArray<Target> =>
    [...accessesOf(command), ...command.redirects].flatMap((access) => {
      const { kind, word, recursive = false, guessed } = access
      const text = command.powershell ? word.value.replaceAll("\\", "/") : word.value
      const paths = command.folders.flatMap((folder) => {
        const path = absolute(text, folder)
        const looksLikePath = kind === "read" && /^\.|\//.test(text)
        if (guessed && !looksLikePath && !(mayLook(path) && disk.exists(path))) return []
        // Deleting all that is in a folder is as good as deleting the folder, and `.env*` covers `.env`.
        const stem = recursive ? path.replace(/\/\.?\*+$/, "") || "/" : path
        const written = [
          path,
          stem,
          ...(word.glob && /[^/*.]\*$/.test(path) && kind !== "delete" ? [path.slice(0, -1)] : [])
        ]
        const all = [...new Set(word.glob && !command.remote ? [...written, ...expanded(path)] : written)]
        return command.remote ? all : all.flatMap((each) => spellings(each, kind !== "delete" || text.endsWith("/")))
      })
      const whole = kind === "delete" && (recursive || !word.glob)
      const redirect = command.redirects.includes(access)
      return [...new Set(paths)].map((path) => ({ kind, path, recursive, whole, redirect }))
    })

  const toolTargets = (): ReadonlyArray<Target> => {
    const kind = event.tool?.kind ?? "other"
    const paths = (event.tool?.paths ?? []).flatMap((path) =>
      spellings(
        absolute(
          path.replace(/^~(?=[\\/]|$)/, () => place.home),
          place.cwd
        ),
        kind !== "delete"
      )
    )
    return [...new Set(paths)].map((path) => ({ kind, path, whole: kind === "delete" }))
  }

  const parts = once(() => {
    const { command: text, shell, paths } = event.tool ?? {}
    const own: Step = { targets: once(toolTargets) }
    if (text === undefined) return { steps: [own], literal: true }
    const { commands, opaque, literal } = analyse(text, place, shell === "powershell")
    const steps = commands.map((command): Step => ({ command, targets: once(() => commandTargets(command)) }))
    return { steps: paths || steps.length === 0 ? [...steps, own] : steps, opaque, literal }
  })
  return { event, place, parts }
}
