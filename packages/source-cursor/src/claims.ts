import type { Envelope } from "@hookline/core"
import { hasProperty } from "effect/Predicate"

/** Cursor runs Claude Code's hooks, and names its version in every payload. */
export const claims = ({ payload }: Envelope): boolean => hasProperty(payload, "cursor_version")
