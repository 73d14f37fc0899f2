import * as Either from "effect/Either"
import { messageOf, PayloadError } from "../errors.ts"
import type { Event } from "../event.ts"
import type { Envelope, TranslatorService } from "../translator.ts"

/** The translator of the agent that really sent a payload. Several agents run hooks from another's settings. */
export const senderOf = (
  translators: ReadonlyArray<TranslatorService>,
  envelope: Envelope
): TranslatorService | undefined =>
  translators.find((translator) => translator.agent !== envelope.agent && translator.claims(envelope)) ??
  translators.find((translator) => translator.agent === envelope.agent)

/** An envelope's events, by whichever agent sent it. A translator that throws spoils only this payload. */
export const translateEnvelope = (
  translators: ReadonlyArray<TranslatorService>,
  envelope: Envelope
): Either.Either<ReadonlyArray<Event>, PayloadError> => {
  try {
    const reason = envelope.agent
      ? `is for "${envelope.agent}", which no loaded plugin provides`
      : "is in no format that can be recognised; name its agent with --source"
    return senderOf(translators, envelope)?.translate(envelope) ?? Either.left(new PayloadError({ reason }))
  } catch (cause) {
    return Either.left(new PayloadError({ reason: `could not be translated: ${messageOf(cause)}` }))
  }
}
