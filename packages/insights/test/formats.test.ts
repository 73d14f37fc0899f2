import * as FastCheck from "effect/FastCheck"
import { describe, expect, it } from "vitest"
import { decodeCause, describeCause } from "../src/paths/cause.ts"
import { labelOf } from "../src/paths/label.ts"

const patternOf = (command, error) => {
  const tool = { name: "Bash", kind: "shell", outcome: "failed", exitCode: 1, command, error }
  return describeCause(decodeCause(labelOf({ tool }).pattern))
}

/** Output in each program's format, by the pattern that it has whatever started the program. */
const outputs = {
  "go: undefined: <name>": [
    "# shop/cart\ncart/sum.go:8:2: undefined: taxRate",
    "# shop/cart [shop/cart.test]\n./sum_test.go:9:2: undefined: money.Round\nFAIL\tshop/cart [build failed]\nFAIL"
  ],
  "go: declared and not used: <name>": ["# shop\n./a.go:3:2: declared and not used: total"],
  "go: cannot use <name>": [
    "# shop\n./a.go:3:9: cannot use n (variable of type int) as string value in return statement"
  ],
  "rustc: E0425: cannot find value <name> in this scope": [
    '   Compiling shop v0.1.0\nwarning: unused variable: `a`\nerror[E0425]: cannot find value `tax` in this scope\n --> src/main.rs:2:5\n  |\n2 |     tax\n  |     ^^^ not found in this scope\nerror: could not compile `shop` (bin "shop") due to 1 previous error'
  ],
  "rustc: expected <name>, found <name>": [
    "error: expected `;`, found `}`\n --> src/main.rs:2:14\nerror: could not compile `shop`"
  ],
  "clippy: the linter has findings": [
    "error: unneeded `return` statement\n --> src/a.rs:2:5\n  = help: for further information visit https://rust-lang.github.io/rust-clippy/master/index.html#needless_return\nerror: could not compile `shop`"
  ],
  "cc: <name> undeclared (first use in this function)": [
    "a.c: In function ‘main’:\na.c:2:10: error: ‘tax’ undeclared (first use in this function)\n    2 |   return tax;\nmake: *** [Makefile:2: a] Error 1",
    "src/b.c:9:1: error: ‘rate’ undeclared (first use in this function); did you mean ‘rates’?"
  ],
  "cc: no such file or directory": [
    "a.cpp:1:10: fatal error: zlib.h: No such file or directory\ncompilation terminated."
  ],
  "ld: undefined symbol <name>": [
    "/usr/bin/ld: a.o: in function `main':\na.c:(.text+0x9): undefined reference to `tax'\ncollect2: error: ld returned 1 exit status",
    'Undefined symbols for architecture arm64:\n  "_tax", referenced from:\nclang: error: linker command failed with exit code 1'
  ],
  "javac: cannot find symbol": [
    "Cart.java:5: error: cannot find symbol\n        return tax;\n               ^\n  symbol:   variable tax\n1 error",
    "[INFO] BUILD FAILURE\n[ERROR] COMPILATION ERROR : \n[ERROR] /shop/src/Cart.java:[5,16] cannot find symbol\n[ERROR] -> [Help 1]",
    "> Task :compileJava FAILED\n/shop/Cart.java:5: error: cannot find symbol\nFAILURE: Build failed with an exception."
  ],
  "javac: package <name> does not exist": ["Cart.java:1: error: package money does not exist"],
  "kotlinc: Unresolved reference <name>": [
    "e: file:///shop/Cart.kt:4:12 Unresolved reference: tax",
    "e: file:///shop/Cart.kt:4:12 Unresolved reference 'rate'."
  ],
  "dotnet: CS0103: The name <name> does not exist in the current context": [
    "  Determining projects to restore...\n/shop/Cart.cs(7,16): error CS0103: The name 'tax' does not exist in the current context [/shop/Shop.csproj]\n\nBuild FAILED.\n    1 Error(s)"
  ],
  "swiftc: cannot find <name> in scope": [
    "Building for debugging...\nerror: emit-module command failed with exit code 1\n/shop/Cart.swift:3:12: error: cannot find 'tax' in scope"
  ],
  "php: Call to undefined function <name>": [
    "PHP Fatal error:  Uncaught Error: Call to undefined function tax() in /shop/a.php:3\nStack trace:\n#0 {main}"
  ],
  "php: syntax error, unexpected token <name>": [
    'PHP Parse error:  syntax error, unexpected token "}" in /shop/a.php on line 4'
  ],
  "mypy: Name <name> is not defined": [
    'cart.py:3: error: Name "tax" is not defined  [name-defined]\nFound 1 error in 1 file (checked 2 source files)'
  ],
  "python: ModuleNotFoundError: No module named <name>": [
    "==== ERRORS ====\ntests/test_a.py:1: in <module>\n    import yaml\nE   ModuleNotFoundError: No module named 'yaml'\nERROR tests/test_a.py\n==== 1 error in 0.05s ====",
    "/usr/bin/python3: No module named pytest"
  ],
  "python: KeyError: <name>": [
    `Traceback (most recent call last):\n  File "a.py", line 2, in <module>\n    print(cart['error'])\nKeyError: 'error'`
  ],
  "node: ReferenceError: <name> is not defined": [
    "a.js:1\ntax()\n^\nReferenceError: tax is not defined\nNode.js v22.1.0"
  ],
  "ruby: cannot load such file <name>": ["a.rb:1:in `require': cannot load such file -- rake (LoadError)"],
  "node: Cannot find module <name>": [
    "node:internal/modules/cjs/loader:1228\n  throw err;\n  ^\nError: Cannot find module 'left'\nRequire stack:",
    "FAIL a.test.js\n  ● Test suite failed to run\n    Cannot find module './cart' from 'a.test.js'\nTest Suites: 1 failed, 1 total"
  ],
  "go test: tests failed": ["[test] $ go test ./...\n[test] --- FAIL: TestSum (0.00s)\n[test] ERROR task failed"],
  "cargo test: tests failed": [
    "test sum ... FAILED\nthread 'sum' panicked at src/lib.rs:9:5:\nassertion `left == right` failed\ntest result: FAILED. 0 passed; 1 failed\nerror: test failed, to rerun pass `--lib`"
  ],
  "pytest: tests failed": [
    ">       assert total == 2\nE       assert 1 == 2\nFAILED test_a.py::test_sum - assert 1 == 2\n==== 1 failed, 3 passed in 0.03s ====",
    "1 failed in 0.03s"
  ],
  "unittest: tests failed": [
    "FAIL: test_sum (a.Cart.test_sum)\nTraceback (most recent call last):\nAssertionError: 1 != 2\nRan 1 test in 0.001s\nFAILED (failures=1)"
  ],
  "vitest: tests failed": [" FAIL  a.test.ts > adds\nAssertionError: expected 1 to be 2\n Test Files  1 failed (1)"],
  "jest: tests failed": [
    "FAIL ./a.test.js\n  ● cart › adds\nTest Suites: 1 failed, 1 total\nTests:       1 failed, 1 total"
  ],
  "mocha: tests failed": ["  3 passing (9ms)\n  1 failing\n  1) cart adds:"],
  "playwright: tests failed": [
    "  1) [chromium] › pay.spec.ts:3:5 › pays\n    Error: locator.click: Test timeout of 30000ms exceeded.\n  1 failed"
  ],
  "rspec: tests failed": ["Failure/Error: expect(total).to eq 2\n3 examples, 1 failure"],
  "minitest: tests failed": ["3 runs, 4 assertions, 0 failures, 1 errors, 0 skips"],
  "phpunit: tests failed": [
    "Failed asserting that 1 is identical to 2.\nFAILURES!\nTests: 3, Assertions: 3, Failures: 1."
  ],
  "junit: tests failed": [
    "[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 0\n[INFO] BUILD FAILURE",
    "CartTest > adds() FAILED\n3 tests completed, 1 failed"
  ],
  "dotnet test: tests failed": ["Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3"],
  "xctest: tests failed": [
    "/shop/CartTests.swift:9: error: -[CartTests testSum] : XCTAssertEqual failed\n\t Executed 3 tests, with 1 failure (0 unexpected) in 0.1 seconds"
  ],
  "eslint: the linter has findings": [
    "/shop/a.js\n  1:7  error  'a' is assigned a value but never used  no-unused-vars\n\n✖ 1 problem (1 error, 0 warnings)",
    "/shop/b.js\n  4:1  error  Unexpected var  no-var\nhusky - pre-commit script failed (code 1)"
  ],
  "biome: the linter has findings": [
    'a.ts format ━━━\n  × Formatter would have printed the following content:\n  7 │ - throw·new·Error("failed")\nChecked 9 files in 3ms. No fixes applied.\nFound 1 error.'
  ],
  "golangci-lint: the linter has findings": [
    "a.go:5:14: Error return value is not checked (errcheck)\n1 issues:\n* errcheck: 1"
  ],
  "ruff: the linter has findings": [
    "a.py:1:8: F401 [*] `os` imported but unused\nFound 1 error.",
    "F401 [*] `os` imported but unused\n --> a.py:1:8\nFound 1 error."
  ],
  "flake8: the linter has findings": ["./a.py:1:80: E501 line too long (90 > 79 characters)"],
  "rubocop: the linter has findings": [
    "a.rb:1:1: C: Style/Documentation: Missing comment.\n2 files inspected, 1 offense detected"
  ],
  "shellcheck: the linter has findings": [
    "In a.sh line 2:\necho $1\n     ^-- SC2086 (info): Double quote to prevent globbing."
  ],
  "prettier: files are not formatted": [
    "Checking formatting...\n[warn] a.ts\n[warn] Code style issues found in the above file."
  ],
  "rustfmt: files are not formatted": ["Diff in /shop/src/main.rs:1:\n-fn main(){}\n+fn main() {}"],
  "npm: no such package or version": [
    "npm error code E404\nnpm error 404 Not Found - GET https://example.com/left",
    "npm ERR! code ETARGET\nnpm ERR! notarget No matching version found for left@9."
  ],
  "npm: dependencies conflict": ["npm error code ERESOLVE\nnpm error ERESOLVE unable to resolve dependency tree"],
  "pip: no such package or version": [
    "ERROR: Could not find a version that satisfies the requirement lefty (from versions: none)"
  ],
  "pip: externally-managed-environment": [
    "error: externally-managed-environment\n\n× This environment is externally managed"
  ],
  "bundle: a gem is not installed": [
    "Could not find rake-13.0.6 in locally installed gems\nRun `bundle install` to install missing gems."
  ],
  "git: Could not read from remote repository: it is unreachable": [
    "ssh: connect to host example.com port 22: Operation timed out\nfatal: Could not read from remote repository.",
    "fatal: unable to access 'https://example.com/a.git/': Could not resolve host: example.com"
  ],
  "git: the remote refused access": [
    "git@example.com: Permission denied (publickey).\nfatal: Could not read from remote repository."
  ],
  "git: merge conflict": [
    "Auto-merging a\nCONFLICT (content): Merge conflict in a\nerror: could not apply 3f9a1c0... fix the error"
  ],
  "git push: rejected, because the remote has newer commits": [
    " ! [rejected]  main -> main (fetch first)\nerror: failed to push some refs to 'x'"
  ],
  "shell: syntax error": [
    "bash: -c: line 1: unexpected EOF while looking for matching `''",
    "zsh:1: parse error near `)'"
  ]
}

describe.each(Object.entries(outputs))("%s", (pattern, texts) => {
  it.each(texts)("%j", (text) => {
    const commands = ["make check", "cd app && npm run all 2>&1 | tail -40", "git add . && git commit -m x && ./ci.sh"]
    expect(commands.map((command) => patternOf(command, text))).toEqual(commands.map(() => pattern))
  })
})

const failedStep = (output) =>
  `#5 ERROR: process "/bin/sh -c ./setup" did not complete successfully: exit code: 1\n------\n > [3/4] RUN ./setup:\n${output}\n------\nERROR: failed to solve: process "/bin/sh -c ./setup" did not complete successfully: exit code: 1`

it.each([
  [
    "java App",
    'Exception in thread "main" java.lang.IllegalStateException: the cart is empty\n\tat App.main(App.java:3)',
    "java: IllegalStateException: the cart is empty"
  ],
  [
    "ruby a.rb",
    "a.rb:2:in `<main>': undefined method `tax' for nil:NilClass (NoMethodError)",
    "ruby: undefined method <name>"
  ],
  [
    "cargo run",
    "thread 'main' panicked at src/main.rs:4:5:\nthe cart is empty\nnote: run with `RUST_BACKTRACE=1`",
    "cargo: the cart is empty"
  ],
  [
    "go run .",
    "panic: runtime error: index out of range [3] with length 2\n\ngoroutine 1 [running]:\nexit status 2",
    "go: panic: runtime error: index out of range [<n>] with length <n>"
  ],
  [
    "dotnet run",
    "Unhandled exception. System.FormatException: The input was empty.\n   at Shop.Main()",
    "dotnet: FormatException: The input was empty"
  ],
  [
    "node a.js",
    "/shop/a.js:2\n  throw new Error('it failed: ' + why)\n  ^\n\nError: the cart is empty\n    at main (a.js:2:9)",
    "node: the cart is empty"
  ],
  [
    "./gradlew jar",
    "FAILURE: Build failed with an exception.\n* What went wrong:\nExecution failed for task ':jar'.\n> The manifest is empty\n* Try:",
    "gradlew jar: The manifest is empty"
  ],
  [
    "npm run fix && npm run lint",
    "> shop@1.0.0 fix\n> fix\n× The check has findings.",
    "npm run fix: The check has findings"
  ],
  ["npm run build && test -f dist/a.js", "The bundle is too large", "npm run build: The bundle is too large"],
  ["./verify.sh && git diff --exit-code", "the schema is stale", "verify.sh: the schema is stale"],
  ["python check.py && grep -q ok out.txt", "3 rows are out of balance", "python: <n> rows are out of balance"],
  ["make lint && rg TODO src", "src/a.c:3: trailing whitespace", "make lint: <name>: trailing whitespace"],
  [
    "go test ./cart",
    "# shop/cart\npackage shop/cart: build constraints exclude all Go files in /shop/cart\nFAIL\tshop/cart [setup failed]\nFAIL",
    "go: build constraints exclude all Go files"
  ],
  ["go test ./... | tail -2", "FAIL\tshop/cart [build failed]\nFAIL", "go: the package could not be built"],
  [
    "npx jest",
    "FAIL a.test.ts\n● Test suite failed to run\nSyntaxError: Cannot use import statement outside a module\nTest Suites: 1 failed",
    "node: SyntaxError: Cannot use import statement outside a module"
  ],
  [
    "git commit -m a",
    "On branch fix-error\n\tmodified:   src/error.ts\n\tsrc/failed.ts\nno changes added to commit",
    "git commit: nothing to commit"
  ],
  ["golangci-lint run", 'level=error msg="no go files to analyze"', "golangci-lint: no go files to analyze"],
  ["gh api user", '{"message":"Bad credentials","status":"401"}', "gh: Bad credentials"],
  ["ship show a", '{\n  "error": "no such order",\n  "code": 4\n}', "ship: no such order"],
  ["echo a && go build", "(eval):1: permission denied:", "shell: a command's name is empty"],
  [
    "git diff --cached",
    "warning: Not a git repository. Use --no-index\nerror: unknown option `cached'\nusage: git diff --no-index",
    "git: not a git repository"
  ],
  ["ship --short && git status --short", "error: unknown option '--short'", "ship: unknown flag --short"],
  ["ship --short && git log --short", "error: unknown option `short'", "git log: unknown flag --short"],
  ["npm run a -- --write && npx tidy --write", "error: unknown option '--write'", "npm run a: unknown flag --write"],
  ["ship --all && tidy --all", "Error: unknown flag: --all\nUsage:\n  tidy [flags]", "tidy: unknown flag --all"],
  ["git diff --check", "src/a.c:3: trailing whitespace.", "git diff: trailing whitespace"],
  [
    "npm test && git push",
    "Error: connect ECONNREFUSED 127.0.0.1:5432\n Tests  1 passed (1)\nfatal: No configured push destination.\nEither specify the URL",
    "git: No configured push destination"
  ],
  [
    "./ci.sh && git push",
    "Error: connect ECONNREFUSED 127.0.0.1:5432\nfatal: No configured push destination.",
    "git: No configured push destination"
  ],
  [
    "make lint",
    "./a.yml\n  3:1  error  too many blank lines (1 > 0)  (empty-lines)",
    "yamllint: the linter has findings"
  ],
  ["npx textlint a.md", "a.md\n  3:1  error  Found a TODO  no-todo", "textlint: the linter has findings"],
  [
    "pytest --cov",
    "FAIL Required test coverage of 90% not reached. Total coverage: 71.00%\n===== 3 passed in 0.1s =====",
    "pytest: test coverage is too low"
  ],
  [
    "npx playwright test",
    "1) [chromium] › a.spec.ts:3:1 › pay\nError: browserType.launch: Executable doesn't exist at /x/chrome\n1 failed",
    "playwright: the browser is not installed"
  ],
  [
    "docker build .",
    failedStep("0.5 npm error `npm ci` can only install with an existing lock"),
    "npm: there is no lockfile"
  ],
  ["docker build .", failedStep("1.204 E: Unable to locate package tax"), "apt: no such package or version"],
  ["docker build .", failedStep(""), "docker: a build step failed"],
  [
    "curl -f example.com",
    "curl: (22) The requested URL returned error: 404",
    "curl: (<n>) The requested URL returned error: 404"
  ]
])("finds the reason that %s gives", (command, text, pattern) => {
  expect(patternOf(command, text)).toBe(pattern)
})

it("finds the same cause among any lines that say nothing", () => {
  const known = Object.entries(outputs).flatMap(([pattern, texts]) => texts.map((text) => [pattern, text]))
  const filler = FastCheck.array(
    FastCheck.constantFrom("", "Done in 2s", '  7 │ const state = "failed"', "✓ handles an error")
  )
  FastCheck.assert(
    FastCheck.property(FastCheck.constantFrom(...known), filler, filler, ([pattern, text], before, after) => {
      expect(patternOf("make", [...before, text, ...after].join("\r\n"))).toBe(pattern)
    }),
    { seed: 1, numRuns: 300 }
  )
})
