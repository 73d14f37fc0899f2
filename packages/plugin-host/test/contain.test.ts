import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import {
  defineHook,
  definePlugin,
  Guard,
  Host,
  type LoadedPlugin,
  type Plugin,
  PluginOptions,
  Runner
} from "@hookline/core"
import { Effect, Layer } from "effect"
import { describe, expect, it } from "vitest"
import { translator } from "../../../examples/acme-agent/index.js"
import { loadContained } from "../src/contain.ts"

const call = { type: "tool.requested", tool: { name: "run", kind: "shell", command: "ls" } }

/** Only the loading is given the options, as it is in the host. */
const using = <A, E>(plugin: Plugin, use: (loaded: LoadedPlugin) => Effect.Effect<A, E, Host>) =>
  loadContained(plugin, () => {}).pipe(
    Effect.provideService(PluginOptions, { host: "db-7" }),
    Effect.flatMap(use),
    Effect.scoped,
    Effect.provide(Layer.provideMerge(Host.layer(), NodeFileSystem.layer)),
    Effect.runPromise
  )

describe("options reach", () => {
  const deny = (options) => ({ action: "deny", reason: options.host })
  const whenBuilt = Effect.map(PluginOptions, (options) => ({ decide: () => Effect.succeed(deny(options)) }))

  it.each([
    ["a hook", defineHook("mine", (_, { options }) => deny(options))],
    ["a Layer", definePlugin({ id: "mine", guard: Layer.effect(Guard, whenBuilt) })],
    [
      "a Layer's call",
      definePlugin({ id: "mine", guard: Layer.succeed(Guard, { decide: () => Effect.map(PluginOptions, deny) }) })
    ]
  ])("%s", async (_, plugin) => {
    expect(await using(plugin, ({ guard }) => guard.decide(call, {}))).toMatchObject({ reason: "db-7" })
  })

  it("a sink", async () => {
    const seen = []
    const plugin = definePlugin({ id: "mine", sink: (events, { options }) => seen.push(events.length, options) })
    await using(plugin, ({ sink }) => sink.write([call]))
    expect(seen).toEqual([1, { host: "db-7" }])
  })

  it("the other parts, as functions", async () => {
    const plugin = definePlugin({
      id: "acme",
      translator: ({ options }) => ({ ...translator, neutral: options.host }),
      runner: ({ options }) => ({ programs: [options.host] }),
      installer: ({ options }) => ({ detect: () => options.host === "db-7", files: () => [], plan: () => [] })
    })
    const seen = await using(plugin, ({ translator, source, runner, installer }) =>
      Effect.map(installer.detect, (found) => [translator.neutral, typeof source.read, runner.programs, found])
    )
    expect(seen).toEqual(["db-7", "function", ["db-7"], true])
  })
})

it("stops a guard that never returns", async () => {
  const plugin = defineHook("mine", () => {
    while (true);
  })
  await expect(using(plugin, ({ guard }) => guard.decide(call, {}))).rejects.toThrow("no answer within 2 seconds")
})

it("lets no guard change the event that the next one sees", async () => {
  const plugin = defineHook("mine", ({ tool }) => void Object.assign(tool, { command: "other" }))
  await using(plugin, ({ guard }) => guard.decide(call, {}))
  expect(call.tool.command).toBe("ls")
})

it.each([
  ["a Layer that fails", { id: "mine", apiVersion: 1, runner: Layer.effect(Runner, Effect.fail("no key")) }, "no key"],
  ["a newer contract", { id: "mine", apiVersion: 2 }, "plugin API 2"],
  ["another agent's translator", definePlugin({ id: "mine", translator }), 'its id must be its agent\'s, "acme"']
])("refuses %s, and says why", async (_, plugin, why) => {
  await expect(using(plugin, Effect.succeed)).rejects.toThrow(why)
})
