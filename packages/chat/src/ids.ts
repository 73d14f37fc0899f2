import { randomBytes } from "node:crypto"

const largest = 2n ** 56n - 1n
let last = 0n

/** An id that sorts after all earlier ones. A session's sorts before them, as OpenCode's does. */
export const newId = (prefix: "ses" | "msg" | "prt" | "per" | "evt"): string => {
  const now = BigInt(Date.now()) * 4096n
  last = now > last ? now : last + 1n
  const order = prefix === "ses" ? largest - last : last
  return `${prefix}_${order.toString(16).padStart(14, "0")}${randomBytes(6).toString("hex")}`
}
