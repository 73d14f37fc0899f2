// For Windows Script Host, whose JScript has no `const`. It starts a command line hidden, with none of this process's handles.
function start(shell) {
  shell.Run(shell.ExpandEnvironmentStrings("%HOOKLINE_START%"), 0, false)
}

start(new ActiveXObject("WScript.Shell"))
