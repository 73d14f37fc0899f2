import type { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { Host, Registry } from "@hookline/core"
import { defaultHome, Home } from "@hookline/hook-runtime"
import * as Layer from "effect/Layer"
import { bundledPlugins } from "./plugins.ts"

/** What every command and hook can ask for. */
export type Services = FileSystem | Home | Host | Registry

export const services: Layer.Layer<Services> = Layer.suspend(() => Registry.layer(bundledPlugins(defaultHome()))).pipe(
  Layer.provideMerge(Layer.merge(Host.layer(), Layer.suspend(Home.layer))),
  Layer.provideMerge(NodeFileSystem.layer)
)
