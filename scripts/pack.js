// Packs every built package into tarballs/, as it would be published.
import { rmSync } from "node:fs"
import { join } from "node:path"
import { pnpm, published, root } from "./workspace.js"

const folder = join(root, "tarballs")
const chosen = published.flatMap(({ manifest }) => ["--filter", manifest.name])

rmSync(folder, { recursive: true, force: true })
pnpm([...chosen, "pack", "--out", join(folder, "%s.tgz")], { stdio: ["ignore", "ignore", 2] })
console.log(`Packed ${published.length} packages into ${folder}`)
