// A terminal for an agent's own screen. tmux answers the questions that such a screen asks of its terminal.
import { join } from "node:path"
import { onTestFinished } from "vitest"
import { cli, isAlive, until } from "../support/machine.js"

/** Runs hookline in a terminal, away from the project, so that an agent is in its folder only if hookline takes it there. */
export const inTerminal = (machine, args: Array<string>, env: Record<string, string>) =>
  onScreen(machine, [process.execPath, cli, ...args], { env, cwd: machine.home })

/** Runs a program in a terminal of its own until the test ends. */
export const onScreen = async (machine, command: Array<string>, options) => {
  const tmux = async (...words) =>
    (await machine.run("tmux", ["-u", "-f", "/dev/null", "-S", join(machine.root, "tmux"), ...words], options)).stdout
  const start = ["new-session", "-d", "-x", "150", "-y", "60", "-P", "-F", "#{pane_pid}", ...command]
  const pid = Number(await tmux(...start, ";", "set", "remain-on-exit", "on"))
  const text = () => tmux("capture-pane", "-p", "-S", "-")
  const close = async () => {
    await tmux("kill-server")
    await until(() => !isAlive(pid), "hookline to end with its terminal")
  }
  onTestFinished(close)
  const waitFor = (condition, what: string) =>
    until(
      async () => {
        await new Promise((resolve) => setTimeout(resolve, 200))
        return condition()
      },
      what,
      4
    ).catch(async (error) => {
      throw new Error(`${error.message}. The screen:\n${(await text()).trim()}`)
    })
  const shows = (words: string) => waitFor(async () => (await text()).includes(words), `"${words}"`)
  return {
    pid,
    text,
    shows,
    waitFor,
    press: (key: string) => tmux("send-keys", key),
    /** Types a prompt, and presses Enter until it is sent: an Enter right after the text is taken for part of a paste. */
    send: async (prompt: string, isSent: () => boolean) => {
      await tmux("send-keys", "-l", prompt)
      await shows(prompt)
      await waitFor(async () => isSent() || void (await tmux("send-keys", "Enter")), "the prompt to be sent")
    }
  }
}
