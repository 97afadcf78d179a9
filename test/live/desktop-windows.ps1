# Runs a script with stand-ins for Windows' own cmdlets. They keep their state in files in $env:DESKTOP.
param([string] $Script)

function Note([string] $Line) { Add-Content -LiteralPath "$env:DESKTOP/calls" -Value $Line }

function Get-WindowsOptionalFeature([switch] $Online, [string] $FeatureName) {
  [pscustomobject] @{ State = Get-Content -LiteralPath "$env:DESKTOP/$FeatureName" }
}
function Enable-WindowsOptionalFeature([switch] $Online, [string] $FeatureName, [switch] $All, [switch] $NoRestart) {
  Note "enable $FeatureName NoRestart=$NoRestart"
  Set-Content -LiteralPath "$env:DESKTOP/$FeatureName" -Value 'EnablePending'
  [pscustomobject] @{ RestartNeeded = $true }
}
function Get-Service([string] $Name) { [pscustomobject] @{ Status = 'Running' } }
function Stop-Service([string] $Name) { Note "stop $Name" }
function Set-ItemProperty([string] $LiteralPath, [string] $Name, [string] $Value) { Note "set $LiteralPath $Name $Value" }
function Get-CimInstance([string] $ClassName) {
  [pscustomobject] @{ LastBootUpTime = [IO.File]::GetLastWriteTime("$env:DESKTOP/booted") }
}
# Administrators own all but $env:PLANTED.
function Get-Acl([string] $LiteralPath) {
  $owner = if ($LiteralPath -eq $env:PLANTED) { 'S-1-5-21-1-2-3-1001' } else { 'S-1-5-32-544' }
  [pscustomobject] @{ Value = $owner } | Add-Member ScriptMethod GetOwner { $this } -PassThru
}
function Restart-Service([string] $Name) { Note "restart $Name" }
function New-ScheduledTaskAction([string] $Execute, [string] $Argument) { "$Execute $Argument" }
function New-ScheduledTaskTrigger([switch] $AtStartup, [switch] $Once, $At, $RepetitionInterval) {
  if ($AtStartup) { 'startup' } else { $RepetitionInterval.TotalMinutes }
}
function New-ScheduledTaskSettingsSet([switch] $AllowStartIfOnBatteries, [timespan] $ExecutionTimeLimit) { }
function Register-ScheduledTask($TaskName, $Action, $Trigger, $Settings, $User, [switch] $Force) {
  Note "task $User $Trigger $Action"
}

& $Script @args
exit $LASTEXITCODE
