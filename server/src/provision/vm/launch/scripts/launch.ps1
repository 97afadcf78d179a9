# Runs one guest under QEMU, as an HTCondor job. Written by Poolkeeper; launch.sh is the same for Linux.
# It is for Windows PowerShell 5.1, and must stay ASCII. The guest's console goes to standard output.
param(
  [string] $Image,
  [string] $Format,
  [int] $Cores,
  [int] $MemoryMiB,
  [string] $Network,
  [string] $Mode,
  [int] $SecondsToPowerOff,
  [string] $Seed
)
Set-StrictMode -Version 2
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'

# vm-job.ts reads these back.
$Statuses = @{
  Off = 0; CannotStart = 64; NoQemu = 65; NoHypervisor = 66; QemuFailed = 67; Reset = 68; QemuEnded = 69
  Evicted = 75; Killed = 76
}
# A guest that is still booting misses the power button.
$PressEvery = 5
$Scratch = (Get-Location).ProviderPath
$ConsoleFile = Join-Path $Scratch 'console.txt'
# Opened now, and written as streams, since the console is about to go.
$Output = [Console]::OpenStandardOutput()
$Errors = New-Object IO.StreamWriter ([Console]::OpenStandardError())
$Errors.AutoFlush = $true

# Windows has no SIGTERM. HTCondor posts WM_CLOSE to the first window that it finds of the job's first process, and
# looks at consoles first. Closing a console kills its processes within five seconds, too few for a guest. So this
# process gives up its console for a hidden window, to which WM_CLOSE is only a message.
$EvictionSource = @'
using System;
using System.ComponentModel;
using System.Runtime.InteropServices;

public static class PoolkeeperEviction {
  const uint WM_CLOSE = 0x10;
  const uint PM_REMOVE = 1;
  static bool asked;

  [StructLayout(LayoutKind.Sequential)]
  struct Message {
    public IntPtr Window;
    public uint Kind;
    public IntPtr WParam, LParam;
    public uint Time;
    public int X, Y;
    public uint Reserved;
  }

  [DllImport("kernel32.dll")]
  static extern bool FreeConsole();
  [DllImport("user32.dll", CharSet = CharSet.Unicode, SetLastError = true)]
  static extern IntPtr CreateWindowEx(uint extendedStyle, string className, string title, uint style,
    int x, int y, int width, int height, IntPtr parent, IntPtr menu, IntPtr instance, IntPtr data);
  [DllImport("user32.dll", CharSet = CharSet.Unicode)]
  static extern bool PeekMessage(out Message message, IntPtr window, uint first, uint last, uint options);

  public static void Listen() {
    IntPtr none = IntPtr.Zero;
    if (CreateWindowEx(0, "STATIC", "Poolkeeper", 0, 0, 0, 0, 0, none, none, none, none) == none) {
      throw new Win32Exception();
    }
    FreeConsole();
  }

  // Only on the thread that called Listen.
  public static bool IsAsked() {
    Message message;
    while (PeekMessage(out message, IntPtr.Zero, 0, 0, PM_REMOVE)) asked |= message.Kind == WM_CLOSE;
    return asked;
  }
}
'@

# Its standard streams are pipes with no name. Any user of the host could connect to a port.
function Start-Piped([string] $Program, [string] $Arguments) {
  $start = New-Object Diagnostics.ProcessStartInfo $Program, $Arguments
  $start.WorkingDirectory = $Scratch
  $start.UseShellExecute = $false
  $start.CreateNoWindow = $true
  $start.RedirectStandardInput = $true
  $start.RedirectStandardOutput = $true
  $start.RedirectStandardError = $true
  [Diagnostics.Process]::Start($start)
}

# The scratch folder goes with the job, but its ad stays in the history.
function Save-Attribute([string] $Name, [string] $Value) {
  try {
    $chirp = Start-Piped (Join-Path $env:_CONDOR_BIN 'condor_chirp.exe') "set_job_attr_delayed $Name $Value"
    if (-not $chirp.WaitForExit(10000)) { $chirp.Kill() }
  } catch {
    $Errors.WriteLine("$Name was not recorded: $_")
  }
}

function Complete-Job([string] $Ending, [string] $Words) {
  $status = $Statuses[$Ending]
  $Words = $Words.Replace('"', "'").Replace('\', '/') -creplace '[^ -~]|\$'
  $Words = $Words.Substring(0, [Math]::Min($Words.Length, 400))
  $Errors.WriteLine("Status $status. $Words")
  Save-Attribute 'ChirpVmWords' ('"\"' + $Words + '\""')
  Save-Attribute 'ChirpVmStatus' $status
  exit $status
}

function Get-Advertised([string] $Name) {
  foreach ($line in [IO.File]::ReadAllLines($env:_CONDOR_MACHINE_AD)) {
    if ($line -match "^$Name = `"(.*)`"$") { return $Matches[1] }
  }
  ''
}

# What Poolkeeper's script in the guest said last, else the console's last line.
function Get-LastWords {
  $lines = @(Get-Content -LiteralPath $ConsoleFile -Tail 5000) -match '\w'
  $own = @($lines -cmatch 'poolkeeper: ' -creplace '^.*?poolkeeper: ')
  @('') + $lines + $own | Select-Object -Last 1
}

function Get-QemuArguments {
  '-nodefaults -no-user-config -display none'
  "-smp $Cores -m $MemoryMiB"
  # The least that is x86-64-v2, which some distributions need. WHPX cannot pass the host's processor through.
  '-cpu qemu64,+ssse3,+sse4.1,+sse4.2,+popcnt'
  if ($accelerated) { '-accel whpx,kernel-irqchip=off' }
  if ($Mode -eq 'emulate') { '-accel tcg,tb-size=128' }
  if ($Network -eq 'nat') { '-nic user,model=virtio-net-pci,ipv6=off' } else { '-nic none' }
  # By default a full disk pauses the guest, and a disk that does not boot leaves it in the BIOS, both for ever.
  "-drive file=$Image,format=$Format,if=virtio,werror=report -boot order=c,reboot-timeout=0 -no-reboot"
  if ($Seed) { "-drive file=$Seed,format=raw,if=virtio,readonly=on" }
  '-device virtio-rng-pci -serial file:console.txt -qmp stdio'
}

function Send-Order([string] $Name) {
  try {
    $guest.StandardInput.Write("{`"execute`":`"$Name`"}`n")
    $guest.StandardInput.Flush()
  } catch [IO.IOException] {
    $Errors.WriteLine("QEMU had gone before the order $Name.")
  }
}

# Gives the ending if the job was told to stop, else nothing.
function Wait-Guest([IO.Stream] $Console) {
  # Seconds are counted, since the clock runs on while the job is suspended.
  $waited = 0
  while (-not $guest.WaitForExit(1000)) {
    $Console.CopyTo($Output)
    if (-not [PoolkeeperEviction]::IsAsked()) { continue }
    if ($waited -ge $SecondsToPowerOff) { return 'Killed' }
    if ($waited % $PressEvery -eq 0) { Send-Order 'system_powerdown' }
    $waited++
  }
  if ($waited -gt 0) { 'Evicted' }
}

$guest = $null
try {
  if (-not ('PoolkeeperEviction' -as [type])) { Add-Type -TypeDefinition $EvictionSource }
  [PoolkeeperEviction]::Listen()

  if ($SecondsToPowerOff -le 0) { Complete-Job CannotStart 'It needs seven arguments.' }
  foreach ($file in @($Image, $Seed) -ne '') {
    # A path could lead to the original, which all guests share.
    if ($file -match '[\\/:]' -or -not [IO.File]::Exists((Join-Path $Scratch $file))) {
      Complete-Job CannotStart "No copy of $file was transferred to the scratch folder."
    }
  }
  (Get-Item -LiteralPath (Join-Path $Scratch $Image)).IsReadOnly = $false

  $qemu = Get-Advertised 'PoolkeeperQemu'
  if (-not [IO.File]::Exists($qemu)) {
    Complete-Job NoQemu "PoolkeeperQemu is '$qemu', which is no program. Install QEMU, or correct the host's configuration."
  }
  $accelerated = (Get-Advertised 'PoolkeeperQemuAccelerator') -eq 'whpx'
  if (-not $accelerated -and $Mode -ne 'emulate') {
    Complete-Job NoHypervisor 'The host does not advertise WHPX, and emulation was not asked for.'
  }

  if ([PoolkeeperEviction]::IsAsked()) { Complete-Job Evicted 'Its guest had not started.' }
  # QEMU shares its console file only with readers, and only with those that let it write.
  [IO.File]::WriteAllText($ConsoleFile, '')
  $console = [IO.File]::Open($ConsoleFile, 'Open', 'Read', 'ReadWrite')
  $guest = Start-Piped $qemu ((Get-QemuArguments) -join ' ')
  $events = $guest.StandardOutput.ReadToEndAsync()
  $complaints = $guest.StandardError.ReadToEndAsync()
  Send-Order 'qmp_capabilities'
  $stopped = Wait-Guest $console
} catch {
  Complete-Job CannotStart "$_"
} finally {
  if ($guest -and -not $guest.HasExited) {
    $guest.Kill()
    $guest.WaitForExit()
  }
}
$console.CopyTo($Output)
$Errors.Write($complaints.Result)

if ($stopped) { Complete-Job $stopped (Get-LastWords) }
$complaint = (@($complaints.Result -split '\r?\n') -match '\w' -notmatch 'warning: ' | Select-Object -Last 3) -join ' '
if ($guest.ExitCode -ne 0) {
  if ($Mode -ne 'emulate' -and $complaints.Result -match 'failed to initialize whpx') {
    Complete-Job NoHypervisor $complaint
  }
  Complete-Job QemuFailed "It exited with status $($guest.ExitCode). $complaint"
}
# QEMU exits 0 however the guest went.
if ($events.Result -match '"reason": "host-') { Complete-Job QemuEnded $complaint }
if ($events.Result -match '"reason": "guest-(reset|panic)"') { Complete-Job Reset (Get-LastWords) }
Complete-Job Off (Get-LastWords)
