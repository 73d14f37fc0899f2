// Commands here are only read, never run.
import { ok } from "node:assert/strict"
import * as Schema from "effect/Schema"
import { Decision } from "../../../packages/core/src/index.ts"
import { waitsIn } from "../../../packages/core/src/install.ts"
import { endOf } from "../../../packages/hook-runtime/src/run/output.ts"
import { exampleEvent } from "../../../packages/policy/src/examples.ts"
import { scriptOf } from "../../../packages/policy/src/work/script.ts"
import { commandHooks } from "../../../packages/source-claude/src/command-hooks/index.ts"
import { hooksIn } from "../../../packages/source-claude/src/command-hooks/list.ts"
import type { Target } from "../harness.ts"
import { mutateText, mutateValue } from "../mutate.ts"

const handler = { type: "command", command: "$CLAUDE_PROJECT_DIR/a.sh", timeout: 5 }
const hooks = {
  PreToolUse: [
    {
      matcher: "Edit|Write",
      hooks: [
        { ...handler, if: "Write(src/**/*.ts)" },
        { ...handler, args: ["a"] }
      ]
    }
  ],
  Stop: [{ hooks: [handler] }]
}
const patch =
  "*** Begin Patch\n*** Add File: src/a.ts\n+a\n*** Update File: b\n*** Move to: c\n@@\n-x\n+y\n*** End Patch"
const reply = {
  decision: "block",
  reason: "No",
  hookSpecificOutput: { permissionDecision: "ask", updatedInput: { content: "b" } }
}

export const commandTargets: Array<Target> = [
  {
    name: "Claude Code's hooks are listed, given a call, and understood",
    make: (random) => ({
      hooks: mutateValue(random, hooks),
      patch: mutateText(random, patch),
      reply: mutateValue(random, reply)
    }),
    check: (input) => {
      const event = exampleEvent({ kind: "edit", input: { patch: input.patch } }, "/p")
      const occasion = { event, project: "/p", touches: () => ({ commands: [], paths: [] }) }
      for (const hook of hooksIn({ file: "/s", isFromProject: false, env: {}, hooks: Object(input.hooks) }, "/p")) {
        for (const { stdin } of commandHooks.inputsFor(hook, occasion)) JSON.parse(stdin)
        const output = { exitCode: 0, stdout: JSON.stringify(input.reply) ?? "", stderr: "" }
        Schema.validateSync(Decision)(commandHooks.decisionOf(hook, output, event))
      }
    }
  },
  {
    name: "a rule's command, its output and an installed timeout are read",
    make: (random) =>
      mutateText(random, `test -z "$(fmt {files})" # it's\n\x1b[31m Stop user --managed-by=hookline --wait=900`),
    check: (text) => {
      scriptOf(text)
      ok(endOf(text, 20).length < 50)
      ok(Object.values(waitsIn(text)).every(Number.isInteger))
    }
  }
]
