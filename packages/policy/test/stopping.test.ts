import { expect, it } from "vitest"
import { canStop, programsOfGuards } from "../src/index.ts"
import { layersOf } from "./support.ts"

const claude = { agent: "claude", hooks: { PreToolUse: { records: ["tool.requested"], enforces: ["deny"] } } }
const layerWith = async (rule) => (await layersOf(JSON.stringify({ rules: [{ id: "r", ...rule }] })))[0]

it.each([
  ["gitleaks protect", ["gitleaks"]],
  ["\n/opt/bin/scan;echo done\n", ["/opt/bin/scan"]],
  ["~/bin/scan", ["~/bin/scan"]],
  ['"$HOME/bin/scan" --staged', ["~/bin/scan"]],
  ['"$HOME"/bin/scan', ["~/bin/scan"]],
  ['"/opt/my tools/scan"', []],
  ["scan>/dev/null", ["scan"]],
  ["command -v scan || exit 0; scan", []],
  ["./scripts/check.sh", []],
  ["scripts/check.sh", []],
  ["LEVEL=1 scan", []],
  ["check () { scan; }; check", []],
  ["$SCANNER protect", []]
])("knows which program the guard %j cannot do without", async (run, programs) => {
  const layer = await layerWith({ match: { agent: "claude", command: "git commit" }, run })
  expect(programsOfGuards(layer, claude).map(({ program }) => program)).toEqual(programs)
  expect(programsOfGuards(layer, { ...claude, agent: "cursor" })).toEqual([])
})

it.each([
  [{ agent: "cl*" }, false],
  [{ agent: "cursor" }, true],
  [{ agent: "claude", command: "ls -l" }, true]
])("takes a rule with the exception %j for one that can stop Claude Code: %s", async (except, stops) => {
  expect(canStop(await layerWith({ match: { command: "ls" }, except, action: "deny", reason: "R" }), claude)).toBe(
    stops
  )
})
