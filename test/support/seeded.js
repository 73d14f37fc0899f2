/** Gives the same whole numbers in every run, each below the bound that it is asked for. */
export const seeded = (seed) => (below) => {
  seed = (seed * 48_271) % 2_147_483_647
  return seed % below
}
