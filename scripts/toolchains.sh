#!/usr/bin/env bash
# Installs what a platform needs, if it is missing, on Debian 12.
#
#   scripts/toolchains.sh PLATFORM...          install
#   source scripts/toolchains.sh PLATFORM...   install, and set this Bash's environment for those platforms
#
# Platforms: clang xsimd14 aarch64 mingw wasm avx512 dotnet ispc
# conda-forge's packages go into one environment each under $VANTAGE_TOOLS (by default ~/.cache/vantage).

# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

export VANTAGE_TOOLS="${VANTAGE_TOOLS:-$HOME/.cache/vantage}"

vantage_error() {
  echo "toolchains.sh: $*" >&2
  return 1
}

# vantage_conda ENVIRONMENT PACKAGE...
vantage_conda() {
  local prefix="$VANTAGE_TOOLS/$1"
  # Written last, so that an interrupted installation is done again.
  local stamp="$prefix/installed-${*:2}"
  [[ -e $stamp ]] && return
  command -v micromamba >/dev/null ||
    vantage_error "'$1' needs conda-forge's ${*:2}, but micromamba is not on PATH; install micromamba first" || return
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2 &&
    touch "$stamp"
}

# Unpacks Debian's kernel for the emulated machine into an ELF file under build/; nothing goes into /boot.
vantage_unpack_kernel() (
  set -o pipefail
  [[ -e $VANTAGE_AVX512_KERNEL ]] && exit
  mkdir -p "${VANTAGE_AVX512_KERNEL%/*}" && work=$(mktemp -d "$VANTAGE_AVX512_KERNEL.XXXXXX") && cd "$work" || exit
  trap 'rm -rf "$work"' EXIT
  package=$(apt-cache depends linux-image-cloud-amd64 | awk '$1 == "Depends:" { print $2; exit }')
  [[ $package ]] && apt-get -qq download "$package" >&2 ||
    vantage_error "cannot download linux-image-cloud-amd64's kernel; run: sudo apt-get update" || exit
  dpkg-deb --fsys-tarfile ./*.deb | tar -xO --wildcards './boot/vmlinuz-*' >bzImage || exit

  # The x86 boot protocol's header says where the compressed kernel lies. Its last four bytes are not LZ4.
  header_field() { od -An -j "$1" -N "$2" -t "u$2" bzImage; }
  setup_sectors=$(header_field 0x1f1 1) payload_offset=$(header_field 0x248 4) payload_bytes=$(header_field 0x24c 4)
  dd if=bzImage bs=1M iflag=skip_bytes,count_bytes status=none \
    skip=$(((setup_sectors + 1) * 512 + payload_offset)) count=$((payload_bytes - 4)) | lz4 -dc >vmlinux &&
    mv vmlinux "$VANTAGE_AVX512_KERNEL"
)

# vantage_toolchain PLATFORM
vantage_toolchain() {
  case $1 in
    clang) require_packages clang-22 libclang-rt-22-dev ;;
    xsimd14) vantage_conda xsimd14 xsimd=14 ;;
    aarch64) require_packages qemu-user googletest && vantage_conda aarch64 gxx_impl_linux-aarch64=15 ;;
    mingw)
      require_packages wine wine64 googletest && vantage_toolchain xsimd14 && vantage_conda mingw gxx_impl_win-64=15
      ;;
    wasm) require_packages googletest && vantage_toolchain xsimd14 && vantage_conda wasm emscripten=4.0.9 nodejs=26 ;;
    avx512)
      VANTAGE_AVX512_KERNEL="$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")/build/avx512-machine/vmlinux"
      require_packages bochs bochs-term bochsbios vgabios cpio lz4 gcc libc6-dev && vantage_unpack_kernel
      ;;
    dotnet)
      export DOTNET_ROOT="$VANTAGE_TOOLS/dotnet/lib/dotnet" DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
      export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
      vantage_conda dotnet dotnet-sdk && PATH="$DOTNET_ROOT:$PATH"
      ;;
    ispc) vantage_conda ispc ispc && PATH="$PATH:$VANTAGE_TOOLS/ispc/bin" ;;
    *) vantage_error "no platform '$1'; choose from clang xsimd14 aarch64 mingw wasm avx512 dotnet ispc" ;;
  esac
}

vantage_toolchains() {
  local platform
  for platform in "${@:-}"; do vantage_toolchain "$platform" || return; done
}

vantage_toolchains "$@"
