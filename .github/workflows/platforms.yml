name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: platforms-${{ github.ref }}
  cancel-in-progress: true

jobs:
  debian:
    name: ${{ matrix.command }}
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        command:
          - .ci/run
          - ./dev matrix clang old-cpu
          - ./dev matrix xsimd14
          - ./dev matrix neon
          - ./dev matrix avx512
          - ./dev matrix windows
          - ./dev matrix wasm
          - ./dev matrix package csharp
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends git ca-certificates bzip2 libc6-dev binutils
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
      - run: git config --global --add safe.directory "$PWD" && ${{ matrix.command }}

  native:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # The x86 runners differ in whether they have AVX-512, so those builds leave it out.
          - { name: MSVC, os: windows-2022, config: Release, backends: "scalar,sse2,avx2" }
          - { name: MSVC Debug DLL, os: windows-2022, config: Debug, backends: "scalar,sse2,avx2", flags: -DBUILD_SHARED_LIBS=ON }
          - { name: clang-cl, os: windows-2022, config: Release, backends: "scalar,sse2,avx2", flags: -T ClangCL }
          - { name: Apple silicon, os: macos-15, config: Release, backends: "scalar,neon" }
          - { name: Apple Intel, os: macos-15-intel, config: Release, backends: "scalar,sse2,avx2" }
    env:
      VANTAGE_EXPECT_BACKENDS: ${{ matrix.backends }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: lukka/get-cmake@latest
      - name: Get vcpkg
        run: git clone --depth 1 https://github.com/microsoft/vcpkg "$RUNNER_TEMP/vcpkg"
      - name: Configure
        run: >
          cmake -S . -B build/native ${{ matrix.flags }} -DCMAKE_BUILD_TYPE=${{ matrix.config }}
          --toolchain "$RUNNER_TEMP/vcpkg/scripts/buildsystems/vcpkg.cmake" -DVCPKG_MANIFEST_FEATURES=tests
          -DVANTAGE_BUILD_BENCH=OFF "-DVANTAGE_BACKENDS=${VANTAGE_EXPECT_BACKENDS//,/;}"
      - name: Build
        run: cmake --build build/native --config ${{ matrix.config }} --parallel 4
      - name: Test
        run: ctest --test-dir build/native --build-config ${{ matrix.config }} --output-on-failure --no-tests=error
