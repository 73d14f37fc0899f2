// The Chromium on PATH, driven by Playwright. Plain JavaScript, so that benchmarks can use it too.
import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { chromium } from "playwright-core"

export const launchBrowser = () => {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find((path) => existsSync(path))
  if (!executablePath) throw new Error("There is no `chromium` on PATH. On Debian: apt-get install chromium")
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] })
}
