import { isDeepStrictEqual } from "node:util"
import type { FileSystem } from "@effect/platform/FileSystem"
import { FileError, type Finding, type Registry } from "@hookline/core"
import { decodeText, encodingProblem, readOptional, writeAtomically } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import type { Document } from "yaml"
import type { Home } from "./home.ts"
import { defaultSettings, parseSettings, type SettingValues, settingsFile } from "./settings.ts"
import { trackingFindings } from "./track-tools.ts"

/** A setting, or one key of it. */
export type SettingPath = readonly [name: keyof SettingValues, key?: string | undefined]

const originOf = (url: string | undefined) => (url && URL.canParse(url) ? new URL(url).origin : undefined)

/** A key, and leave to send content or to use plain HTTP, are given to one server. Gives the keys that it removed. */
const dropWhatWasForOldAddress = (document: Document, before: SettingValues, after: SettingValues) => {
  const outlets = [
    ["forward", before.forward?.url, after.forward?.url, ["token", "content", "allow_http"]],
    ["notify", before.notify?.webhook, after.notify?.webhook, ["content", "allow_http"]],
    ["otlp", before.otlp?.endpoint, after.otlp?.endpoint, ["headers", "content", "allow_http"]]
  ] as const
  return outlets.flatMap(([name, was, is, keys]) => {
    const bound = originOf(was) && originOf(was) !== originOf(is) ? keys.filter((key) => Object(after[name])[key]) : []
    for (const key of bound) document.deleteIn([name, key])
    return bound.map((key) => `${name}.${key}`)
  })
}

/**
 * Sets a setting, or one key of it, from a list or a command line's text, or removes it. The file is written only if
 * it is then valid. Gives what the user should know about the new value.
 */
export const changeSetting = (
  [name, key]: SettingPath,
  text: string | ReadonlyArray<unknown> | undefined
): Effect.Effect<ReadonlyArray<Finding>, FileError, FileSystem | Home | Registry> =>
  Effect.gen(function* () {
    const config = yield* settingsFile
    const current = decodeText((yield* readOptional(config)) ?? new Uint8Array())
    const { isMap, isNode, isSeq, parseDocument } = yield* Effect.promise(() => import("yaml"))
    const document = parseDocument(current)
    if (document.errors.length > 0 || encodingProblem(current)) {
      yield* parseSettings(config, current)
      return yield* new FileError({
        path: config,
        reason: "has a code fence or a no-break space",
        fix: "Edit it by hand."
      })
    }
    const given = key === undefined ? defaultSettings[name] : name === "notify" && key === "on" ? [] : ""
    const read = (typed: string) => {
      if (Array.isArray(given)) return typed.match(/[^\s,[\]"']+/g) ?? []
      const isYaml =
        typeof given === "object" || /^(true|false)$/.test(typed) || (key !== undefined && typed[0] === "{")
      return isYaml ? parseDocument(typed).contents : typed
    }
    const old = document.get(name)
    // An item that stays keeps its comments and its spelling.
    const kept = (item: unknown) =>
      (isSeq(old) && old.items.find((node) => isNode(node) && isDeepStrictEqual(node.toJS(document), item))) || item
    const value = typeof text === "string" ? read(text) : text?.map(kept)
    const path = key === undefined ? [name] : [name, key]
    if (text === undefined && !document.hasIn(path)) return []
    if (key !== undefined && !isMap(old)) document.set(name, document.createNode({}))
    if (text === undefined) document.deleteIn(path)
    else if (isSeq(old) && Array.isArray(value)) old.items = value
    else document.setIn(path, value)
    const changed = yield* parseSettings(config, document.toString())
    const findings = name === "track_tools" ? yield* trackingFindings(changed.track_tools) : []
    const mistake = findings.find(({ level }) => level === "problem")
    if (mistake) {
      const fix = `${mistake.fix} If an agent does have that tool, write it in the file.`
      return yield* new FileError({ path: config, reason: `is unchanged: ${mistake.message.replace(/\.$/, "")}`, fix })
    }
    const before = yield* Effect.orElseSucceed(parseSettings(config, current), () => ({}))
    const dropped = key === undefined ? [] : dropWhatWasForOldAddress(document, before, changed)
    yield* writeAtomically(config, document.toString(), 0o600)
    const message = `Unset, since it was for the old address: ${dropped.join(", ")}.`
    return dropped.length > 0 ? [{ level: "note", message }] : findings
  })
