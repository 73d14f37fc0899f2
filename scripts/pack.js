// Packs every built package as it would be published: into the folder that is named, or else into tarballs/.
import { rmSync } from "node:fs"
import { join, resolve } from "node:path"
import { parseArgs } from "node:util"
import { pnpm, published, root, tarballOf } from "./workspace.js"

const { positionals, tokens } = parseArgs({ strict: false, allowPositionals: true, tokens: true })
if (tokens.length > 1 || tokens.length > positionals.length) {
  console.error("Name one folder and nothing else, as in: npm run pack -- ../tarballs")
  process.exit(2)
}

// npm runs a script in the package's folder, and says where the user was.
const folder = positionals[0] ? resolve(process.env.INIT_CWD ?? ".", positionals[0]) : join(root, "tarballs")
const chosen = published.flatMap(({ manifest }) => ["--filter", manifest.name])

// A folder that the user names may hold other things.
if (!positionals[0]) rmSync(folder, { recursive: true, force: true })
for (const { manifest } of published) rmSync(tarballOf(manifest.name, folder), { force: true })
pnpm([...chosen, "pack", "--out", join(folder, "%s.tgz")], { stdio: ["ignore", "ignore", 2] })
console.log(`Packed ${published.length} packages into ${folder}`)
