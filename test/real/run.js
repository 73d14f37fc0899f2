// Installs the outside programs, then runs the tests that need them with loopback alone, and with mounts of their own.
// Alone it runs the short tests, and with `--long` the long ones. Other arguments go to vitest, and pick among both.
import { runOffline } from "./offline.js"
import { acpx, blockNoVerify, codexAcp, installConda, installPackages, oldClaude, pinned } from "./programs.js"

const args = process.argv.slice(2).filter((arg) => arg !== "--long")
const projects = process.argv.includes("--long") ? ["long"] : args.length > 0 ? ["real", "long"] : ["real"]

const forLong = [oldClaude, acpx, blockNoVerify, [codexAcp, "--omit=optional"]]
await installPackages([...Object.values(pinned), ...(projects.includes("long") ? forLong : [])])
if (projects.includes("real")) for (const name of ["ntfy", "otel-tui", "powershell"]) await installConda(name)

process.exitCode = runOffline([...projects.map((name) => `--project=${name}`), ...args])
