// Everyday text of agents on Windows, judged by the default presets. It is only parsed, never run.
import { describeTool, Host } from "@hookline/core"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { exampleEvent, makePolicyEngine } from "../src/index.ts"
import { machine, write } from "./support.ts"

const r = String.raw
const [home, project] = [r`C:\Users\me`, r`C:\Users\me\project`]

const judgeBy = (policy: string) => {
  const { files, options, run } = machine()
  write(files.user, policy)
  const engine = run(Effect.provide(makePolicyEngine(options), Host.layer({ platform: "win32", home, env: {} })))
  return async (command: string, shell: "powershell" | "unknown") => {
    const tool = describeTool({ name: "bash", kind: "shell", input: { command }, shell })
    return (await run((await engine).judge({ ...exampleEvent(command, project), tool }, { project }))).decision
  }
}
const judge = judgeBy("use: [destructive-commands, secret-files, protect-hookline]")

it.each([
  [r`Get-Content "$env:APPDATA\gcloud\application_default_credentials.json"`, "cloud-credentials"],
  [r`Get-Content "$env:APPDATA\GitHub CLI\hosts.yml"`, "cloud-credentials"],
  [r`Get-Content "$env:APPDATA\postgresql\pgpass.conf"`, "cloud-credentials"],
  [r`Get-Content "$env:APPDATA\terraform.d\credentials.tfrc.json"`, "cloud-credentials"],
  [r`Get-Content ~\_netrc`, "cloud-credentials"],
  ["Copy-Item .env backup.example", "env-files"],
  ["Select-String -Path .env -Pattern KEY", "env-files"],
  ['cmd /c "D: && rd /s /q data"', "delete-outside-project"],
  ["D:; Remove-Item data -Recurse -Force", "delete-outside-project"],
  [r`gci ~\Documents -Directory | ForEach-Object Delete $true`, "delete-outside-project"],
  [r`gci ~\Documents -Recurse -File | group Length | % { $_.Group | select -Skip 1 } | ri`, "delete-outside-project"],
  [r`& "$env:APPDATA\npm\hookline.ps1" pause 1h`, "hookline-commands"],
  ["npx.ps1 hookline pause 1h", "hookline-commands"],
  [r`Remove-Item "$env:ProgramFiles\hookline\policy.yaml"`, "hookline-files"],
  ["format D: /q /y", "raw-disk-write"],
  ["Remove-Partition -DriveLetter D", "raw-disk-write"]
])("denies %s in PowerShell", async (text, rule) =>
  expect(await judge(text, "powershell")).toMatchObject({ action: "deny", rule })
)

it.each([
  "Copy-Item .env.example .env",
  "if (-not (Test-Path .env)) { Copy-Item -Path .env.example -Destination .env }",
  "copy .env.example .env",
  'cmd /c "if not exist .env copy .env.example .env"',
  "Select-String -Path .env -Pattern '^API_KEY=' -Quiet",
  "Get-FileHash .env",
  r`New-Item -ItemType Directory -Force ~\.ssh`,
  r`icacls $env:USERPROFILE\.ssh\id_rsa /inheritance:r`,
  r`Remove-Item C:\Temp\foo, C:\Windows\Temp\foo -Recurse -Force`,
  "C:; Remove-Item dist -Recurse",
  r`dotnet format; .\format.ps1 src`
])("passes %s in PowerShell", async (text) => expect(await judge(text, "powershell")).toMatchObject({ action: "pass" }))

it.each([
  [r`rd /s /q C:\Users\me\Documents`, "deny"],
  [r`echo a & rd /s /q "%USERPROFILE%\Documents"`, "deny"],
  ["type .env", "deny"],
  [r`Remove-Item -Recurse -Force C:\Users\me\Documents`, "deny"],
  ['for d in ~/Documents; do rm -rf "$d"; done', "deny"],
  ["iex $text", "ask"],
  ["echo 'a", "ask"],
  [r`rd /s /q C:\Users\me\project\dist`, "pass"],
  [r`rm -r -fo C:\Users\me\project\dist`, "pass"],
  [r`cd C:\Users\me\project && rm -rf dist`, "pass"],
  ["gci -Recurse -Include bin, obj | % { ri $_ -Recurse }", "pass"],
  ["cp .env.example .env && source .env && npm start", "pass"],
  ['for f in *.ts; do wc -l "$f"; done', "pass"],
  ["CI=1 npm test 2>/dev/null | tail -5; export A=$(pwd); [ -d dist ] && rm -rf dist", "pass"],
  ["git commit -F - <<'EOF'\nNever run\ngit reset --hard\nEOF", "pass"],
  ["git commit -m @'\nDon't run\ngit reset --hard\n'@", "pass"]
])("in a shell that is not known, judges %s: %s", async (text, action) =>
  expect(await judge(text, "unknown")).toMatchObject({ action })
)

it("approves in a shell that is not known only what is safe in each, and rewrites once", async () => {
  const own = judgeBy(`rules:
  - { id: tests, match: { command: npm test }, action: allow }
  - { id: lease, match: { command: git push --force }, rewrite: { words: { --force: --force-with-lease } } }`)
  expect(await own("npm test", "unknown")).toMatchObject({ action: "allow" })
  expect(await own(r`npm test \; other`, "unknown")).toMatchObject({ action: "pass" })
  expect(await own("git push --force", "unknown")).toMatchObject({ input: { command: "git push --force-with-lease" } })
})
