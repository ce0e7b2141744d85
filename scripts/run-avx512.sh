#!/usr/bin/env bash
# Runs a statically linked x86-64 Linux program on an emulated Skylake-X (AVX-512 F, CD, DQ, BW, VL), under Bochs.
# The machine has one core, no network and no disk: files that the program writes are discarded.
# Bochs 2.7 gets one tested instruction wrong: KSHIFTLW and KSHIFTRW by exactly 15 bits.
set -euo pipefail

readonly usage="usage: run-avx512.sh [--data DIR]... [--timeout SECONDS] EXECUTABLE [ARGUMENT]...
  --data DIR          copy DIR into the machine, at the same path
  --timeout SECONDS   give up after this long (default 600)
Variables named VANTAGE_* and GTEST_* are passed on. The exit status is the program's (128 + N after signal N),
124 after the time-out, or 125 if the program could not be run."

readonly memory_mib=1024 max_files_mib=256
readonly kernel_address=$((16 << 20)) initramfs_address=$((96 << 20))
readonly instructions_per_second=50000000
readonly kernel_options=(
  "console=ttyS0,115200" loglevel=1 panic=-1 reboot=triple
  acpi=off nolapic pci=off idle=halt
  # The time-stamp counter counts instructions, whatever frequency the CPU claims.
  tsc_early_khz=$((instructions_per_second / 1000)) tsc=reliable
  # Bochs 2.7 reports a wrong size for the compacted XSAVE area, and lacks the frequency registers.
  "clearcpuid=xsaves,xsavec,aperfmperf"
  # The rest shortens the boot.
  mitigations=off cryptomgr.notests init_on_alloc=0 audit=0 lsm=capability
  "initcall_blacklist=ftrace_check_for_weak_functions,trace_eval_init,tracer_init_tracefs,cubictcp_register"
  "initcall_blacklist=slab_sysfs_init,load_system_certificate_list,i8042_init,init_evm,init_ima"
)

repository=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
readonly machine_sources="$repository/cmake/toolchains/avx512"

# fail MESSAGE [STATUS]
fail() {
  echo "run-avx512.sh: $1" >&2
  exit "${2:-125}"
}

parse_arguments() {
  data_directories=() timeout_seconds=600
  while [[ ${1:-} == -* ]]; do
    case $1 in
      --data)
        [[ -d ${2:-} ]] || fail "--data needs a directory, not '${2:-}'"
        data_directories+=("$(realpath --no-symlinks -- "$2")")
        ;;
      --timeout)
        [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || fail "--timeout needs a positive whole number of seconds, not '${2:-}'"
        timeout_seconds=$2
        ;;
      --help) echo "$usage" && exit ;;
      *) fail "unknown option '$1'"$'\n'"$usage" ;;
    esac
    shift 2
  done
  (($#)) || fail "no executable given"$'\n'"$usage"
  [[ -f $1 && -x $1 ]] || fail "'$1' is not an executable file"
  executable=$(realpath --no-symlinks -- "$1")
  arguments=("${@:2}")
}

check_inputs() {
  local headers files_mib
  headers=$(LC_ALL=C readelf --file-header --program-headers "$executable" 2>&1) && [[ $headers == *X86-64* ]] ||
    fail "'$executable' is not an x86-64 Linux executable"
  [[ $headers != *INTERP* ]] || fail "'$executable' is linked dynamically; link it with -static"
  files_mib=$(du -smLc --apparent-size "$executable" "${data_directories[@]}" | tail -n 1 | cut -f 1)
  ((files_mib <= max_files_mib)) || fail "the executable and data take $files_mib MiB; the limit is $max_files_mib"
}

make_initramfs() {
  local root="$work/root" directory name
  mkdir -p "$root"/{.run,dev,proc,tmp} "$root$PWD" "$root${executable%/*}"
  for directory in "${data_directories[@]}"; do
    mkdir -p "$root$directory"
    cp -RLT --no-preserve=mode "$directory" "$root$directory"
  done
  install "$executable" "$root$executable"
  gcc -O1 -static -s "$machine_sources/init.c" -o "$root/init"
  printf '%s\0' "$PWD" >"$root/.run/directory"
  printf '%s\0' "$executable" "${arguments[@]}" >"$root/.run/arguments"
  for name in "${!VANTAGE_@}" "${!GTEST_@}"; do printf '%s\0' "$name=${!name}"; done >"$root/.run/environment"
  (cd "$root" && find . -print0 | cpio --quiet --null --create --format=newc --owner=0:0) >"$work/initramfs"
}

make_memory_image() {
  objcopy -O binary "$VANTAGE_AVX512_KERNEL" "$work/memory"
  truncate --size $((initramfs_address - kernel_address)) "$work/memory"
  cat "$work/initramfs" >>"$work/memory"
}

make_rom() {
  # Xen's ELF note 0x12 holds the PVH entry point, little-endian.
  local entry
  entry=$(LC_ALL=C readelf --notes --wide "$VANTAGE_AVX512_KERNEL" |
    sed -nE 's/^ *Xen.*\(0x00000012\).*data: (..) (..) (..) (..).*/0x\4\3\2\1/p')
  [[ $entry ]] || fail "'$VANTAGE_AVX512_KERNEL' has no PVH entry point"
  gcc -c "$machine_sources/boot.S" -o "$work/boot.o" -DMEMORY_MIB=$memory_mib \
    -DKERNEL_ADDRESS=$kernel_address -DKERNEL_ENTRY="$entry" -DKERNEL_OPTIONS="\"${kernel_options[*]}\"" \
    -DINITRAMFS_ADDRESS=$initramfs_address -DINITRAMFS_BYTES="$(stat --format %s "$work/initramfs")"
  objcopy -O binary --only-section=.text "$work/boot.o" "$work/rom"
}

run_machine() {
  cd "$work"
  # The "term" display draws to a pseudo-terminal of its own; it is the only packaged one without a window or socket.
  cat >bochsrc <<END
cpu: model=corei7_skylake_x, ips=$instructions_per_second, reset_on_triple_fault=0
memory: guest=$memory_mib, host=$memory_mib
romimage: file=rom
vgaromimage: file=/usr/share/bochs/VGABIOS-lgpl-latest
optramimage1: file=memory, address=$(printf %#x $kernel_address)
display_library: term
plugin_ctrl: speaker=0
sound: driver=dummy
clock: sync=none, time0=utc
com1: enabled=1, mode=file, dev=kernel.log
parport1: enabled=1, file=/dev/fd/3
parport2: enabled=1, file=/dev/fd/4
port_e9_hack: enabled=1
log: bochs.log
panic: action=fatal
END
  touch kernel.log bochs.log
  # Debian's Bochs starts in its debugger, and exits with 1 even after a clean power-off.
  printf 'continue\nquit\n' >debugger-commands
  # Bochs reopens its port files, so they must be pipes: a file that our output was sent to would be truncated.
  local copy_errors copy_output
  exec 4> >(cat >&2) && copy_errors=$!
  exec 3> >(cat) && copy_output=$!
  TERM=vt100 timeout --signal=KILL --foreground "$timeout_seconds" bochs -f bochsrc -rc debugger-commands \
    </dev/null >emulator.log 2>&1 &
  emulator=$!
  exec 3>&- 4>&-
  wait "$emulator" && emulator_status=0 || emulator_status=$?
  emulator=
  wait "$copy_output" "$copy_errors" || true
}

clean_up() {
  # This signal makes `timeout` kill Bochs at once.
  [[ -z $emulator ]] || kill -ALRM "$emulator" || true
  rm -rf "$work"
}

parse_arguments "$@"
# shellcheck source=scripts/toolchains.sh
source "$repository/scripts/toolchains.sh" avx512 || fail "the emulator is not set up"
check_inputs
work=$(mktemp -d) emulator=
trap clean_up EXIT
make_initramfs
make_memory_image
make_rom
run_machine

status=$(sed -n 's/^exit status //p' emulator.log)
[[ $status ]] && exit "$status"
((emulator_status != 128 + 9)) || fail "no result after $timeout_seconds seconds; --timeout allows more" 124
tail -n 20 emulator.log bochs.log kernel.log >&2
fail "the machine stopped before the program ended"
