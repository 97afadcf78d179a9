# Advertises what QEMU can do, and has HTCondor read its configuration anew, which also fetches what is served.
# A scheduled task runs it, as SYSTEM. Written by Poolkeeper, version 1, for Windows PowerShell 5.1.
param(
  [Parameter(Mandatory = $true)] [string] $CondorFolder,
  [Parameter(Mandatory = $true)] [string] $QemuFolder
)
. (Join-Path $PSScriptRoot 'common.ps1')

$null = Update-Advertisement
# A service that is stopped, or has yet to start, reads it all when it does.
if ((Get-Service -Name condor).Status -ne 'Running') { exit 0 }
& (Join-Path $CondorFolder 'bin/condor_reconfig.exe')
exit $LASTEXITCODE
