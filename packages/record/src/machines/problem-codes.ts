// The dashboard takes this file in, so it imports nothing.

/** What each code means. Those of the first two groups keep a machine from being guarded. */
export const problemCodes = {
  unreported:
    "It has sent no report with this token: it has not been given it, has an older hookline, or only posts hooks.",
  quiet: "It has not reported for a day.",
  "stale-policy": "Its copy of the team's policy is not the one that the relay hands out.",
  "no-policy": "Neither the team's policy nor the system's is in force with a rule that can stop an agent.",
  "untrusted-guards": "The team's policy guards calls with commands, and the user has not run `hookline trust --team`.",
  "missing-guard": "A rule of the team's or the system's guards calls with a program that the machine lacks.",
  "no-agent": "No agent was found on it.",
  "other-sender": "Another machine has used its token within a day, and was not guarded.",

  "no-hooks": "An agent has no hooks.",
  "project-only": "An agent has hooks only in some projects.",
  "record-only": "An agent's hooks only record.",
  "hooks-off": "An agent ignores its hooks: they are switched off, not approved, or in a file that it rejects.",
  "hooks-changed": "An agent's hooks are not those that `hookline init` writes.",
  "hooks-failed": "An agent's hook failed when it was run with a test payload.",
  "hooks-silent": "An agent has worked without running its hooks.",

  paused: "The user has paused their own rules. The team's and the system's stay in force.",
  runtime: "The copy of hookline that hooks run is stale or broken.",
  policy: "A policy or a plugin's guard has a mistake.",
  "policy-fetch": "It could not fetch the team's policy.",
  undelivered: "A relay or a collector has not taken its events.",
  timeouts: "An agent does not wait long enough for the policy's commands.",
  plugin: "A plugin did not load.",
  mcp: "An agent cannot start the MCP server.",
  store: "Its store or its settings cannot be used.",
  "disk-full": "Its disk is full.",
  unreadable: "It has kept aside payloads that it could not read.",
  errors: "Hooks have logged errors within a day.",
  settings: "A setting has no effect, or not the one that was meant."
} as const

/** A kind of problem. A newer sender may have more. */
export type ProblemCode = keyof typeof problemCodes
