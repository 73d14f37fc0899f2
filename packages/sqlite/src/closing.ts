/**
 * The prebuilt engine keeps a closed file open until its statements are collected, and has no other way to end them.
 * Call this before deleting a database that this process has used: Windows refuses while it is open.
 */
export const releaseClosedFiles = (): void => {
  if (process.platform !== "win32") return
  process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc")
  process.getBuiltinModule("node:vm").runInNewContext("gc()")
}
