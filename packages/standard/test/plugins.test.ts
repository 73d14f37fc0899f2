import { createRequire } from "node:module"
import { tmpdir } from "node:os"
import { join, posix, win32 } from "node:path"
import { Registry } from "@hookline/core"
import { Effect } from "effect"
import { build } from "esbuild"
import { expect, it } from "vitest"
import { bundleOptions } from "../../../scripts/bundle.js"
import { Hookline } from "../src/index.ts"

const outfile = join(tmpdir(), "hook-plugins.cjs")
const entryPoints = [join(import.meta.dirname, "../src/plugins.ts")]
const { metafile } = await build({ ...bundleOptions, entryPoints, outfile, metafile: true })

const load = (plugins?) => Effect.runPromise(Effect.provide(Registry, Hookline.layer({ plugins })))

it("loads in a hook's bundle every translator, installer and guard that the commands have", async () => {
  const partsOf = ({ plugins, failures }) => ({
    failures,
    parts: plugins.map(({ id, translator, installer, guard }) => [id, translator?.hooks, !installer, !guard])
  })
  const [inHook, inCommand] = [await load(createRequire(import.meta.url)(outfile).bundledPlugins), await load()]
  expect(inCommand).toMatchObject({ failures: [], translators: { length: 16 } })
  expect(partsOf(inHook)).toEqual(partsOf(inCommand))
})

it("keeps history, streams, runners and SQLite out of a hook's bundle", () => {
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs)
  const bundled = inputs.flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? path : []))
  expect(bundled).toContain("packages/source-claude/src/translator.ts")
  expect(
    bundled.filter((path) => /source-.*\/(history|stream|runner|plugin\.ts)|sqlite\/|packages\/acp-bridge/.test(path))
  ).toEqual([])
})

it("knows of each agent in a hook's bundle what its own translator says", async () => {
  const factsOf = ({ translators }) =>
    translators.map(({ agent, variables, projectVariable, neverClaims, claims }) => ({
      ...{ agent, variables, projectVariable, neverClaims },
      claims: claims({ agent: "", env: {}, payload: { cursor_version: "1" } })
    }))
  expect(factsOf(await load(createRequire(import.meta.url)(outfile).bundledPlugins))).toEqual(factsOf(await load()))
})

it.each([
  { platform: "linux", home: "/home/dev", path: posix, env: {} },
  { platform: "darwin", home: "/Users/dev/", path: posix, env: {} },
  {
    platform: "linux",
    home: "/home/dev",
    path: posix,
    env: { CODEX_HOME: "/c", CLINE_DIR: "/d", XDG_CONFIG_HOME: "/e" }
  },
  { platform: "win32", home: "C:\\Users\\dev", path: win32, env: {} }
])("protects the same files in a hook's bundle, on $platform with $env", async (host) => {
  const protectedIn = ({ plugins }) => plugins.flatMap(({ installer }) => installer?.protects?.(host) ?? [])
  const inCommand = protectedIn(await load())
  expect(inCommand.length).toBeGreaterThan(16)
  expect(protectedIn(await load(createRequire(import.meta.url)(outfile).bundledPlugins))).toEqual(inCommand)
})
