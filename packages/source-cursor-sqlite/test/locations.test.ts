import { makeSandbox } from "@hookline/testkit"
import { expect, it } from "vitest"
import { history } from "../src/index.ts"
import { globalFile, makeProfile } from "./profile.ts"

const windowsPath = "/usr/bin:/mnt/c/Users/Dev A/AppData/Local/Microsoft/WindowsApps"

it.each([
  ["linux", "/h", {}, ["/h/.config/Cursor/User", "/h/.config/Cursor Nightly/User", "/h/.cursor"]],
  ["linux", "/h", { XDG_CONFIG_HOME: "/x", CURSOR_DATA_DIR: "/d" }, ["/x/Cursor/User", "/x/cursor", "/d"]],
  ["linux", "/h", { WSL_DISTRO_NAME: "Ubuntu", PATH: windowsPath }, ["/mnt/c/Users/Dev A/AppData/Roaming/Cursor/User"]],
  ["linux", "/h", { WSL_DISTRO_NAME: "Ubuntu", USER: "dev" }, ["/mnt/c/Users/dev/AppData/Roaming/Cursor/User"]],
  ["darwin", "/h", {}, ["/h/Library/Application Support/Cursor/User", "/h/.cursor"]],
  ["win32", "C:\\h", { APPDATA: "D:\\Roaming" }, ["D:\\Roaming\\Cursor\\User", "C:\\h\\.cursor"]]
] as const)("looks in the right places on %s in %s with %j", async (platform, home, env, roots) => {
  expect(await makeSandbox({ platform, home, env }).run(history.roots)).toEqual(expect.arrayContaining([...roots]))
})

it.each([
  ["", 6],
  [".config/Cursor", 2],
  [".config/Cursor/User", 2],
  [globalFile, 1],
  [".cursor", 4],
  ["nowhere", 0]
])("finds what is at ~/%s", async (path, count) => {
  const profile = await makeProfile("2-inline", "7-cli-store", "8-transcripts")
  expect(await profile.units(profile.at(path))).toHaveLength(count)
})
