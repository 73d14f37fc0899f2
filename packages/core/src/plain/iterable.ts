// Between Streams and `for await`. Effect's own conversions will not do: one reads ahead, which would move a checkpoint,
// and the other waits at a `break` for an item that may never come.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import { hasProperty } from "effect/Predicate"
import * as Runtime from "effect/Runtime"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"

/** Items that can be read either way. A pipeline reads them as a Stream, and so its stages know of each other. */
export type Flow<A> = AsyncIterable<A> & Stream.Stream<A, unknown>

const done = { done: true, value: undefined } as const

const iteratorOf = <A>(
  stream: Stream.Stream<A, unknown>,
  runtime: Runtime.Runtime<never>,
  within: Scope.Scope | undefined
): AsyncIterableIterator<A> => {
  const run = Runtime.runPromise(runtime)
  const scope = Effect.runSync(Scope.make())
  const close = Effect.as(Scope.close(scope, Exit.void), done)
  const opened = run(
    Effect.zipRight(
      within ? Scope.addFinalizer(within, close) : Effect.void,
      Scope.extend(Stream.toPull(stream), scope)
    )
  )
  async function* items(): AsyncGenerator<A, undefined> {
    const pulled = Effect.flatMap(Effect.forkIn(await opened, scope), Fiber.await)
    try {
      while (true) {
        const exit = await run(pulled)
        if (Exit.isSuccess(exit)) yield* exit.value
        else {
          const failure = Option.getOrUndefined(Cause.flipCauseOption(exit.cause))
          if (!failure || Cause.isInterruptedOnly(failure)) return
          throw Cause.squash(failure)
        }
      }
    } finally {
      await run(close)
    }
  }
  const generator = items()
  const iterator: AsyncIterableIterator<A> = {
    next: () => generator.next(),
    return: () => run(close).then(() => generator.return(undefined)),
    [Symbol.asyncIterator]: () => iterator
  }
  return iterator
}

/** Reads a Stream only as far as it is asked to. Reading ends at a `break`, or else with the scope. */
export const toFlow = <A>(
  stream: Stream.Stream<A, unknown>,
  runtime: Runtime.Runtime<never> = Runtime.defaultRuntime,
  within?: Scope.Scope
): Flow<A> =>
  Object.assign(
    Stream.suspend(() => stream),
    { [Symbol.asyncIterator]: () => iteratorOf(stream, runtime, within) }
  )

/** An async iterable as a Stream that can be left while it waits. */
export const fromAsync = <A, E>(items: AsyncIterable<A>, onError: (cause: unknown) => E): Stream.Stream<A, E> =>
  Stream.suspend(() => {
    const iterator = items[Symbol.asyncIterator]()
    let isWaiting = false
    const next = async () => {
      isWaiting = true
      const result = await iterator.next()
      isWaiting = false
      return result.done ? Option.none() : Option.some([result.value, undefined] as const)
    }
    // A generator that waits takes no `return` until it has its next item.
    const leave = async () => {
      const left = iterator.return?.()
      if (isWaiting) left?.catch(() => {})
      else await left
    }
    return Stream.ensuring(
      Stream.unfoldEffect(undefined, () => Effect.tryPromise({ try: next, catch: onError })),
      Effect.promise(leave)
    )
  })

/** Anything that a pipeline can read. */
export type Items<A> = Stream.Stream<A, unknown> | AsyncIterable<A> | Iterable<A>

export const toStream = <A>(items: Items<A>): Stream.Stream<A, unknown> => {
  if (hasProperty(items, Stream.StreamTypeId)) return items as Stream.Stream<A, unknown>
  if (hasProperty(items, Symbol.asyncIterator)) return fromAsync(items as AsyncIterable<A>, (cause) => cause)
  if (hasProperty(items, Symbol.iterator)) return Stream.fromIterable(items as Iterable<A>)
  return Stream.fail(
    new TypeError(
      "A pipeline takes events that `for await` can read, and stages such as `async function* (events) {}`."
    )
  )
}
