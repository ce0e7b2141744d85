# shellcheck shell=bash disable=SC2034
# The Debian packages that each command needs, and how the missing ones are installed. Source it.

build_packages=(ninja-build libxsimd-dev libgtest-dev libgmock-dev libbenchmark-dev libglm-dev
  libeigen3-dev libtbb-dev libtinygltf-dev libcli11-dev nlohmann-json3-dev libpugixml-dev libuv1-dev libutfcpp-dev
  pkg-config)
test_packages=(qemu-user)
peer_packages=(clang clang-22 libcglm-dev libbullet-dev)
package_test_packages=(git pkg-config libx11-dev)
lint_packages=(clang-format-22 clang-tidy-22 libclang-rt-22-dev g++-aarch64-linux-gnu libx11-dev)

# require_packages PACKAGE...
require_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. If the build fails, install its equivalents of: $*" >&2
    return
  fi
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  local apt=("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  "${apt[@]}" update >&2 && "${apt[@]}" install --no-install-recommends "${missing[@]}" >&2
}
