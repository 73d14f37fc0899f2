import { defineConfig } from "vitest/config"

const everyTest = ["{apps,packages}/*/test/**/*.test.ts", "examples/*/*.test.js", "test/{e2e,fuzz}/**/*.test.ts"]

/** The other tests take a POSIX shell, links, file modes or POSIX paths for granted. */
const onWindows = ["{apps/web,packages/{share,sink-otlp}}/test/**/*.test.ts", "test/e2e/any-system.test.ts"]

const isWindows = process.platform === "win32"
// This file is loaded once more for each project.
if (isWindows && !process.env.VITEST_WARNED)
  console.error(`The other tests need Linux or macOS, so Windows runs only ${onWindows.join(" and ")}`)
process.env.VITEST_WARNED = "1"

export default defineConfig({
  // Packages import each other's source, so that a unit test needs no build.
  ssr: { resolve: { conditions: ["hookline-source"] } },
  test: {
    setupFiles: ["test/support/isolate.ts"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: isWindows ? onWindows : everyTest
        }
      },
      {
        extends: true,
        test: { name: "real", include: ["test/real/*.test.ts"], exclude: ["**/*.long.test.ts"], testTimeout: 180_000 }
      },
      { extends: true, test: { name: "long", include: ["test/real/*.long.test.ts"], testTimeout: 180_000 } },
      {
        extends: true,
        test: {
          name: "install",
          include: ["test/install/*.test.ts"],
          globalSetup: "test/install/npm-settings.ts",
          testTimeout: 400_000
        }
      }
    ]
  }
})
