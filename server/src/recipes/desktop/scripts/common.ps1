# What install.ps1 and refresh.ps1 share. Written by Poolkeeper, version 1, for Windows PowerShell 5.1.
Set-StrictMode -Version 2
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'

$Settings = Get-Content -LiteralPath (Join-Path $PSScriptRoot 'settings.json') -Raw | ConvertFrom-Json
$Hypervisor = 'HypervisorPlatform'
$Qemu = Join-Path $QemuFolder 'qemu-system-x86_64.exe'
$Own = Join-Path $CondorFolder 'poolkeeper'
$ConfigFolder = Join-Path $CondorFolder 'config'

function Read-Text([string] $Path) {
  if (Test-Path -LiteralPath $Path -PathType Leaf) { [IO.File]::ReadAllText($Path) } else { '' }
}

# HTCondor cannot read a byte-order mark, which Set-Content may write. It passes over a name that ends in ~.
function Write-Text([string] $Path, [string] $Text) {
  if ((Read-Text $Path) -ceq $Text) { return }
  [IO.File]::WriteAllText("$Path~", $Text)
  Move-Item -LiteralPath "$Path~" -Destination $Path -Force
}

# A QEMU that cannot have its accelerator exits at once. One that can waits, paused, with no guest.
function Test-Accelerator([string] $Name) {
  $arguments = "-accel $Name -m 64 -nodefaults -display none -S"
  $process = Start-Process -FilePath $Qemu -ArgumentList $arguments -NoNewWindow -PassThru
  if ($process.WaitForExit(5000)) { return $false }
  $process.Kill()
  $true
}

function Find-Accelerator {
  if (-not (Test-Path -LiteralPath $Qemu)) { return '' }
  $isOn = (Get-WindowsOptionalFeature -Online -FeatureName $Hypervisor).State -eq 'Enabled'
  # As the launcher asks for it.
  if ($isOn -and (Test-Accelerator 'whpx,kernel-irqchip=off')) { return 'whpx' }
  if (Test-Accelerator 'tcg') { 'tcg' } else { '' }
}

# Advertises what is true now, and gives the accelerator, or '' if QEMU does not run.
function Update-Advertisement {
  $accelerator = ''
  try { $accelerator = Find-Accelerator } catch { Write-Warning "QEMU could not be tried. $_" }
  $lines = @('# What QEMU could do when it was last tried. refresh.ps1 replaces this file.')
  if ($accelerator) {
    # Windows takes either slash, and this one needs no escape in a ClassAd.
    $lines += '{0} = "{1}"' -f $Settings.pathAttribute, $Qemu.Replace('\', '/')
    $lines += '{0} = "{1}"' -f $Settings.acceleratorAttribute, $accelerator
    $lines += 'STARTD_ATTRS = $(STARTD_ATTRS) {0} {1}' -f $Settings.pathAttribute, $Settings.acceleratorAttribute
  }
  Write-Text (Join-Path $ConfigFolder '60-poolkeeper-qemu.conf') (($lines -join "`n") + "`n")
  $accelerator
}
