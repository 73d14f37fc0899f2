import type { Judgement } from "./judge.ts"
import { effectsOf } from "./rule.ts"
import { type Command, readable } from "./shell/command.ts"
import { outward } from "./spelling.ts"

/** A judgement as plain data, for people and for `--json`. `<?>` stands for what is only known once the text runs. */
export interface Explanation {
  /** The call as it was read: each command, or the tool itself, with the paths that it touches. */
  readonly steps: ReadonlyArray<{
    readonly command?: string | undefined
    readonly paths: ReadonlyArray<{ readonly kind: string; readonly path: string }>
  }>
  /** The rules that apply. */
  readonly rules: ReadonlyArray<{
    readonly id: string
    readonly layer: string
    readonly file: string
    readonly preset?: string | undefined
    readonly effects: ReadonlyArray<string>
    /** Its command, which would run and might still stop the call. */
    readonly run?: string | undefined
    readonly audit: boolean
  }>
  readonly errors: ReadonlyArray<string>
}

const quoted = (word: string): string => (word === "" || /\s/.test(word) ? JSON.stringify(word) : word)

export const commandLine = ({ name, args }: Command): string =>
  readable([name, ...args].map(({ value }) => quoted(value)).join(" "))

export const shownPath = (path: string): string => readable(outward(path).replace(/^\/(?=\uE000)/, ""))

/** Says how a call was read, and which rules apply to it. */
export const explainJudgement = ({ call, hits, errors }: Judgement): Explanation => ({
  steps: call.parts().steps.map(({ command, targets }) => ({
    command: command?.program ? commandLine(command) : undefined,
    paths: targets().map(({ kind, path }) => ({ kind, path: shownPath(path) }))
  })),
  rules: hits.map(({ rule, layer, audit }) => ({
    id: rule.id,
    layer: layer.name,
    file: layer.path,
    preset: rule.preset,
    effects: effectsOf(rule),
    run: rule.run,
    audit
  })),
  errors
})
