import { EventFields } from "@hookline/core"
import * as Schema from "effect/Schema"

const findings = Schema.Array(
  Schema.Struct({
    level: Schema.Literal("problem", "note"),
    /** The kind of a problem, as a relay is told it. */
    code: Schema.optional(Schema.String),
    message: Schema.String,
    fix: Schema.optional(Schema.String),
    voidsFile: Schema.optional(Schema.Boolean),
    skipsHeadless: Schema.optional(Schema.Boolean),
    /** `doctor --fix` can put it right. */
    fixable: Schema.Boolean
  })
)

/** What `doctor` found, as JSON. */
export const HealthReport = Schema.Struct({
  ok: Schema.Boolean,
  home: Schema.String,
  findings,
  agents: Schema.Array(
    Schema.Struct({
      id: Schema.String,
      name: Schema.String,
      found: Schema.Boolean,
      files: Schema.Array(Schema.String),
      mcpFiles: Schema.optional(Schema.Array(Schema.String)),
      lastEvent: Schema.optional(EventFields.pick("type", "time")),
      findings
    })
  )
})
export type HealthReport = typeof HealthReport.Type
