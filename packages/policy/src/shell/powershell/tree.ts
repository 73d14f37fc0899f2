// PowerShell's syntax, with no more distinctions than judging needs.

/** Text with nothing to expand. */
export interface Text {
  readonly type: "Text"
  readonly value: string
  /** Where it stands in the tool's own text, if it stands there letter for letter and without quotes. */
  readonly at?: number | undefined
}

/** `-Name` or `-Name:value` among a command's words. */
export interface Parameter {
  readonly type: "Parameter"
  readonly name: Text
  readonly value?: Node | undefined
}

export interface Redirection {
  readonly kind: "read" | "edit"
  readonly target: Node
}

export interface Call {
  readonly type: "Command"
  readonly name: Node
  readonly args: ReadonlyArray<Node>
  readonly redirections: ReadonlyArray<Redirection>
  /** It is called with a dot, so what it sets lasts. */
  readonly inPlace: boolean
}

/** `{ … }`. Each parameter is a variable, or an assignment of its default. */
export interface Block {
  readonly type: "Block"
  readonly parameters: ReadonlyArray<Node>
  readonly body: ReadonlyArray<Node>
}

/** A property, or with `args` a method. */
export interface Member {
  readonly type: "Member"
  readonly target: Node
  readonly name: Node
  readonly args?: ReadonlyArray<Node> | undefined
}

export interface Operation {
  readonly type: "Operation"
  /** In lower case. One stands between each two operands, or before the only one. */
  readonly operators: ReadonlyArray<string>
  readonly operands: ReadonlyArray<Node>
}

export interface Assignment {
  readonly type: "Assignment"
  readonly target: Node
  readonly operator: string
  readonly value: Node
}

/** One keyword with what follows it, such as `elseif (…) { … }`. */
export interface Clause {
  readonly keyword: string
  /** The variable of a `foreach`. */
  readonly variable?: string | undefined
  readonly head: ReadonlyArray<Node>
  readonly body: ReadonlyArray<Node>
}

export type Node =
  | Text
  | Parameter
  | Call
  | Block
  | Member
  | Operation
  | Assignment
  | { readonly type: "Template"; readonly parts: ReadonlyArray<Node> }
  | { readonly type: "Variable" | "Splat"; readonly name: string }
  | { readonly type: "Type"; readonly name: string; readonly args: ReadonlyArray<Node>; readonly operand?: Node }
  /** `a, b` and `@( … )`. */
  | { readonly type: "List" | "Array"; readonly items: ReadonlyArray<Node> }
  | { readonly type: "Group"; readonly body: ReadonlyArray<Node> }
  | { readonly type: "Table"; readonly entries: ReadonlyArray<readonly [Node, Node]> }
  /** What follows `--%`. */
  | { readonly type: "Verbatim"; readonly text: string }
  /** Text that only cmd.exe accepts. Some agents use that shell, and their calls do not say so. */
  | { readonly type: "Cmd"; readonly text: string }
  | { readonly type: "Redirected"; readonly value: Node; readonly redirections: ReadonlyArray<Redirection> }
  | { readonly type: "Pipeline"; readonly elements: ReadonlyArray<Node> }
  | { readonly type: "Chain"; readonly commands: ReadonlyArray<Node>; readonly operators: ReadonlyArray<string> }
  | { readonly type: "Control"; readonly clauses: ReadonlyArray<Clause> }
  | { readonly type: "Function"; readonly name: string; readonly block: Block }
