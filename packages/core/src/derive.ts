// The parts of `deriveSession`, for a store that keeps what it derives.
export { type Call, type CallGroup, describeCall, durationOf, outlineOf } from "./derive/calls.ts"
export { type Change, changesOf } from "./derive/changes.ts"
export {
  type Course,
  courseOf,
  isQuestionTool,
  type Moment,
  questionTools,
  type State,
  states
} from "./derive/course.ts"
export { forkedAt, isTotal, isWork, ownPartOf, totalsAtFork } from "./derive/fork-totals.ts"
export { countFresh, settledLength } from "./derive/fresh.ts"
export { firstIndex, groupBy, laneOf, largest } from "./derive/lanes.ts"
export { longestMs, plausibleSpan, withPlausibleNumbers, withPlausibleTimes } from "./derive/plausible.ts"
export { cutsOf } from "./derive/settle/cuts.ts"
export { type Settlement, settle, soughtAfter } from "./derive/settle/settlement.ts"
export { type Survey, surveyOf } from "./derive/settle/survey.ts"
export { asWitness } from "./derive/settle/usage.ts"
export { describeThing } from "./derive/things.ts"
export { sumUsage, type Terms, totalTokens, type UsageEntry, type UsageTotals } from "./derive/totals.ts"
export { describeEnding } from "./derive/turns.ts"
