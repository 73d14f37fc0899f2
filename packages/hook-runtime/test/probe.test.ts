import { expect, it } from "vitest"
import { windowsPowerShell } from "../src/health/probe.ts"

it("finds PowerShell on Windows without a PATH", () => {
  expect(windowsPowerShell({ SystemRoot: "D:\\WINDOWS" })).toBe(
    "D:\\WINDOWS\\System32\\WindowsPowerShell\\v1.0\\powershell.exe"
  )
})
