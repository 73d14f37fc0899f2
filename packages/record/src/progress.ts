export { Progress, type ShowProgress, withProgress } from "@hookline/core/support"
