// Acme is an invented agent. It runs the commands in .acme/hooks.json with JSON on stdin, and exit 2 refuses a call.
import { definePlugin } from "@hookline/core"
import { installer } from "./installer.js"
import { translator } from "./translator.js"

export default definePlugin({
  id: "acme",
  agent: { name: "Acme Agent", gaps: ["A hook cannot ask the user, so `ask` denies."] },
  translator,
  installer
})
