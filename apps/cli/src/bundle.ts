import { join } from "node:path"
import { fileURLToPath } from "node:url"
import type { Bundle } from "@hookline/hook-runtime"

/** Filled in by the build. */
declare const HOOKLINE: { readonly version: string; readonly build: string }

export const version: string = HOOKLINE.version

/** The build that is running. */
export const bundle: Bundle = { folder: fileURLToPath(new URL("..", import.meta.url)), build: HOOKLINE.build }

/** The module that plugins get for `@hookline/core`. */
export const core: string = new URL("core-index.mjs", import.meta.url).href

/** Its entry point. */
export const script: string = join(bundle.folder, "lib", "hookline.cjs")

/** What its large imports run in other threads. */
export const importThread: string = join(bundle.folder, "lib", "import-thread.cjs")

/** What a relay must know of the program that it runs in. */
export const asRelay: { readonly version: string } & Readonly<
  Record<"reader" | "decider" | "doctor", ReadonlyArray<string>>
> = {
  version,
  reader: [script, "--read"],
  decider: [script, "--read"],
  doctor: [script, "doctor", "--json"]
}

/** The arguments that start Node as the process that follows histories. */
export const follower: ReadonlyArray<string> = [script, "--follow"]
