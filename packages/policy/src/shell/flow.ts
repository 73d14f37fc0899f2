// Which of the commands that change a branch may have run before each command, and whether they worked.
import { argumentsOf, operandsOf } from "./arguments.ts"
import { type Command, type Courses, type Flow, namesOf, type Run } from "./command.ts"

const mostCourses = 64

/** They fail so rarely that what follows them after `&&` counts as run. */
const reliable = namesOf("cd set-location pushd popd export unset set true : echo printf mkdir")

/** Whether a command is taken to work. One with no program only assigns or redirects. */
export const isReliable = ({ program }: Command): boolean => program === "" || reliable.has(program)

/** All the courses of some lists, each once. */
export const merged = (...lists: ReadonlyArray<Courses>): Courses => {
  const all = [...new Set(lists.flat())]
  return all.length > mostCourses ? ["lost"] : all
}

/** The courses that lead here, however their last command ended. */
export const coursesOf = ({ flow }: Run): Courses =>
  flow.worked === flow.failed ? flow.worked : merged(flow.worked, flow.failed)

/** A point at which it is not known how the last command ended. */
export const flowOf = (courses: Courses): Flow => ({ worked: courses, failed: courses })

const isAboutBranches = (command: Command): boolean =>
  command.program === "git" &&
  !command.remote &&
  /^(checkout|switch|worktree|branch)$/.test(operandsOf(argumentsOf(command))[0]?.value ?? "")

/** Where things stand after a command. */
export const flowAfter = (command: Command, courses: Courses): Flow => {
  if (courses.length > 0 && isAboutBranches(command))
    return { worked: [{ command, worked: true }], failed: [{ command, worked: false }] }
  return isReliable(command) ? { worked: courses, failed: [] } : flowOf(courses)
}
