import { expect, it } from "vitest"
import { bundledPlugins, hookPlugins } from "../src/index.ts"

it("gives hooks every bundled plugin that translates or guards", () => {
  const idsOf = (plugins) => plugins.filter(({ translator, guard }) => translator || guard).map(({ id }) => id)
  expect(idsOf(hookPlugins("/home"))).toEqual(idsOf(bundledPlugins("/home")))
})
