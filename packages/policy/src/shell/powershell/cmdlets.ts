// The cmdlets whose words matter, with their aliases and parameters.
import { byName } from "../command.ts"

export const aliases: ReadonlyMap<string, string> = byName({
  "rm ri del erase rd rmdir": "remove-item",
  "cat gc type": "get-content",
  "cp cpi copy": "copy-item",
  "mv mi move": "move-item",
  "ren rni": "rename-item",
  "ls dir gci": "get-childitem",
  "cd sl chdir pushd push-location": "set-location",
  "pop-location": "popd",
  "pwd gl": "get-location",
  "echo write": "write-output",
  "% foreach": "foreach-object",
  "? where": "where-object",
  "rvpa convert-path cvpa": "resolve-path",
  "start saps": "start-process",
  "set sv new-variable nv": "set-variable",
  "sal new-alias nal": "set-alias",
  "clv remove-variable rv": "clear-variable",
  "irm iwr invoke-restmethod": "invoke-webrequest",
  "sajb start-threadjob": "start-job",
  ac: "add-content",
  clc: "clear-content",
  gi: "get-item",
  si: "set-item",
  ni: "new-item",
  md: "mkdir",
  gcm: "get-command",
  sls: "select-string",
  tee: "tee-object",
  group: "group-object",
  sort: "sort-object",
  select: "select-object",
  icm: "invoke-command",
  iex: "invoke-expression"
})

/** Each list holds names with spaces between. Where an abbreviation fits several, the first counts. */
interface Signature {
  /** The parameters that words without a name go to, in order. */
  readonly positional: string
  readonly valued?: string
  readonly switches?: string
}

const filters = "literalpath filter include exclude credential"

const signatures = byName<Signature>({
  "remove-item": { positional: "path", valued: `${filters} stream`, switches: "recurse force" },
  "get-childitem": {
    positional: "path filter",
    valued: `${filters} depth attributes`,
    switches: "recurse force file directory name hidden readonly system followsymlink"
  },
  "get-item clear-content resolve-path set-location": {
    positional: "path",
    valued: `${filters} stackname`,
    switches: "force relative passthru"
  },
  "get-content import-csv": {
    positional: "path",
    valued: `${filters} totalcount tail head first last readcount encoding delimiter header stream`,
    switches: "raw force wait asbytestream"
  },
  "set-content add-content set-item": {
    positional: "path value",
    valued: `${filters} encoding stream`,
    switches: "force nonewline passthru asbytestream"
  },
  "out-file tee-object export-csv": {
    positional: "path encoding",
    valued: "filepath literalpath inputobject width variable delimiter",
    switches: "append force noclobber nonewline notypeinformation"
  },
  "new-item": { positional: "path", valued: "name itemtype type value target", switches: "force" },
  "copy-item move-item": {
    positional: "path destination",
    valued: filters,
    switches: "recurse force passthru container"
  },
  "rename-item": { positional: "path newname", valued: "literalpath", switches: "force passthru" },
  "compress-archive expand-archive": {
    positional: "path destinationpath",
    valued: "literalpath compressionlevel",
    switches: "force update passthru"
  },
  "select-string": {
    positional: "pattern path",
    valued: `${filters} context encoding inputobject culture`,
    switches: "simplematch casesensitive quiet list notmatch allmatches raw noemphasis"
  },
  "join-path": { positional: "path childpath", valued: "additionalchildpath", switches: "resolve" },
  "split-path": {
    positional: "path",
    valued: "literalpath",
    switches: "parent leaf leafbase extension qualifier resolve"
  },
  "set-variable clear-variable set-alias": { positional: "name value", valued: "scope option", switches: "force" },
  "invoke-expression": { positional: "command" },
  "invoke-webrequest": {
    positional: "uri",
    valued: "outfile infile method body headers contenttype timeoutsec",
    switches: "usebasicparsing"
  },
  "invoke-command start-job": {
    positional: "scriptblock",
    valued: "argumentlist computername session hostname vmname containerid name credential workingdirectory filepath",
    switches: "asjob nonewscope"
  },
  "start-process": {
    positional: "path argumentlist",
    valued: `filepath workingdirectory verb windowstyle credential environment redirectstandardoutput redirectstandarderror
      redirectstandardinput`,
    switches: "wait nonewwindow passthru loaduserprofile usenewenvironment"
  }
})

/** The test for a dash spares most decisions the making of the table. */
export const isKnownCmdlet = (program: string): boolean => program.includes("-") && signatures.has(program)

const common = {
  valued: `erroraction warningaction informationaction progressaction errorvariable warningvariable outvariable
    pipelinevariable`,
  switches: "whatif confirm verbose debug"
}

const otherNames = byName({
  "lp pspath": "literalpath",
  ea: "erroraction",
  wa: "warningaction",
  ev: "errorvariable",
  ov: "outvariable",
  wi: "whatif",
  cf: "confirm",
  ad: "directory",
  af: "file",
  cn: "computername",
  nnw: "nonewwindow",
  args: "argumentlist",
  // What a POSIX hand types. On Linux and macOS, PowerShell's `rm` is the system's own.
  "s rf fr -recursive": "recurse"
})

/** A parameter's full name in lower case, without its dash, and whether it is known to take a value. */
export const parameterOf = (
  program: string,
  written: string
): { readonly name: string; readonly takesValue?: boolean } => {
  const { positional = "", valued = "", switches = "" } = signatures.get(program) ?? {}
  const typed = written.slice(1).toLowerCase()
  const known = [switches, positional, valued, common.switches, common.valued].flatMap((names, at) =>
    (names.match(/\S+/g) ?? []).map((name) => ({ name, takesValue: at !== 0 && at !== 3 }))
  )
  const full = otherNames.get(typed) ?? typed
  return known.find(({ name }) => name === full) ?? known.find(({ name }) => name.startsWith(typed)) ?? { name: typed }
}

export const pathParameters: ReadonlyArray<string> = ["-path", "-literalpath", "-filepath"]

/** The parameters that a known cmdlet gives words without a name to, in order. */
export const positionalOf = (program: string): ReadonlyArray<string> =>
  signatures.get(program)?.positional.split(" ") ?? []
