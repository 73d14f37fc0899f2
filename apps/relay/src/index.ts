export {
  createSignInLink,
  createToken,
  listTokens,
  type Role,
  type RotatedToken,
  revokeToken,
  roles,
  rotateToken,
  type SignInLink
} from "./access/tokens.ts"
export { RelayApi } from "./api.ts"
export { RelayError } from "./errors.ts"
export { defaultPort, isChatOn, isShared, type RelayOptions } from "./options.ts"
export { startRelay } from "./relay.ts"
