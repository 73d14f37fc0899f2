// Builds the page into the relay's assets, from where the CLI's bundle takes it.
import { join } from "node:path"
import { build, defaultClientConditions } from "vite"
import { root } from "./workspace.js"

export const buildPage = () =>
  build({
    root: join(root, "apps", "web"),
    configFile: false,
    logLevel: "warn",
    // Relative addresses also work behind a proxy that serves the relay under a path.
    base: "./",
    resolve: { conditions: ["hookline-source", ...defaultClientConditions] },
    build: {
      outDir: join(root, "apps", "relay", "assets", "web"),
      emptyOutDir: true,
      target: "es2023",
      // The content security policy allows no data: URL.
      assetsInlineLimit: 0,
      modulePreload: false,
      reportCompressedSize: false,
      license: { fileName: "assets/licenses.txt" }
    }
  })
