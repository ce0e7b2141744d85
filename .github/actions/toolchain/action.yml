name: Toolchain
description: Makes conda-forge's GCC 16 and CMake 4.4 the defaults of a Linux runner, beside the system's libraries

runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v2
    - shell: bash
      run: |
        prefix=$RUNNER_TEMP/toolchain
        micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge gxx_impl_linux-64=16 cmake=4.4
        mkdir "$prefix/defaults"
        ln -s "$prefix"/bin/{cmake,ctest,cpack} "$prefix/defaults"
        for name in cc gcc c++ g++; do
          printf '#!/bin/sh\nexec %s --sysroot=/ "$@"\n' "$prefix/bin/x86_64-conda-linux-gnu-$name" >"$prefix/defaults/$name"
          chmod +x "$prefix/defaults/$name"
        done
        echo "$prefix/defaults" >>"$GITHUB_PATH"
        echo "LD_LIBRARY_PATH=$prefix/lib" >>"$GITHUB_ENV"
        # Clang takes its standard library from this GCC too.
        echo "CCC_OVERRIDE_OPTIONS=#^--gcc-install-dir=$(echo "$prefix"/lib/gcc/*/16.*)" >>"$GITHUB_ENV"
