import { defineHook } from "@hookline/core"
import { decide } from "./decide.js"

export default defineHook("new-plugin", decide)
