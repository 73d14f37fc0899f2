// Notices are sent by the drain, so no agent waits for one.
import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { type Event, type FileError, Host, Registry } from "@hookline/core"
import { courseOf, type Moment } from "@hookline/core/derive"
import { hashOf } from "@hookline/core/support"
import { Home, loadSettings, logError, type Services, type SettingValues } from "@hookline/home"
import type { Diagnosis } from "@hookline/hook-runtime"
import { type Family, Store, type StoreError } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { proxiesInForce } from "../deliver/variables.ts"
import { changedAt, presenceOf } from "../live/presence.ts"
import { findDesktopProgram, sendToDesktop } from "./desktop.ts"
import { type Notice, noticeOf, type Unsent } from "./notice.ts"
import { addressOf, sendToWebhook } from "./webhook.ts"

type Wishes = NonNullable<SettingValues["notify"]>

/** What is older is no news, as after a drain has long been failing. */
const newsForMs = 5 * 60_000

/** Settings that name occasions and no place mean the desktop. */
const usesDesktop = ({ desktop, webhook, on }: Wishes): boolean => desktop ?? (!webhook && on !== undefined)

/** Sends a notice to every place that the settings name, and gives how each went. */
export const sendNotice = (
  wishes: Wishes,
  notice: Notice
): Effect.Effect<ReadonlyArray<{ readonly place: string; readonly fault: string | undefined }>, never, Services> => {
  const { webhook } = wishes
  const to = (place: string, sending: Effect.Effect<void, Unsent, Services>) =>
    Effect.match(sending, {
      onSuccess: () => ({ place, fault: undefined }),
      onFailure: ({ message }) => ({ place, fault: message })
    })
  const post = (url: string) =>
    Effect.flatMap(proxiesInForce, (proxies) => sendToWebhook({ ...wishes, webhook: url, proxies }, notice))
  return Effect.all(
    [
      ...(usesDesktop(wishes) ? [to("desktop", sendToDesktop(notice))] : []),
      ...(webhook ? [to("webhook", post(webhook))] : [])
    ],
    { concurrency: 2 }
  )
}

/** A subagent's turn is no news, and on a shared database neither is another machine's session. */
const momentsOf = ({ main, subagents }: Family) =>
  Effect.gen(function* () {
    const store = yield* Store
    const sessions = (yield* presenceOf(main)) ? [main, ...subagents] : []
    const moments = yield* Effect.forEach(sessions, (session) =>
      Effect.map(store.latestEvents(session), ({ live }) =>
        courseOf(live).moments.filter(({ kind }) => session === main || kind !== "finished")
      )
    )
    return moments.flat().map((moment) => ({ moment, session: main }))
  })

/** Drains run side by side, and each sees the same moments. The one that creates the file sends the notice. */
const claim = ({ kind, event }: Moment) =>
  Effect.flatMap(Effect.all([FileSystem, Home]), ([fs, { live }]) =>
    Effect.isSuccess(
      fs.writeFileString(join(live, `${hashOf(kind, event.id)}.notice`), "", { flag: "wx", mode: 0o600 })
    )
  )

const withContent = (moment: Moment) =>
  Effect.gen(function* () {
    const { localEvent } = yield* Store
    const whole = (event: Event) => Effect.map(localEvent(event.id), (found) => found ?? event)
    return { ...moment, event: yield* whole(moment.event), about: moment.about && (yield* whole(moment.about)) }
  })

/** Sends a notice for each recent moment that has had none. One that cannot be sent goes to the error log. */
export const sendNotices: Effect.Effect<void, FileError | StoreError, Services | Store> = Effect.gen(function* () {
  const { notify = {} } = yield* loadSettings
  if (!usesDesktop(notify) && !notify.webhook) return
  const [{ config }, { plugins }, now] = yield* Effect.all([Home, Registry, Clock.currentTimeMillis])
  // Switching notices on does not bring those of the minutes before.
  const settledAt = yield* changedAt(config)
  const since = Math.max(now - newsForMs, settledAt <= now ? settledAt : 0)
  const families = yield* (yield* Store).families({ machine: "", since })
  const due = (yield* Effect.forEach(families, momentsOf))
    .flat()
    .filter(
      ({ moment: { kind, event } }) => (notify.on?.includes(kind) ?? true) && Date.parse(event.receivedAt) >= since
    )
    .sort((a, b) => Date.parse(a.moment.event.time) - Date.parse(b.moment.event.time))
  for (const { moment, session } of due) {
    if (!(yield* claim(moment))) continue
    const name = plugins.find(({ id }) => id === session.agent)?.agent?.name ?? session.agent
    const notice = noticeOf(
      notify.content ? yield* withContent(moment) : moment,
      session,
      name,
      notify.content === true
    )
    for (const { fault } of yield* sendNotice(notify, notice))
      if (fault) yield* logError(`A notice was not sent. ${fault}`)
  }
})

/** What would keep notices from being sent, found without sending one. */
export const checkNotices: Effect.Effect<ReadonlyArray<Diagnosis>, FileError, Services> = Effect.gen(function* () {
  const [{ notify = {} }, host] = [yield* loadSettings, yield* Host]
  const { webhook } = notify
  const checks: ReadonlyArray<Effect.Effect<unknown, Unsent>> = [
    ...(usesDesktop(notify) ? [findDesktopProgram(host)] : []),
    ...(webhook ? [addressOf({ ...notify, webhook })] : [])
  ]
  const [faults] = yield* Effect.partition(checks, (check) => check)
  return faults.map(({ message }) => ({ level: "problem", message, fix: "`hookline notify` sends a test notice." }))
})
