import * as Schema from "effect/Schema"
import { board, SessionStatus } from "../../live/board.ts"
import { defineList, fromStart } from "../define.ts"

export const status = defineList({
  name: "status",
  summary: "What the sessions of the last day are doing, with those that wait for you first",
  route: "/v1/status",
  role: "read",
  input: {},
  output: () => Schema.Array(SessionStatus),
  ...fromStart(board)
})
