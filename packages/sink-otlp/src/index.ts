export { ignoredVariables, isForAnother, isSwitchedOff, type OtlpOptions, tracesUrl } from "./config.ts"
export * from "./sink.ts"
