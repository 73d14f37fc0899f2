import { type Filter, Store } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { MachineState, stateOf } from "../../machines/state.ts"
import { type Answering, defineList, fromStart } from "../define.ts"

/** A time alone hides none, since the machines that have gone quiet are among those that one looks for. */
const didSuchWork = (filter: Filter): Answering<(machine: string) => boolean> => {
  const { machine: _m, user: _u, agent: _a, since: _s, until: _t, limit: _l, ...onWork } = filter
  if (Object.values(onWork).every((value) => value === undefined)) return Effect.succeed(() => true)
  return Effect.map(
    Effect.flatMap(Store, (store) => store.team("machine", { ...filter, limit: undefined })),
    (shares) => (machine) => shares.some(({ name }) => name === machine)
  )
}

/** Those that are not guarded come first. */
const states = (filter: Filter): Answering<ReadonlyArray<MachineState>> =>
  Effect.gen(function* () {
    const [{ machine, user, agent }, hasWorked] = [filter, yield* didSuchWork(filter)]
    const [{ senders, policyHash }, now] = [yield* (yield* Store).senders, yield* Clock.currentTimeMillis]
    return senders
      .filter((sender) => sender.machine === (machine ?? sender.machine) && hasWorked(sender.machine))
      .map((sender) => stateOf(sender, policyHash, now))
      .filter((state) => user === undefined || (state.user ?? ".") === user)
      .filter(({ agents, reportedAt }) => agent === undefined || !reportedAt || agents.some(({ id }) => id === agent))
      .sort((a, b) => Number(a.guarded) - Number(b.guarded))
  })

export const machines = defineList({
  name: "machines",
  summary: "Which of a relay's machines are guarded, by their own word",
  route: "/v1/machines",
  role: "read",
  input: {},
  output: () => Schema.Array(MachineState),
  ...fromStart(states)
})
