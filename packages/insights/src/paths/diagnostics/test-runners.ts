// Tests fail for reasons of their own, so a runner's failures are one cause, whichever script started it.
import { anyOf } from "@hookline/core/support"
import type { Format } from "./format.ts"

const failedTest = /^(FAIL(ED)?\b|--- FAIL|not ok \d|# fail [1-9])|\b[1-9]\d* (tests? )?(failed|failing)\b/

const assertion = anyOf(
  /^(E )?\w*Assertion(Failed)?Error\b|^E \S|^(Error|error): expect\(|^expect\(/,
  /^assertion .*failed|^\S+_test\.go:\d+: |^Failure\/Error: |^Failed asserting |^Assert\.\w+\(\) Failure|XCTAssert\w* failed/
)

const runner = (by: string | undefined, line: RegExp, beside?: RegExp): Format => ({
  ...(by && { by }),
  line,
  ...(beside && { beside }),
  says: "tests failed",
  detail: assertion
})

const lowCoverage = "test coverage is too low"

export const testRunners: ReadonlyArray<Format> = [
  { by: "pytest", line: /^E (fixture '\S+' not found)/ },
  { by: "playwright", line: /browserType\.\w+: Executable doesn't exist at /i, says: "the browser is not installed" },
  {
    by: "playwright",
    line: /Host system is missing dependencies to run browsers/,
    says: "the browser lacks libraries"
  },
  runner("go test", /^--- FAIL: |^FAIL \S+ [\d.]+s$/),
  runner("cargo test", /^test \S+ \.\.\. FAILED$|^test result: FAILED\./),
  runner("pytest", /^(FAILED|ERROR) \S+\.py(::| - |$)|^(=+ )?[1-9]\d* (failed|errors?)\b.* in [\d.]+s\b/),
  runner("unittest", /^(FAIL|ERROR): \w+ \(|^FAILED \((failures|errors)=/, /^Ran \d+ tests? in /),
  runner("vitest", /^FAIL |^(Test Files|Tests) [1-9]\d* failed/, /^Test Files \d|^RUN v\d|⎯ Failed (Tests|Suites) /),
  runner("jest", /^● .+ › |^FAIL |^Tests: [1-9]\d* failed/, /^Test Suites: |^● .+ › /),
  runner("bun test", /^\(fail\) |^[1-9]\d* fail$/),
  runner("node --test", /^✖ |^not ok \d|^[ℹ#] fail [1-9]/, /^[ℹ#] fail [1-9]|^✖ failing tests:/),
  runner("playwright", /^\d+\) .*\.(spec|test)\.\w+:\d+:\d+ › /),
  runner("cypress", /^[1-9]\d* failing$|^✖ \d+ of \d+ failed/, /\(Run (Starting|Finished)\)|^CypressError/),
  runner("mocha", /^[1-9]\d* failing$/),
  runner("rspec", /^\d+ examples?, [1-9]\d* failures?|^rspec \.\/\S+ # /),
  runner("minitest", /^\d+ runs, \d+ assertions, (?!0 failures, 0 errors)/),
  runner("phpunit", /^Tests: \d+, Assertions: \d+, (Errors|Failures): /),
  runner(
    "junit",
    /Tests run: \d+, (?!Failures: 0, Errors: 0)Failures: |^\S+ > .+ FAILED$|^\d+ tests completed, [1-9]\d* failed/
  ),
  runner("dotnet test", /^Failed! - Failed: |^Failed \S+ \[[<\d ]+m?s\]$|^Test summary: total: \d+, failed: [1-9]/),
  runner("xctest", /^Test [Cc]ase '.+' failed|Executed \d+ tests?, with [1-9]\d* failures?|^✘ Test run with /),
  runner("mix test", /\b\d+ tests?, [1-9]\d* failures?/),
  runner("ctest", /^\d+% tests passed, [1-9]\d* tests failed/),
  runner("googletest", /^\[ FAILED \] /),
  { by: "pytest", line: /^FAIL Required test coverage of /, says: lowCoverage },
  { by: "jest", line: /^Jest: .*coverage threshold for .+ not met/, says: lowCoverage },
  {
    line: /^(ERROR: )?Coverage (failure: total of|for \w+ .+ does not meet)|coverage .+ is below the expected minimum/,
    says: lowCoverage
  },
  {
    line: /^No tests? (files? )?found|^(=+ )?no tests ran\b|^error: no tests to run|did not match any test files/,
    says: "no tests were found"
  }
]

/** For a runner that is not known by its output. It is tried last, since other programs count failures too. */
export const anyTestRunner: ReadonlyArray<Format> = [
  { by: "go", line: /^FAIL \S+ \[(setup|build) failed\]$/, says: "the package could not be built" },
  runner(undefined, failedTest)
]
