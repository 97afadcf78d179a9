<#
.SYNOPSIS
Makes this desktop a host for HTCondor's jobs and QEMU's guests. It asks nothing, and may be run again.
.DESCRIPTION
Exit status: 0 done; 3010 done once Windows has restarted; 87 a parameter is wrong, and nothing was changed;
an installer's own status if that failed, such as 1618 while another is running; else 1.
Written by Poolkeeper, version 1, for Windows PowerShell 5.1.
.PARAMETER TokenFile
A file that holds the desktops' token. It may be left out once the desktop has one.
#>
#Requires -Version 5.1
#Requires -RunAsAdministrator
param(
  [string] $CondorMsi,
  [string] $QemuInstaller,
  [string] $TokenFile,
  [string] $CondorFolder = 'C:\condor',
  [string] $QemuFolder = 'C:\Program Files\qemu'
)
$CondorFolder = $CondorFolder.TrimEnd('\')
$QemuFolder = $QemuFolder.TrimEnd('\')
. (Join-Path $PSScriptRoot 'common.ps1')

$WrongParameter = 87
$RestartWindows = 3010
$script:Status = 0
$InstalledToken = Join-Path $CondorFolder 'tokens.d/poolkeeper-desktops'
$InstalledConfig = Join-Path $ConfigFolder '50-poolkeeper-desktop.conf'
# It is a file, so that a run that was cut short leaves the restart to the next.
$RestartDue = Join-Path $Own 'restart-due'

function Exit-Install([int] $Code, [string] $Message) {
  [Console]::Error.WriteLine($Message)
  exit $Code
}

# The value is never shown: it may be a token that was given in place of its file.
function Resolve-File([string] $Parameter, [string] $Path) {
  if ($Path -and (Test-Path -LiteralPath $Path -PathType Leaf)) { return Convert-Path -LiteralPath $Path }
  Exit-Install $WrongParameter "-$Parameter names no file. Give the path of one that this account can read."
}

function Read-Token {
  if (-not $TokenFile -and (Read-Text $InstalledToken)) { return Read-Text $InstalledToken }
  $token = (Read-Text (Resolve-File 'TokenFile' $TokenFile)).Trim()
  if ($token -cmatch '^eyJ[\w-]+\.[\w-]+\.[\w-]+$') { return "$token`n" }
  Exit-Install $WrongParameter '-TokenFile does not hold one token. Make it with condor_token_create.'
}

# A folder in C:\ lets every user write, and HTCondor obeys what is in this one as SYSTEM.
function Protect-Folder([string] $Path, [switch] $Secret) {
  $null = New-Item -ItemType Directory -Force -Path $Path
  # SYSTEM, Administrators and Users, by number, since their names differ with the language.
  $grants = @('*S-1-5-18:(OI)(CI)F', '*S-1-5-32-544:(OI)(CI)F')
  if (-not $Secret) { $grants += '*S-1-5-32-545:(OI)(CI)RX' }
  foreach ($change in @('/setowner', '*S-1-5-32-544'), (@('/inheritance:r', '/grant:r') + $grants)) {
    $null = icacls.exe $Path @change
    if ($LASTEXITCODE -ne 0) { Exit-Install 1 "icacls could not protect $Path. Run this as SYSTEM or an administrator." }
  }
}

# Runs an installer, unless that very one has run before and its program is still there.
function Install-Once([string] $Name, [string] $Installer, [string] $Proof, [string] $Program, [string] $Arguments) {
  $record = Join-Path $Own "$Name.sha256"
  $hash = (Get-FileHash -LiteralPath $Installer -Algorithm SHA256).Hash
  if ((Read-Text $record) -eq $hash -and (Test-Path -LiteralPath $Proof)) { return }

  Write-Host "Installing $Name."
  Write-Text $RestartDue 'yes'
  $code = (Start-Process -FilePath $Program -ArgumentList $Arguments -Wait -PassThru).ExitCode
  if ($code -eq $RestartWindows) { $script:Status = $RestartWindows }
  elseif ($code -ne 0) { Exit-Install $code "The installer of $Name ended with $code. Any log is in $Own." }
  if (-not (Test-Path -LiteralPath $Proof)) {
    Exit-Install 1 "The installer of $Name left no $Proof. If $Name is in another folder, give that as a parameter."
  }
  Write-Text $record $hash
}

function Install-Condor([string] $Msi) {
  # RUNJOBS=C is what has condor_kbdd start in each user's session.
  $properties = "NEWPOOL=N POOLHOSTNAME=$($Settings.manager) RUNJOBS=C VACATEJOBS=Y SUBMITJOBS=N USEVMUNIVERSE=N"
  $log = Join-Path $Own 'msiexec.log'
  $arguments = "/i `"$Msi`" /qn /norestart /l*v $log INSTALLDIR=$CondorFolder $properties"
  Install-Once 'HTCondor' $Msi (Join-Path $CondorFolder 'bin/condor_master.exe') 'msiexec.exe' $arguments
}

function Enable-Hypervisor {
  $feature = Get-WindowsOptionalFeature -Online -FeatureName $Hypervisor
  if (-not $feature) { Exit-Install 1 'This Windows has no Windows Hypervisor Platform. Upgrade it.' }
  if ($feature.State -eq 'Enabled') { return }
  if ($feature.State -ne 'EnablePending') {
    Write-Host 'Turning on the Windows Hypervisor Platform.'
    if (-not (Enable-WindowsOptionalFeature -Online -FeatureName $Hypervisor -All -NoRestart).RestartNeeded) { return }
  }
  $script:Status = $RestartWindows
}

function Set-CondorFile([string] $Path, [string] $Text) {
  if ((Read-Text $Path) -cne $Text) { Write-Text $RestartDue 'yes' }
  Write-Text $Path $Text
}

function Install-Configuration([string] $Token) {
  Protect-Folder (Split-Path $InstalledToken) -Secret
  Set-CondorFile $InstalledToken $Token
  # It comes before the line that fetches, which with no copy and no server would keep HTCondor from starting.
  $fetched = Join-Path $Own 'fetched.conf'
  if ($Settings.served -and -not (Read-Text $fetched)) {
    Set-CondorFile $fetched (Read-Text (Join-Path $PSScriptRoot 'until-fetched.conf'))
  }
  Set-CondorFile $InstalledConfig (Read-Text (Join-Path $PSScriptRoot 'desktop.conf'))

  $local = Join-Path $CondorFolder 'condor_config.local'
  if ((Read-Text $local) -match '(?m)^\s*[^#\s]') {
    Write-Warning "$local is read last, and overrides the policy. Empty it, if it is from an earlier roll-out."
  }
}

# An upgrade keeps an older condor_config, which may not read the folder.
function Assert-Configuration {
  $sources = & (Join-Path $CondorFolder 'bin/condor_config_val.exe') -config
  if ($LASTEXITCODE -ne 0) { Exit-Install 1 'HTCondor refuses its configuration. Mend the file that it has named.' }
  if ("$sources" -notlike "*$(Split-Path $InstalledConfig -Leaf)*") {
    Exit-Install 1 "HTCondor does not read $ConfigFolder. Put that in LOCAL_CONFIG_DIR, in condor_config."
  }
}

function Register-Refresh {
  foreach ($name in 'common.ps1', 'refresh.ps1', 'settings.json') {
    Write-Text (Join-Path $Own $name) (Read-Text (Join-Path $PSScriptRoot $name))
  }
  $file = "-File $(Join-Path $Own 'refresh.ps1') -CondorFolder $CondorFolder -QemuFolder `"$QemuFolder`""
  $action = New-ScheduledTaskAction -Execute 'powershell.exe' -Argument "-NoProfile -ExecutionPolicy Bypass $file"
  # Desktops that are installed together must not all ask the server together.
  $first = (Get-Date).AddSeconds((Get-Random -Minimum 60 -Maximum (60 * $Settings.refreshMinutes)))
  $triggers = @(
    New-ScheduledTaskTrigger -AtStartup
    New-ScheduledTaskTrigger -Once -At $first -RepetitionInterval (New-TimeSpan -Minutes $Settings.refreshMinutes)
  )
  $limits = New-ScheduledTaskSettingsSet -AllowStartIfOnBatteries -ExecutionTimeLimit (New-TimeSpan -Minutes 5)
  $task = @{ TaskName = 'Poolkeeper refresh'; Action = $action; Trigger = $triggers; Settings = $limits }
  $null = Register-ScheduledTask @task -User 'SYSTEM' -Force
}

if (-not [Environment]::Is64BitProcess) {
  Exit-Install 1 'This is 32-bit PowerShell. Run %SystemRoot%\Sysnative\WindowsPowerShell\v1.0\powershell.exe.'
}
if ($CondorFolder -notmatch '^([A-Z]:)?[\\/][\w\\/.-]+$' -or $QemuFolder -notmatch '^([A-Z]:)?[\\/][\w\\/. -]+$') {
  Exit-Install $WrongParameter 'Give the folders as full paths of plain characters, and -CondorFolder with no spaces.'
}
$parts = @('refresh.ps1', 'desktop.conf')
if ($Settings.served) { $parts += 'until-fetched.conf' }
foreach ($name in $parts) {
  if (-not (Read-Text (Join-Path $PSScriptRoot $name))) { Exit-Install 1 "$name is missing. Copy the whole folder." }
}
$msi = Resolve-File 'CondorMsi' $CondorMsi
$qemuSetup = Resolve-File 'QemuInstaller' $QemuInstaller
$token = Read-Token

$isFirst = -not (Test-Path -LiteralPath $InstalledConfig)
Protect-Folder $CondorFolder
$null = New-Item -ItemType Directory -Force -Path $Own, $ConfigFolder
Install-Condor $msi
# /D must come last, with no quotes even around spaces.
Install-Once 'QEMU' $qemuSetup $Qemu $qemuSetup "/S /D=$QemuFolder"
Enable-Hypervisor
Install-Configuration $token
Assert-Configuration
Register-Refresh
$accelerator = Update-Advertisement

if (Test-Path -LiteralPath $RestartDue) {
  Restart-Service -Name condor
  Remove-Item -LiteralPath $RestartDue
}
if ($script:Status -eq $RestartWindows) { Write-Host 'Installed. Restart Windows, and this desktop will offer to run guests.' }
elseif (-not $accelerator) { Exit-Install 1 "$Qemu does not run. Run it by hand to see why." }
elseif ($accelerator -eq 'whpx') { Write-Host 'Installed. This desktop offers to run guests.' }
else { Write-Warning 'Installed, but QEMU can only emulate. Turn on virtualization in the firmware, and restart.' }
# condor_kbdd starts at logon, so whoever is logged on now would go unnoticed.
if ($isFirst) { exit $RestartWindows }
exit $script:Status
