// Installs what the build needs, then builds the CLI and, without --cli, the packages.
import { install } from "./workspace.js"

install()
await (await import("./bundle.js")).bundleCli()
if (!process.argv.includes("--cli")) (await import("./compile.js")).compilePackages()
