// `tree-kill` and `pidtree` would not do: they need `ps`, which a minimal Linux lacks.
import { spawnSync } from "node:child_process"
import { readdirSync, readFileSync } from "node:fs"
import { unlessThrown } from "@hookline/core/support"
import { inSystem32 } from "../system32.ts"

const parents = (): ReadonlyArray<readonly [pid: number, parent: number]> => {
  if (process.platform !== "linux") {
    const text = spawnSync("/bin/ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8", timeout: 1000 }).stdout ?? ""
    return Array.from(text.matchAll(/(\d+) +(\d+)/g), ([, pid, parent]) => [Number(pid), Number(parent)])
  }
  const parentOf = (pid: number) =>
    /.*\) \S (\d+)/s.exec(unlessThrown(() => readFileSync(`/proc/${pid}/stat`, "utf8")) ?? "")?.[1]
  return (unlessThrown(() => readdirSync("/proc")) ?? [])
    .map(Number)
    .filter(Boolean)
    .map((pid) => [pid, Number(parentOf(pid))])
}

/** Ends a process group. While its leader lives, that includes the descendants that have left the group. */
export const endTree = (leader: number, isAlive: boolean): void => {
  if (process.platform === "win32") {
    if (isAlive) spawnSync(inSystem32("taskkill.exe"), ["/pid", String(leader), "/t", "/f"], { windowsHide: true })
    return
  }
  const [family, all] = [new Set([leader]), isAlive ? parents() : []]
  for (const member of family) for (const [pid, parent] of all) if (parent === member) family.add(pid)
  for (const pid of family)
    for (const target of isAlive ? [-pid, pid] : [-pid]) unlessThrown(() => process.kill(target, "SIGKILL"))
}
