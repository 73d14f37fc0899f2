import type { Envelope } from "@hookline/core"
import { hasProperty } from "effect/Predicate"

/** Its variables prove nothing, since another agent started from its shell inherits them. */
export const claims = ({ payload }: Envelope): boolean =>
  ["hookEventName", "workspaceRoot"].every((key) => hasProperty(payload, key))
