export { type Age, ambiguity, readAge } from "@hookline/core/support"
export * from "./change-setting.ts"
export * from "./error-log.ts"
export * from "./files.ts"
export * from "./home.ts"
export * from "./lock.ts"
export * from "./mask.ts"
export * from "./own-files.ts"
export * from "./project.ts"
export * from "./reserve.ts"
export * from "./services.ts"
export {
  defaultSettings,
  loadSettings,
  mayNotify,
  type PluginEntry,
  pluginEntries,
  Settings,
  type SettingsService,
  type SettingValues
} from "./settings.ts"
export { trackingFindings } from "./track-tools.ts"
