import { onTestFinished } from "vitest"
import { makeMachine } from "./machine.js"

/** A scratch machine that lasts for the running test. */
export const useMachine = () => {
  const machine = makeMachine()
  onTestFinished(machine.dispose)
  return machine
}
