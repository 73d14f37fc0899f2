// Rehearses a release of the built packages in a scratch copy: versions, changelogs, and an offline dry run of publishing.
import assert from "node:assert/strict"
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, relative } from "node:path"
import { manifestOf, published, root, run } from "../workspace.js"

const copy = mkdtempSync(join(tmpdir(), "hookline-release-"))
process.on("exit", () => rmSync(copy, { recursive: true }))
const read = (...path) => readFileSync(join(copy, ...path), "utf8")

for (const name of readdirSync(root).filter((name) => !/^(\.git|\.cache|node_modules|tarballs)$/.test(name)))
  cpSync(join(root, name), join(copy, name), { recursive: true, verbatimSymlinks: true })
symlinkSync(join(root, "node_modules"), join(copy, "node_modules"))
run("git", ["init", "--quiet"], { cwd: copy })

// So that there is something to release just after a release, too.
writeFileSync(join(copy, ".changeset", "rehearsal.md"), '---\n"@hookline/core": minor\n---\n\nA rehearsal.\n')
const changesets = readdirSync(join(copy, ".changeset"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => read(".changeset", name).split(/^---$/m))
const [major, minor] = published[0].manifest.version.split(".").map(Number)
const expected = changesets.some(([, bumps]) => /: major/.test(bumps)) ? `${major + 1}.0.0` : `${major}.${minor + 1}.0`

run(process.execPath, [join(copy, "scripts", "release", "version.js")])
const changelogs = published.map(({ folder, manifest }) => {
  const path = relative(root, folder)
  assert.deepEqual(manifestOf(join(copy, path)), { ...manifest, version: expected })
  const changelog = read(path, "CHANGELOG.md")
  assert.ok(changelog.includes(`\n## ${expected}\n`), `${manifest.name} has no changelog for ${expected}`)
  return changelog
})
const wordsOf = (text) => text.trim().replace(/\s+/g, " ")
for (const [, , summary] of changesets)
  assert.ok(wordsOf(changelogs.join()).includes(wordsOf(summary)), `No changelog says: ${summary}`)

// --force spares it asking the registry which versions exist.
run(process.execPath, [join(copy, "scripts", "release", "publish.js"), "--dry-run", "--force", "--report-summary"], {
  env: { ...process.env, npm_config_offline: "true", npm_config_loglevel: "error" }
})
assert.deepEqual(
  JSON.parse(read("pnpm-publish-summary.json"))
    .publishedPackages.map(({ name, version }) => `${name}@${version}`)
    .sort(),
  published.map(({ manifest }) => `${manifest.name}@${expected}`).sort()
)
console.log(`A release would publish ${published.length} packages at ${expected}.`)
