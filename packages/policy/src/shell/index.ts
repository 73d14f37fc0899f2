export { analyse } from "./analyse.ts"
export { type Arguments, argumentsOf } from "./arguments.ts"
export { type Command, namesOf, programOf } from "./command.ts"
export { isLauncher } from "./launchers.ts"
