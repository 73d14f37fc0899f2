// A browser may refuse storage. The page then works until it is closed.

/** `sessionStorage` lasts through a reload, and goes with its tab. */
type Place = "localStorage" | "sessionStorage"

/** What was saved under a name. */
export const recall = (name: string, place: Place = "localStorage"): string | undefined => {
  try {
    return globalThis[place].getItem(`hookline.${name}`) ?? undefined
  } catch {
    return undefined
  }
}

/** Saves a value, or with none forgets it. */
export const remember = (name: string, value: string | undefined, place: Place = "localStorage"): void => {
  try {
    if (value === undefined) globalThis[place].removeItem(`hookline.${name}`)
    else globalThis[place].setItem(`hookline.${name}`, value)
  } catch {}
}
