import { actions, eventTypes, toolKinds } from "@hookline/core"
import * as Schema from "effect/Schema"
import { presetNames } from "../presets.ts"

const field = <A, I>(schema: Schema.Schema<A, I>, description: string) =>
  Schema.optionalWith(schema, { exact: true }).annotations({ description })

const list = <A, I>(item: Schema.Schema<A, I>, description: string) => field(Schema.Array(item), description)

const Text = Schema.String
const Kind = Schema.Literal(...toolKinds)
const Type = Schema.Literal(...eventTypes)
const Duration = Schema.Union(Text, Schema.JsonNumber)
const Mode = Schema.Literal("enforce", "audit")
const Input = Schema.Record({ key: Schema.String, value: Schema.Unknown })

const Clause = Schema.Struct({
  agent: list(Text, "The agent's id"),
  type: list(Type, "The event's type. The default is a request to use a tool, or turn.ended with keep_working"),
  kind: list(Kind, "The tool's kind. Beside path, also what a shell command does to that path"),
  tool: list(Text, "The agent's own name for the tool; * matches anything"),
  server: list(Text, "The MCP server; * matches anything"),
  path: list(Text, "A glob for the paths of file tools, patches and shell commands, or for what a turn changed"),
  recursive: field(Schema.Boolean, "Whether a shell command deletes the path with everything below it"),
  command: list(Text, "In parsed shell text: the program, its subcommand, any further words"),
  exists: field(Schema.Boolean, "Whether the path is there already"),
  branch: list(Text, "The branch of the repository that the call is in; * matches anything"),
  env: field(
    Schema.Record({ key: Text, value: Schema.Array(Text) }),
    "The values of variables, as the shell text sets them, else the agent's; * matches anything"
  ),
  when: field(Text, "A CEL expression over event")
}).annotations({ identifier: "Match", description: "Keys combine with and, lists with or" })

const Rewrite = Schema.Struct({
  program: field(Text, "Replaces the name of the program"),
  words: field(Schema.Record({ key: Text, value: Text }), 'Replaces flags or other words; "" removes one'),
  input: field(Input, "Sets fields of the tool's native input"),
  within: field(Text, "A project's folder: only what runs in it or below it is changed")
})

const callFields = {
  command: field(Text, "Shell text"),
  shell: field(Schema.Literal("powershell"), "The language of command"),
  path: field(Text, "The path that a file tool is given"),
  kind: field(Kind, "The default is shell with a command, and read with a path"),
  tool: field(Text, "The tool's name"),
  server: field(Text, "The MCP server"),
  input: field(Input, "The tool's native input"),
  agent: field(Text, "The agent's id"),
  type: field(Type, "The event's type"),
  text: field(Text, "The prompt or message"),
  becomes: field(Text, "The shell text after the rule's rewrite"),
  exists: field(Schema.Boolean, "Whether its paths are there already. The default is false"),
  branch: field(Text, "The project's branch"),
  env: field(Schema.Record({ key: Text, value: Text }), "The agent's variables"),
  spend: field(
    Schema.Struct({ day: field(Schema.JsonNumber, "Today"), session: field(Schema.JsonNumber, "In its session") }),
    "The dollars spent so far. The default is none"
  )
}

const Example = Schema.Union(Text.annotations({ description: "Shell text" }), Schema.Struct(callFields)).annotations({
  identifier: "Example"
})

const Test = Schema.Struct({
  ...callFields,
  expect: Schema.Literal(...actions).annotations({ description: "What the whole policy must decide" })
})

const Rule = Schema.Struct({
  id: Text.annotations({ description: "Names the rule in denials and in the record" }),
  match: list(Clause, "What the rule applies to"),
  except: list(Clause, "What it leaves alone"),
  action: field(Schema.Literal(...actions), "allow skips the agent's own approval prompt"),
  reason: field(Text, "Why, and what to do instead. The model reads it"),
  context: field(Text, "Text for the model"),
  rewrite: field(Rewrite, "Changes the call without approving it"),
  keep_working: field(Text, "At the end of a turn, what the agent should go on with"),
  run: field(Text, "Shell text to run in the project's root. {files} stands for the matching paths"),
  timeout: field(Duration, "How long run may take, such as 30s or 5m. The default is 1m"),
  attempts: field(Schema.JsonNumber, "How often a failing run sends the agent back for one prompt. The default is 3"),
  output: field(Schema.Literal("context"), "context gives the model what run prints when it succeeds too"),
  background: field(Schema.Boolean, "The agent does not wait for run, which is only recorded"),
  mode: field(Mode, "audit records what this rule would do, and does nothing"),
  examples: field(
    Schema.Struct({
      match: list(Example, "Calls that the rule must apply to"),
      no_match: list(Example, "Calls that it must leave alone")
    }),
    "Checked by hookline policy test"
  )
})

export const Policy = Schema.Struct({
  version: field(Schema.Literal(1), "The version of the format"),
  use: list(Schema.Literal(...presetNames), "Bundled presets"),
  disable: list(Text, "The ids of preset rules to leave out"),
  mode: field(Mode, "audit records what this file would do, and does nothing"),
  on_error: field(Schema.Literal("pass", "deny"), "What a failure inside hookline means. The default is pass"),
  on_opaque: field(Schema.Literal("ask", "deny", "pass"), "For a call that cannot be judged. The default is ask"),
  hooks_from: list(Text, "An agent whose own command hooks run in every other agent too"),
  rules: list(Rule, "Deny beats ask beats allow, in any order. Commands run in this order"),
  tests: list(Test, "Calls that hookline policy test puts to this whole file, with its presets")
}).annotations({ title: "hookline policy" })

/** A checked policy file. It is plain JSON, and every key that takes a list holds one. */
export type Policy = typeof Policy.Type
/** One rule of a policy file. */
export type Rule = typeof Rule.Type
export type Clause = typeof Clause.Type
export type Rewrite = typeof Rewrite.Type
/** A call that a rule must, or must not, match. */
export type Example = typeof Example.Type

/** A call, and what the whole policy must decide about it. */
export type Test = typeof Test.Type

/** Whether a test says what happens. One that does not would pass under any policy. */
export const namesCall = ({ command, path, tool, server, kind, type }: Test): boolean =>
  [command, path, tool, server, kind, type].some((value) => value?.trim())
