// A browser may refuse storage. The page then works until it is closed.

/** What was saved under a name. */
export const recall = (name: string): string | undefined => {
  try {
    return localStorage.getItem(`hookline.${name}`) ?? undefined
  } catch {
    return undefined
  }
}

/** Saves a value, or with none forgets it. */
export const remember = (name: string, value: string | undefined): void => {
  try {
    if (value === undefined) localStorage.removeItem(`hookline.${name}`)
    else localStorage.setItem(`hookline.${name}`, value)
  } catch {}
}
