// The paths that a call touches, in each spelling that a rule may know them by.
import { posix } from "node:path"
import type { Tool } from "@hookline/core"
import type { CallShape } from "@hookline/core/adapter"
import { once } from "../memo.ts"
import { accessesOf } from "../shell/accesses.ts"
import { absolute, type Command, type Search } from "../shell/command.ts"
import { volumeOf } from "../spelling.ts"
import { type CheckoutFinder, hasBranch } from "./checkout.ts"
import { isWide, pathsOfFilter } from "./filters.ts"
import { guardedLinks } from "./guarded-links.ts"
import { makeLooks } from "./looks.ts"
import { localName, spelledLike } from "./names.ts"
import { below, type Place, withHome } from "./place.ts"

/** One path that a call touches. A path with several spellings, as through a link, is several targets. */
export interface Target {
  readonly kind: string
  readonly path: string
  readonly recursive?: boolean | undefined
  /** If it is a folder, all that is in it goes too. */
  readonly whole?: boolean | undefined
  readonly redirect?: boolean | undefined
  /** It is a pattern as it was written, not a file. */
  readonly glob?: boolean | undefined
  /** If it is a folder, it is only added to. */
  readonly adds?: boolean | undefined
  /** It stands for what this search lists, from that folder. */
  readonly search?: (Search & { readonly folder: string }) | undefined
}

export interface TargetFinder {
  readonly ofCommand: (command: Command) => ReadonlyArray<Target>
  readonly ofTool: (tool: Tool | undefined, shape: CallShape | undefined) => ReadonlyArray<Target>
  /** Why some of the paths that it was asked for may be missing. */
  readonly gap: () => string | undefined
}

/** Once `isLate`, it finds no more. */
export const targetFinder = (
  place: Place,
  checkoutOf: CheckoutFinder,
  isLate: (work?: number) => boolean
): TargetFinder => {
  const { disk, system } = place
  const known = [place.project, place.cwd, place.hooklineHome, place.home, place.temp, ...place.roots]
  const local = (path: string, folder: string) => localName(absolute(path, folder), system)
  const { mayLook, expanded, gap } = makeLooks(disk, isLate)
  const linkedRoots = once(() =>
    [place.project, place.hooklineHome, place.home]
      .map((root) => [root, disk.real(root)] as const)
      .filter(([root, real]) => root !== real)
  )
  /** A project or home that is reached through a link keeps the name that patterns know it by. */
  const respelled = (path: string): string => {
    const [root, real] = linkedRoots().find(([, each]) => below(each, path) !== undefined) ?? []
    return spelledLike(root && real ? posix.join(root, below(real, path) ?? "") : path, known, system)
  }
  /** Deleting a link leaves its target alone. */
  const spellings = (path: string, follows: boolean): ReadonlyArray<string> => {
    if (!mayLook(path)) return [spelledLike(path, known, system)]
    const real = follows ? disk.real(path) : posix.join(disk.real(posix.dirname(path)), posix.basename(path))
    return [respelled(path), respelled(real)]
  }
  const links = once(() =>
    guardedLinks(place)
      .map(([link, real]) => [link, respelled(real)] as const)
      .filter(([link, real]) => link !== real)
  )
  /** Changing the real file behind one of the guard's own changes that one too. */
  const withLinks = (targets: ReadonlyArray<Target>): ReadonlyArray<Target> => [
    ...targets,
    ...targets.flatMap(({ kind, path, whole, redirect }) =>
      (kind === "edit" || kind === "delete" ? links() : []).flatMap(([link, real]) => {
        const rest = below(real, path) ?? (whole && below(path, real) !== undefined ? "" : undefined)
        return rest === undefined ? [] : { kind, path: posix.join(link, rest), whole, redirect }
      })
    )
  ]

  const ofCommand = (command: Command): ReadonlyArray<Target> =>
    [...accessesOf(command), ...command.redirects].flatMap((access) => {
      const { kind, word, recursive = false, guessed, adds, from } = access
      const text = command.powershell ? word.value.replaceAll("\\", "/") : word.value
      const paths = command.folders.flatMap((folder) => {
        if (isLate(1 + (folder.length >> 4))) return []
        const given = volumeOf(folder) ? word.value : text
        // Another machine's root is on no drive of this one's.
        const path = command.remote ? absolute(text, text.startsWith("/") ? "/" : folder) : local(given, folder)
        const looksLikePath = kind === "read" && /^\.|\//.test(text)
        if (guessed && !looksLikePath && !(mayLook(path) && disk.exists(path))) return []
        const checkout = guessed && access.branch && checkoutOf(path)
        if (checkout && hasBranch(checkout, access.branch ?? "", disk)) return []
        // Deleting all that is in a folder is as good as deleting the folder, and `.env*` covers `.env`.
        const stem = recursive ? path.replace(/\/\.?\*+$/, "") || "/" : path
        const written = [
          path,
          stem,
          ...(word.glob && /[^/*.]\*$/.test(path) && kind !== "delete" ? [path.slice(0, -1)] : [])
        ]
        if (command.remote) return written
        const landed = from ? expanded(local(from.value, folder)) : []
        const all = new Set([
          ...written,
          ...(word.glob ? expanded(path) : []),
          ...landed.map((source) => posix.join(posix.dirname(path), posix.basename(source)))
        ])
        return [...all].flatMap((each) => spellings(each, kind !== "delete" || text.endsWith("/")))
      })
      const whole = kind === "delete" && (recursive || !word.glob)
      const redirect = command.redirects.includes(access)
      const targets = [...new Set(paths)].map(
        (path): Target => ({
          kind,
          path,
          recursive,
          whole,
          redirect,
          adds,
          glob: word.glob && /[*?[]/.test(path)
        })
      )
      if (command.remote) return targets
      const [first] = targets
      const { search } = word
      const searches =
        first && search
          ? command.folders.map((folder) => ({
              ...first,
              search: { ...search, folder: local(search.start, folder) }
            }))
          : []
      return withLinks([...searches, ...targets.slice(searches.length > 0 ? 1 : 0)])
    })

  const resolved = (path: string, folder = place.cwd) => local(withHome(path, place), folder)

  const named = (kind: string, path: string, recursive?: boolean): ReadonlyArray<Target> =>
    [...new Set(isLate() ? [] : spellings(resolved(path), kind !== "delete"))].map((each) => ({
      kind,
      path: each,
      recursive: kind === "delete" && recursive,
      whole: kind === "delete"
    }))

  const filtered = (filter: string, folder: string): ReadonlyArray<Target> =>
    pathsOfFilter(filter).flatMap((glob) => {
      const path = resolved(glob, folder)
      return [path, ...(isWide(glob) || !/[*?[]/.test(glob) ? [] : expanded(path))].map((each) => ({
        kind: "read",
        path: each
      }))
    })

  const ofTool: TargetFinder["ofTool"] = (tool, shape) => {
    const given = [
      ...(tool?.paths ?? []).flatMap((path) => named(tool?.kind ?? "other", path)),
      ...(shape?.paths ?? []).flatMap(({ use, path, recursive }) => named(use, path, recursive))
    ]
    const folders = given.length > 0 ? given.map(({ path }) => path) : [place.cwd]
    const filters = shape?.filters ?? []
    return [
      ...withLinks(given),
      ...filters.flatMap((filter) => folders.flatMap((folder) => (isLate() ? [] : filtered(filter, folder))))
    ]
  }

  return { ofCommand, ofTool, gap }
}
