import { runInNewContext } from "node:vm"
import { expect, it } from "vitest"
import { withLazyConstants } from "../../scripts/bundle-lazy.js"

/** What a module of a bundle makes, in order. */
const madeBy = (code: string, path = "src/main.ts") => {
  const made: Array<unknown> = []
  const make = (value: unknown) => made.push(value) && value
  runInNewContext(withLazyConstants(`// ${path}\n${code}`), { make, process: { pid: 1 } })
  return made
}

it("makes a constant once, when it is first used, and after those that it uses", () => {
  const code = `var a = make("a"); var unused = make("unused"); var b = make(a + "b");
    make("start"); make({ b }.b + b + { a: "!" }.a);`
  expect(madeBy(code)).toEqual(["start", "a", "ab", "abab!"])
})

it("does so in a module that esbuild has wrapped", () => {
  const code = `var __esm = (bodies) => Object.values(bodies)[0]; var a, B;
    var init = __esm({ "m.ts"() { a = make("a"); B = class { static b = make("b") }; make("statement"); } });
    init(); make(new B() instanceof B);`
  expect(madeBy(code)).toEqual(["statement", "b", true])
})

it.each([
  ["a variable", "var a = make(1); function change() { a = 2 }"],
  ["a name that is used again", "var a = make(1); function other({ a }) { return a }"],
  ["what reads a variable", "var count = 1; var a = make(count); count++;"],
  ["what reads the process", "var a = make(process.pid);"],
  ["a library's constant", "var a = make(1);", "node_modules/library/index.js"]
])("leaves %s where it is", (_, code, path?) => {
  expect(madeBy(code, path)).toEqual([1])
})
