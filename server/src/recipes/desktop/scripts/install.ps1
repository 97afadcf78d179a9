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
# Its time tells whether Windows has restarted since.
$FirstInstalled = Join-Path $Own 'first-installed'
# By number, since their names differ with the language.
$System = 'S-1-5-18'
$Administrators = 'S-1-5-32-544'
$Users = 'S-1-5-32-545'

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

# Whoever owns a file can change it, whatever its permissions say.
function Assert-Owner([string] $Path) {
  $owner = (Get-Acl -LiteralPath $Path).GetOwner([Security.Principal.SecurityIdentifier]).Value
  if ($owner -in $System, $Administrators) { return }
  Exit-Install 1 ("$Path belongs to $owner, who could have SYSTEM run anything. Remove it or give another folder. " +
    'If you trust it, give it to Administrators with takeown /A /F.')
}

# A folder in C:\ lets every user write, and SYSTEM runs and obeys what is in these.
function Protect-Folder([string] $Path, [switch] $Secret) {
  $null = New-Item -ItemType Directory -Force -Path $Path
  Assert-Owner $Path
  $grants = @("*${System}:(OI)(CI)F", "*${Administrators}:(OI)(CI)F")
  if (-not $Secret) { $grants += "*${Users}:(OI)(CI)RX" }
  $null = icacls.exe $Path /inheritance:r /grant:r @grants
  if ($LASTEXITCODE -ne 0) { Exit-Install 1 "icacls could not protect $Path. Run this as SYSTEM or an administrator." }

  # Only now can nothing more be put there. What jobs leave in execute is theirs.
  foreach ($item in Get-ChildItem -LiteralPath $Path -Force) {
    Assert-Owner $item.FullName
    if (-not $item.PSIsContainer -or $item.Name -in 'execute', 'log', 'spool') { continue }
    foreach ($inner in Get-ChildItem -LiteralPath $item.FullName -Force -Recurse) { Assert-Owner $inner.FullName }
  }
}

# Runs an installer, unless that very one has run before and its program is still there.
function Install-Once([string] $Name, [string] $Installer, [string] $Proof, [string] $Program, [string] $Arguments) {
  $record = Join-Path $Own "$Name.sha256"
  $hash = (Get-FileHash -LiteralPath $Installer -Algorithm SHA256).Hash
  if ((Read-Text $record) -eq $hash -and (Test-Path -LiteralPath $Proof)) { return }

  Write-Host "Installing $Name."
  Write-Text $RestartDue 'yes'
  # Without -NoNewWindow the shell starts it, and waits for consent if it was downloaded or is on a share.
  $code = (Start-Process -FilePath $Program -ArgumentList $Arguments -NoNewWindow -Wait -PassThru).ExitCode
  if ($code -eq $RestartWindows) { $script:Status = $RestartWindows }
  elseif ($code -ne 0) { Exit-Install $code "The installer of $Name ended with $code. Any log is in $Own." }
  if (-not (Test-Path -LiteralPath $Proof)) {
    Exit-Install 1 "The installer of $Name left no $Proof. If $Name is in another folder, give that as a parameter."
  }
  Write-Text $record $hash
}

function Install-Condor([string] $Msi) {
  $properties = "NEWPOOL=N POOLHOSTNAME=$($Settings.manager) RUNJOBS=C VACATEJOBS=Y SUBMITJOBS=N USEVMUNIVERSE=N"
  $log = Join-Path $Own 'msiexec.log'
  $arguments = "/i `"$Msi`" /qn /norestart /l*v $log INSTALLDIR=$CondorFolder $properties"
  Install-Once 'HTCondor' $Msi (Join-Path $CondorFolder 'bin/condor_master.exe') 'msiexec.exe' $arguments
}

# An upgrade ignores RUNJOBS, and condor_kbdd registers itself only once the service has started, after the first logon.
function Register-KeyboardDaemon {
  $program = Join-Path $CondorFolder 'bin/condor_kbdd.exe'
  Set-ItemProperty -LiteralPath 'HKLM:\SOFTWARE\Microsoft\Windows\CurrentVersion\Run' -Name condor_kbdd -Value "`"$program`""
}

# condor_kbdd starts at logon. Until then a desktop looks idle to HTCondor, however hard its owner works.
function Test-OwnerUnseen {
  $started = (Get-CimInstance -ClassName Win32_OperatingSystem).LastBootUpTime.ToUniversalTime()
  $started -lt [IO.File]::GetLastWriteTimeUtc($FirstInstalled)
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
  if ("$sources" -like '*condor_config.url_cache*') {
    Write-Warning 'An earlier roll-out still fetches configuration, which overrides the policy. Remove LOCAL_CONFIG_FILE from condor_config.'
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

Protect-Folder $CondorFolder
Protect-Folder $QemuFolder
$null = New-Item -ItemType Directory -Force -Path $Own, $ConfigFolder
if (-not (Test-Path -LiteralPath $InstalledConfig)) { [IO.File]::WriteAllText($FirstInstalled, 'yes') }
Install-Condor $msi
Register-KeyboardDaemon
# /D must come last, with no quotes even around spaces.
Install-Once 'QEMU' $qemuSetup $Qemu $qemuSetup "/S /D=$QemuFolder"
Enable-Hypervisor
$isOwnerUnseen = Test-OwnerUnseen
if ($isOwnerUnseen) {
  # Before it has a token to join with. The installer has started it, and so will Windows.
  Stop-Service -Name condor
  $script:Status = $RestartWindows
}
Install-Configuration $token
Assert-Configuration
Register-Refresh
$accelerator = Update-Advertisement

if (Test-Path -LiteralPath $RestartDue) {
  if (-not $isOwnerUnseen) { Restart-Service -Name condor }
  Remove-Item -LiteralPath $RestartDue
}
if (-not $accelerator) { Exit-Install 1 "$Qemu does not run. Run it by hand to see why." }
elseif ($script:Status -eq $RestartWindows) { Write-Host 'Installed. Restart Windows, and this desktop will offer to run guests.' }
elseif ($accelerator -eq 'whpx') { Write-Host 'Installed. This desktop offers to run guests.' }
else { Write-Warning 'Installed, but QEMU can only emulate. Turn on virtualization in the firmware, and restart.' }
exit $script:Status
