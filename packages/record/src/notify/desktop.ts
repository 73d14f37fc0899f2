// Each system's own program shows the notice. Its words are arguments or variables, and never a part of a script.
import { Host, type HostService } from "@hookline/core"
import * as Effect from "effect/Effect"
import { type Notice, type Unsent, withoutMarkup } from "./notice.ts"

const appleScript = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"]

/** A toast must name an installed app, and PowerShell is one that is always there. */
const toast = [
  "$ErrorActionPreference = 'Stop'",
  "$toasts = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]",
  "$xml = $toasts::GetTemplateContent('ToastText02')",
  "$lines = $xml.GetElementsByTagName('text')",
  "$lines.Item(0).InnerText = $env:HOOKLINE_NOTICE_TITLE",
  "$lines.Item(1).InnerText = $env:HOOKLINE_NOTICE_MESSAGE",
  "$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  "$toasts::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))"
].join("; ")

/** The program that shows a notice on a system, and its arguments. */
export const desktopCommand = (
  platform: NodeJS.Platform,
  { title, message }: Pick<Notice, "title" | "message">
): readonly [program: string, ...args: ReadonlyArray<string>] => {
  if (platform === "darwin") return ["osascript", ...appleScript.flatMap((line) => ["-e", line]), "--", title, message]
  if (platform === "win32") return ["powershell", "-NoProfile", "-NonInteractive", "-Command", toast]
  // notify-send reads escapes in the body, and the desktop reads markup.
  return ["notify-send", "--app-name=hookline", "--", title, withoutMarkup(message).replaceAll("\\", "\\\\")]
}

/** Where that program is, or what to install. */
export const findDesktopProgram = ({ platform, which }: HostService): Effect.Effect<string, Unsent> => {
  const [program] = desktopCommand(platform, { title: "", message: "" })
  const fix = program === "notify-send" ? "Install libnotify's tools" : "Put it on PATH"
  const message = `Desktop notices need ${program}, which is not found. ${fix}, or set notify.desktop to false.`
  return Effect.flatMap(which(program), (path) => (path ? Effect.succeed(path) : Effect.fail({ message })))
}

/** Shows a notice on this machine's desktop. */
export const sendToDesktop = (notice: Notice): Effect.Effect<void, Unsent, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const [program, [name, ...args]] = [yield* findDesktopProgram(host), desktopCommand(host.platform, notice)]
    const env = {
      // Some agents hide the variables by which the desktop is found, and this is where systemd has it.
      ...(process.getuid && { XDG_RUNTIME_DIR: `/run/user/${process.getuid()}` }),
      ...host.env,
      HOOKLINE_NOTICE_TITLE: notice.title,
      HOOKLINE_NOTICE_MESSAGE: notice.message
    }
    yield* Effect.async<void, Unsent>((resume) => {
      const { execFile } = process.getBuiltinModule("node:child_process")
      execFile(program, args, { env, timeout: 10_000, windowsHide: true }, (error, _, stderr) => {
        const why = stderr.trim().split("\n")[0] || (error?.killed ? "it did not end" : `exit code ${error?.code}`)
        resume(error ? Effect.fail({ message: `${name} showed no notice: ${why}` }) : Effect.void)
      })
    })
  })
