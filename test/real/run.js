// Installs the outside programs, then runs the tests that need them with loopback alone, and with mounts of their own.
// Alone it runs the short tests, and with `--long` the long ones. Other arguments go to vitest, and pick among both.
import { runOffline } from "./offline.js"
import { forLongTests, installConda, installPackages, installRelease, pinned } from "./programs.js"
import { installWindows } from "./wine.js"

const args = process.argv.slice(2).filter((arg) => arg !== "--long")
const projects = process.argv.includes("--long") ? ["long"] : args.length > 0 ? ["real", "long"] : ["real"]

await installPackages([...Object.values(pinned), ...(projects.includes("long") ? forLongTests : [])])
if (projects.includes("real")) for (const name of ["ntfy", "otel-tui", "powershell"]) await installConda(name)
if (projects.includes("real")) await installWindows()
if (projects.includes("long")) await installRelease()

process.exitCode = runOffline([...projects.map((name) => `--project=${name}`), ...args])
