// Runs a plugin's test files, with the core and the testkit of this hookline. It is not bundled, since it uses import().
const { importPlugin } = require("./plugin-import.cjs")

const [core, ...files] = process.argv.slice(2)
const supplied = { "@hookline/testkit": new URL("testkit.mjs", core).href }

require("node:test").describe("tests", async () => {
  for (const file of files) await importPlugin(file, { core, supplied })
})
