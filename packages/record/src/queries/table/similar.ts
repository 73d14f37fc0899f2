import { findSimilar, Similar } from "@hookline/insights"
import * as Schema from "effect/Schema"
import { defineSingle } from "../define.ts"
import { subject } from "../parameters.ts"

export const similar = defineSingle({
  name: "similar",
  summary: "Find the tools and programs closest to a name that does not exist",
  route: "/v1/similar",
  // It lists this machine's programs, which are no part of the record.
  role: "admin",
  input: { name: subject("name", "A tool or a program") },
  output: () => Schema.Array(Similar),
  answer: (filter, { name }) => findSimilar(name, filter)
})
