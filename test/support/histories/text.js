// Text for made-up histories. It is this project's own source and manual, so it compresses and indexes as real text does.
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { repository } from "../machine.js"

const textIn = (folder, ending) =>
  readdirSync(join(repository, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => readFileSync(join(repository, folder, name), "utf8"))
    .join("\n")

const code = ["packages/store/src", "packages/record/src", "packages/core/src/derive", "apps/cli/src", "apps/web/src"]
  .map((folder) => textIn(folder, ".ts"))
  .join("\n")
const prose = textIn("docs", ".md")

/** Makes ids and texts from a source of whole numbers. */
export const makeText = (random) => {
  const hex = (length) => Array.from({ length }, () => random(16).toString(16)).join("")
  /** Most are short and a few are very long, as real output is. */
  const from = (source) => (typical) => {
    const length = Math.min(Math.ceil(typical * 0.3 * (1000 / (1 + random(1000))) ** 0.72), 60_000)
    const start = random(source.length - length)
    return `so ${source.slice(start, start + length).toWellFormed()}`
  }
  return {
    random,
    hex,
    uuid: () => [8, 4, 4, 4, 12].map(hex).join("-"),
    /** Signatures and encrypted thoughts. */
    noise: (length) => Buffer.from(Array.from({ length }, () => random(256))).toString("base64"),
    code: from(code),
    prose: from(prose),
    file: () => `src/${["api", "ui", "db"][random(3)]}/part${random(200)}.ts`,
    command: () => ["npm test", "git diff", "rg -n parcel", "npx tsc --noEmit", "sed -n 1,200p"][random(5)],
    failure: () =>
      ["bash: python: command not found", "fatal: not a git repository", "Error: Cannot find module './m'"][random(3)]
  }
}
