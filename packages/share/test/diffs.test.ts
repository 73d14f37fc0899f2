import { describe, expect, it } from "vitest"
import { diffsOf } from "../src/diffs.ts"

const edit = (input, paths = ["f"]) => ({ kind: "edit", input, paths })
const outline = (diffs) => diffs.map(({ path, lines }) => [path, ...lines.map(({ sign, text }) => sign + text)])

describe("what an input asks for", () => {
  const shown = (input) => outline(diffsOf(edit(input)))

  it.each([
    { old_string: "a\nb", new_string: "a\nc" },
    { oldString: "a\nb\n", newString: "a\nc\n" },
    { command: "strReplace", oldStr: "a\r\nb", newStr: "a\r\nc" },
    { edits: [{ old_str: "a\nb", new_str: "a\nc" }] },
    "*** Begin Patch\n*** Update File: f\n@@\n a\n-b\n+c\n*** End Patch\n",
    { command: "apply_patch '*** Begin Patch\n*** Update File: f\n@@\n a\n-b\n+c\n*** End Patch'" },
    { command: ["apply_patch", "*** Begin Patch\n*** Update File: f\n@@\n a\n-b\n+c\n*** End Patch"] },
    { patchText: "--- a/f\n+++ b/f\n@@ -1,9 +1,9 @@\n a\n-b\n+c\n\\ No newline at end of file" }
  ])("reads %j", (input) => expect(shown(input)).toEqual([["f", " a", "-b", "+c"]]))

  it("keeps the files of a patch, or of several replacements, apart", () => {
    const patch =
      "*** Begin Patch\n*** Add File: a\n+x\n*** Update File: b\n*** Move to: c\n@@\n--- y\n*** Delete File: d"
    expect(shown({ command: patch })).toEqual([["a", "+x"], ["b → c", "--- y"], ["d (deleted)"]])
    const replacements = ["a1", "b2", "a3"].map(([filePath, newString]) => ({ filePath, oldString: "", newString }))
    expect(shown({ replacements })).toEqual([
      ["a", "+1", "@", "+3"],
      ["b", "+2"]
    ])
  })

  it("takes a new file's content as content, and an unknown form as no diff", () => {
    expect(shown({ file_text: "*** Begin Patch\n*** Add File: a" })).toEqual([
      ["f", "+*** Begin Patch", "+*** Add File: a"]
    ])
    expect([null, undefined, 3, { path: "f" }, [[null]]].flatMap(shown)).toEqual([])
  })

  it("says what it leaves open", () => {
    const replacement = { old_string: "a", new_string: "b" }
    const inputs = [{ content: "a" }, { ...replacement, replace_all: true }, { ...replacement, replace_all: false }]
    expect(inputs.map((input) => diffsOf(edit(input))[0].unknown)).toEqual(["removed", "places", undefined])
  })

  it("shows a rewrite that is too large to compare as all old and all new", () => {
    const lines = (word) => Array.from({ length: 3000 }, (_, nth) => word + nth).join("\n")
    expect(diffsOf(edit({ old_string: lines("a"), new_string: lines("b") }))[0].lines).toHaveLength(6000)
  })
})

it("keeps three lines around each change in a reported patch, under the call's own paths", () => {
  const same = (text) => Array.from(text, (letter) => ` ${letter}`)
  const patch = [
    ...["--- a/shop/f", "+++ b/shop/f", "@@ -1,20 +1,20 @@", ...same("abcde"), "-1", ...same("fghijklm"), "+2"],
    ...["Index: g", "=======", "--- g", "+++ g"]
  ].join("\n")
  expect(outline(diffsOf(edit({}, ["/shop/f", "/shop/g"]), [{ patch }]))).toEqual([
    ["/shop/f", ...same("cde"), "-1", ...same("fgh"), "@", ...same("klm"), "+2"],
    ["/shop/g"]
  ])
})

it("knows a Windows path in a patch that writes it with slashes", () => {
  const patch = "--- a/C:/shop/f\n+++ b/C:/shop/f\n@@ -1 +1 @@\n+a"
  expect(outline(diffsOf(edit({}, ["C:\\shop\\f"]), [{ patch }]))).toEqual([["C:\\shop\\f", "+a"]])
})

it("takes no lines at the end of a hunk for a file's header", () => {
  const patch = "@@\n--- a\n+++ b\n@@\n+c"
  expect(outline(diffsOf(edit({}), [{ patch }]))).toEqual([["f", "--- a", "+++ b", "@", "+c"]])
})
