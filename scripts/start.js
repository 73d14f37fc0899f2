// `npm start`: installs, builds, and runs the CLI with the given arguments, or else prints the report.
import { spawnSync } from "node:child_process"
import { install, program } from "./workspace.js"

install()
await (await import("./bundle.js")).bundleCli()

const hookline = (args, stdio) => spawnSync(process.execPath, [program, ...args], { cwd: process.env.INIT_CWD, stdio })

const isEmpty = () => {
  const { status, stdout } = hookline(["report", "--json"], ["ignore", "pipe", "ignore"])
  const { sessions, calls } = status === 0 ? JSON.parse(stdout) : {}
  return sessions === 0 && calls === 0
}

const args = process.argv.slice(2)
if (args.length === 0 && isEmpty()) await (await import("./demo.js")).playDemo()
else process.exitCode = hookline(args.length > 0 ? args : ["report"], "inherit").status ?? 1
