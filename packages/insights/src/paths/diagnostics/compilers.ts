// Code that does not compile or load. A test run that stops here has not failed its tests.
import { anyOf } from "@hookline/core/support"
import type { Format } from "./format.ts"

const goNames = new RegExp(
  anyOf(
    /(?<=^(?:undefined:|declared and not used:|unknown field|cannot use|cannot convert|invalid operation:) ).+/,
    /(?<=(?:in call to|in argument to|no required module provides package|assignment mismatch:) ).+/,
    /^\S+(?= (?:undefined|redeclared|declared and not used|is not a type))| \(type .+/,
    /(?<=^package )\S+/
  ),
  "g"
)

export const compilers: ReadonlyArray<Format> = [
  { by: "tsc", line: /(?:^|[:-] )error (TS\d+: .+)/ },
  {
    by: "go",
    line: /^(?:vet: )?\S+\.go:\d+:\d+: (?!.*\([a-z\d]+\)$)(.+)/,
    beside: /^# \S|^\S+\.go:\d+:\d+: (undefined|syntax error|no required|package )/,
    names: goNames
  },
  {
    by: "go",
    line: /(build constraints exclude all Go files|directory not found|no Go files|import cycle not allowed)/,
    beside: /\[setup failed\]$/
  },
  { by: "rustc", line: /^(?:\S+\.rs:\d+:\d+: )?error\[(E\d+\]: .+)/ },
  {
    by: "clippy",
    line: /rust-clippy\/|\bclippy::/,
    beside: /^error: could not compile/,
    says: "the linter has findings",
    detail: /^error: /
  },
  { by: "rustc", line: /^error: (?!could not compile|aborting|test failed)(.+)/, beside: /^--> \S+\.rs:\d+/ },
  {
    by: "dotnet",
    line: /(?:^|: )error ((?:CS|FS|BC|NU|MSB|NETSDK)\d+: [^[]+)/,
    names: /(?<=find package |package )[A-Z]\S*/g
  },
  { by: "cl", line: /: (?:fatal )?error ((?:C|LNK)\d+: .+)/ },
  { by: "cc", line: /^\S+\.(?:c|cc|cpp|cxx|h|hh|hpp|m|mm|cu):\d+(?::\d+)?: (?:fatal )?error: ([^[;]+)/ },
  {
    by: "ld",
    line: /undefined reference to |^Undefined symbols for architecture|error: undefined symbol: /,
    says: "undefined symbol <name>"
  },
  { by: "ld", line: /\bld: (cannot find -l|library (not found|'\S+' not found))/, says: "cannot find library <name>" },
  {
    by: "javac",
    line: /^(?:\[ERROR\] )?\S+\.java:(?:\d+: error:|\[\d+,\d+\](?: error:)?) (.+)/,
    names: /(?<=^package )\S+|(?<=^(?:incompatible types:|unreported exception|method|constructor|variable) ).+/g
  },
  { by: "kotlinc", line: /^e: \S+\.kts?:(?:\d+:\d+| \(\d+, \d+\):) (.+)/, names: /(?<=^Unresolved reference):? .+/g },
  { by: "swiftc", line: /^(?:❌ )?\S+\.swift:\d+:\d+: error: (?!.* Violation: )(.+)/ },
  { by: "scalac", line: /^\[error\] \S+\.scala:\d+:(?:\d+:)? (.+)/, names: /(?<=not found: (?:value|type) )\S+/g },
  { by: "dart", line: /^\S+\.dart:\d+:\d+: Error: (.+)/ },
  { by: "zig", line: /^\S+\.zig:\d+:\d+: error: (.+)/ },
  {
    by: "elixir",
    line: /^(?:\*\* \(CompileError\) \S+:\d+:|error:) (.+)/,
    beside: /^== Compilation error in file/,
    names: / \(expected .+/g
  },
  { by: "mypy", line: /^\S+\.pyi?:\d+(?::\d+)?: error: ([^;]+?)(?:;.*| \[[a-z-]+\])?$/ },
  { by: "pyright", line: /^\S+\.pyi?:\d+:\d+ - error: (.+)/ },
  { by: "cmake", line: /^(Could NOT find) \S+/, beside: /^CMake Error/, says: "could not find <name>" },
  { by: "esbuild", line: /^[✘X] \[ERROR\] (.+)|^\S+:\d+:\d+: ERROR: (.+)/ },
  {
    by: "php",
    line: /^(?:PHP )?(?:Parse|Fatal) error: (?:Uncaught )?(.+?)(?: in \S+(?: on line \d+)?)?$/,
    names: /(?<=undefined (?:function|method) )\S+/g
  },
  { by: "python", line: /^(?:E )?((?:ModuleNotFound|Import|Indentation)Error: [^(]+)/ },
  {
    by: "python",
    line: /^\S*python[\d.]*(?:\.exe)?: No module named /,
    says: "ModuleNotFoundError: No module named <name>"
  },
  { by: "python", line: /^E (SyntaxError: .+)/ },
  { by: "ruby", line: /cannot load such file -- /, says: "cannot load such file <name>" },
  {
    by: "node",
    line: /^(?:[Ee]rror(?: \[\w+\])?: )?Cannot find (module|package) ['"]|^Module not found: |(Failed|failed) to (resolve import|load url) /,
    says: "Cannot find module <name>"
  },
  { by: "node", line: /^((?:Syntax|Reference|Type)Error: .+)/, beside: /^● Test suite failed to run|⎯ Failed Suites / }
]
