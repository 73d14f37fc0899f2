# Says how PowerShell reads each text in a JSON list. It only parses them: none is run.
using namespace System.Management.Automation.Language
param($File, [switch] $Bind)

function Show($node) {
  if ($node -is [StringConstantExpressionAst]) { return $node.Value }
  if ($node -is [ConstantExpressionAst]) { return $node.Extent.Text }
  if ($node -is [ArrayLiteralAst]) { return @(foreach ($each in $node.Elements) { Show $each }) -join ',' }
  if ($node -is [VariableExpressionAst]) { return ($node.Splatted ? '@' : '$') + $node.VariablePath.UserPath }
  if ($node -is [ExpandableStringExpressionAst] -and $node.NestedExpressions.Count -eq 0) { return $node.Value }
  if ($node -isnot [CommandParameterAst]) { return '<value>' }
  '-' + $node.ParameterName + ($node.Argument ? ':' + (Show $node.Argument) : '')
}

function Get-Words($command) {
  foreach ($each in $command.CommandElements) { Show $each }
  foreach ($each in $command.Redirections) { if ($each.Location) { '>' + (Show $each.Location) } }
}

function Get-Binding($command) {
  $binding = [StaticParameterBinder]::BindCommand($command, $true)
  if ($binding.BindingExceptions.Count -gt 0) { return $null }
  $values = @{}
  foreach ($each in $binding.BoundParameters.GetEnumerator()) {
    $values[$each.Key.ToLower()] = $each.Value.Value ? (Show $each.Value.Value) : ''
  }
  $values
}

$isCommand = [Func[Ast, bool]] { $args[0] -is [CommandAst] }
$readings = foreach ($text in [Text.Json.JsonSerializer]::Deserialize([IO.File]::ReadAllText($File), [string[]])) {
  $errors = $null
  $commands = @([Parser]::ParseInput($text, [ref] $null, [ref] $errors).FindAll($isCommand, $true))
  @{
    errors = @(foreach ($each in $errors) { $each.ErrorId })
    commands = @(foreach ($each in $commands) { , @(Get-Words $each) })
    binding = $Bind ? (Get-Binding $commands[0]) : $null
  }
}
ConvertTo-Json @($readings) -Depth 5 -Compress -EscapeHandling EscapeNonAscii
