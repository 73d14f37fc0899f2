// Puts hookline's MCP server into an agent's settings, and takes it out again.
import { rmdir } from "node:fs/promises"
import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type FileError, PluginError } from "../errors.ts"
import { namesInFolder, readOptional, removeFile, writeAtomically } from "../files.ts"
import { hashText } from "../hash.ts"
import type { Host } from "../host.ts"
import { decodeText } from "../input/text.ts"
import type { McpFile } from "../installer.ts"
import type { HookProgram } from "./command.ts"
import { uninstalledContents } from "./contents.ts"
import {
  asInstalled,
  type Change,
  createdFor,
  type Installable,
  missingFolders,
  type Site,
  swap
} from "./installation.ts"
import { readBackup } from "./ledger.ts"
import { Before, beforeOf, entryIn, isCurrent, unknownBefore, withoutServer, withServer } from "./mcp-contents.ts"
import { isOwnEntry, mcpCommand, mcpName } from "./mcp-entry.ts"

const Installed = Schema.Struct({
  agent: Schema.String,
  scope: Schema.Literal("user", "project"),
  project: Schema.String,
  file: Schema.Struct({
    path: Schema.String,
    format: Schema.Literal("json", "jsonc", "toml"),
    at: Schema.optional(Schema.Array(Schema.String))
  }),
  before: Before,
  createdFolders: Schema.Array(Schema.String)
})
/** What is remembered of one installed server, so that it can be taken out. */
export type InstalledServer = typeof Installed.Type

type Planning<A> = Effect.Effect<ReadonlyArray<A>, FileError | PluginError, FileSystem | Host>

const folderOf = (home: string, agent: string, path: string): string =>
  join(home, "installs", hashText(`mcp\n${agent}\n${path}`))

/** Every server that was installed from this home. */
export const installedServers = (home: string): Effect.Effect<ReadonlyArray<InstalledServer>, never, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const read = (name: string) =>
      Effect.flatMap(
        fs.readFileString(join(home, "installs", name, "server.json")),
        Schema.decode(Schema.parseJson(Installed))
      )
    return yield* Effect.allSuccesses((yield* namesInFolder(join(home, "installs"))).map(read))
  })

const isAt = (id: string, site: Site) => (one: InstalledServer) =>
  one.agent === id && one.scope === site.scope && (one.scope === "user" || one.project === site.project)

const filesOf = (
  { translator, installer }: Installable,
  site: Site
): Effect.Effect<ReadonlyArray<McpFile>, never, FileSystem | Host> =>
  Effect.gen(function* () {
    const own = (yield* installedServers(site.home)).filter(isAt(translator.agent, site))
    return yield* Effect.forEach(installer.mcp ? yield* installer.mcp(site) : [], (file) => asInstalled(file, own))
  })

const wantedIn = (file: McpFile, { home, scope }: Site, program: HookProgram): object => {
  const command = mcpCommand(program, home, scope)
  return file.entry?.(command) ?? command
}

/** Some agents keep hooks in the same file. They are removed first, so this describes the file without them. */
const withoutHooks = (home: string, { path, format }: McpFile, bytes: Uint8Array | undefined) =>
  format === "toml"
    ? Effect.succeed(bytes)
    : Effect.flatMap(readBackup(home, path), (backup) => uninstalledContents({ path, format }, bytes, backup))

/** The changes that install the server, one for each of the agent's files. One may leave its file as it is. */
export const planServer = (installable: Installable, site: Site, program: HookProgram): Planning<Change> =>
  Effect.gen(function* () {
    const [{ agent }, { home, scope, project }] = [installable.translator, site]
    if (scope === "project" && "node" in program) {
      const reason = "on Windows the server is named by absolute paths. Install it for your user, without --project."
      return yield* new PluginError({ plugin: agent, reason })
    }
    return yield* Effect.forEach(yield* filesOf(installable, site), (file) =>
      Effect.gen(function* () {
        const { path, format, at } = file
        const current = yield* readOptional(path)
        const after = yield* withServer(file, current, wantedIn(file, site, program))
        const isNew = (yield* entryIn(file, current)) === undefined
        const apply = Effect.gen(function* () {
          if (!isOwnEntry(yield* entryIn(file, after))) return
          // Two agents may read one file.
          const earlier = (yield* installedServers(home)).find((one) => one.file.path === path)
          // An entry that a teammate committed stays theirs.
          if (after === current && !earlier) return
          const before = isNew
            ? yield* beforeOf(file, yield* withoutHooks(home, file, current))
            : (earlier?.before ?? unknownBefore)
          const made = [yield* missingFolders(path), yield* createdFor(home, path), earlier?.createdFolders ?? []]
          const createdFolders = Arr.dedupe(made.flat())
          const note: InstalledServer = { agent, scope, project, file: { path, format, at }, before, createdFolders }
          yield* writeAtomically(join(folderOf(home, agent, path), "server.json"), JSON.stringify(note), 0o600)
          // The agent may later keep its keys in a file of the user's.
          if (after !== current) yield* swap(path, current, after, scope === "user" ? 0o600 : undefined)
        })
        return { path, before: current, after, apply }
      })
    )
  })

/** The changes that remove the server from a place. It stays in a file for as long as another agent has it from there. */
export const planServerRemoval = (installable: Installable, site: Site): Planning<Change> =>
  Effect.gen(function* () {
    const [{ agent }, all] = [installable.translator, yield* installedServers(site.home)]
    const own = all.filter(isAt(agent, site))
    const files = [...own.map(({ file }) => file), ...(yield* filesOf(installable, site))]
    return yield* Effect.forEach(
      Arr.dedupeWith(files, (a, b) => a.path === b.path),
      (file) =>
        Effect.gen(function* () {
          const { path } = file
          const known = own.find((one) => one.file.path === path)
          const isShared = all.some((one) => one.file.path === path && one.agent !== agent)
          const before = yield* known ? readOptional(path) : Effect.orElseSucceed(readOptional(path), () => undefined)
          const isLeft = isShared || !before || !mentionsServer(before)
          const after = isLeft ? before : yield* withoutServer(file, before, known?.before ?? unknownBefore)
          const apply = Effect.gen(function* () {
            if (after !== before) yield* swap(path, before, after)
            for (const folder of known?.createdFolders ?? [])
              yield* Effect.ignore(Effect.tryPromise(() => rmdir(folder)))
            if (known) yield* removeFile(folderOf(site.home, agent, path), { recursive: true })
          })
          return { path, before, after, apply }
        })
    )
  })

/** A broken file that never had the server is none of hookline's business. */
const mentionsServer = (bytes: Uint8Array): boolean => {
  const text = decodeText(bytes)
  return text.includes(mcpName) && /--mcp|hookline\.cjs/.test(text)
}

/** How the server stands in one file. It is `foreign` where the user has written an entry of that name. */
export interface ServerStatus {
  readonly path: string
  readonly state: "current" | "stale" | "foreign" | "removed" | "unreadable"
  /** What the user should know, or why the file cannot be read. */
  readonly note?: string | undefined
}

/** The files of a place that have the server, or had it from this home. */
export const serverStatus = (
  installable: Installable,
  site: Site,
  program: HookProgram
): Effect.Effect<ReadonlyArray<ServerStatus>, never, FileSystem | Host> =>
  Effect.gen(function* () {
    const own = (yield* installedServers(site.home)).filter(isAt(installable.translator.agent, site))
    const inspect = (file: McpFile): Effect.Effect<ReadonlyArray<ServerStatus>, never, FileSystem> => {
      const { path, note } = file
      const wasInstalled = own.some((one) => one.file.path === path)
      return Effect.match(
        Effect.flatMap(readOptional(path), (bytes) => entryIn(file, bytes)),
        {
          onFailure: ({ reason }) => (wasInstalled ? [{ path, state: "unreadable", note: reason }] : []),
          onSuccess: (entry) => {
            if (entry === undefined) return wasInstalled ? [{ path, state: "removed" }] : []
            if (!isOwnEntry(entry)) return [{ path, state: "foreign" }]
            return [{ path, state: isCurrent(entry, wantedIn(file, site, program)) ? "current" : "stale", note }]
          }
        }
      )
    }
    return (yield* Effect.forEach(yield* filesOf(installable, site), inspect)).flat()
  })
