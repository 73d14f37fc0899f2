import { mkdirSync, mkdtempSync, realpathSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { Host, type HostFacts, type PluginContext } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"

/** A scratch machine: an empty home, an empty project, and no variables. */
export interface Sandbox {
  readonly root: string
  readonly home: string
  readonly project: string
  readonly run: <A, E>(effect: Effect.Effect<A, E, PluginContext | Scope.Scope>) => Promise<A>
}

/** Pass `platform` and `home` to see what an adapter plans for another system. */
export const makeSandbox = (facts: Partial<HostFacts> = {}): Sandbox => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "hookline-sandbox-")))
  const [home, project] = [join(root, "home"), join(root, "project")]
  mkdirSync(home)
  mkdirSync(project)
  const layer = Layer.provideMerge(Host.layer({ home, env: {}, ...facts }), NodeFileSystem.layer)
  return { root, home, project, run: (effect) => Effect.runPromise(Effect.provide(Effect.scoped(effect), layer)) }
}

/** What a value has of the fields that `shape` names, with null for those that it lacks. */
export const fieldsLike = (shape: unknown, value: unknown): unknown => {
  if (typeof shape !== "object" || shape === null || typeof value !== "object" || value === null) return value ?? null
  if (Array.isArray(value)) return value.map((item, index) => fieldsLike((shape as Array<unknown>)[index], item))
  const fields = Object.entries(shape).map(([key, inner]) => [key, fieldsLike(inner, Reflect.get(value, key))])
  return Object.fromEntries(fields)
}

/** Seeded, so that a failure can be repeated. */
export const propertyRuns = { seed: 20_260_101, numRuns: 50 } as const
