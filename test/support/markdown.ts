// The repository's Markdown, taken apart for the tests that hold it to its word.
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { repository } from "./machine.js"

const fence = /^( *)```(\w*)\n(.*?)^\1```$/gms

const pathsIn = (folder) =>
  readdirSync(join(repository, folder), { withFileTypes: true }).flatMap((entry) => {
    if (/^(node_modules|dist|fixtures|\.git|\.cache|CHANGELOG\.md)$/.test(entry.name)) return []
    const path = join(folder, entry.name)
    return entry.isDirectory() ? pathsIn(path) : path.endsWith(".md") ? path : []
  })

/** Every page, with its blocks of code, and its text without them. */
export const pages = pathsIn("").map((path) => {
  const text = readFileSync(join(repository, path), "utf8")
  const blocks = Array.from(text.matchAll(fence), ({ 2: language, 3: code, index }) => {
    return { path, language, code, line: text.slice(0, index).split("\n").length }
  })
  // The reference holds declarations, not programs, and `check:api` holds it to the code.
  return { path, blocks: path.startsWith(join("docs", "api")) ? [] : blocks, prose: text.replace(fence, "") }
})

export const blocksIn = (...languages) =>
  pages.flatMap(({ blocks }) => blocks).filter(({ language }) => languages.includes(language))

/** A page's shell commands, without their comments. */
export const commandsOf = (page) =>
  blocksIn("sh")
    .filter(({ path }) => path === page)
    .flatMap(({ code }) => code.replaceAll("\\\n", "").split("\n"))
    .map((line) => line.replace(/(^|\s)#\s.*/, "").trim())
    .filter(Boolean)
