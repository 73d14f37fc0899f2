// Turns the changesets into versions and changelogs.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { manifestOf, published, root, runTool } from "../workspace.js"

const edit = (folder, change) => {
  const manifest = manifestOf(folder)
  change(manifest)
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`)
}

const setOwnPeers = (range) => {
  for (const { folder } of published) {
    edit(folder, ({ peerDependencies: peers = {} }) => {
      for (const name of Object.keys(peers)) if (peers[name].startsWith("workspace:")) peers[name] = range
    })
  }
}

// Changesets makes a major release of a package whose peer leaves its range, and below 1.0 every minor release does.
// Ours are all released together, so for the moment their ranges take any version.
setOwnPeers("workspace:>=0.0.0")
process.on("exit", () => setOwnPeers("workspace:^"))
runTool("@changesets/cli", ["version"])

// An install from a git URL goes by the root's version.
edit(root, (manifest) => {
  manifest.version = manifestOf(published[0].folder).version
})
