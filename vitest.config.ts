import { defineConfig } from "vitest/config"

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
          include: ["{apps,packages}/*/test/**/*.test.ts", "examples/*/*.test.js", "test/{e2e,fuzz}/**/*.test.ts"]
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
