// Which instructions the kernels run on. All of this is safe on any thread and before main.
#pragma once

#include <span>

#include "vantage/export.h"
#include "vantage/result.hpp"

namespace vantage {

enum class Backend { scalar, sse2, avx2, avx512, neon, wasm };

/// The back ends that this build has and this CPU runs, from scalar to the widest.
VANTAGE_API std::span<const Backend> backends();

/// The one in use: the widest, unless the environment variable VANTAGE_BACKEND names another of backends().
VANTAGE_API Backend backend();

/// Switches the whole process, atomically: a call under way finishes on the back end that it began with.
/// Returns unsupported for one that is not in backends().
VANTAGE_API Result use_backend(Backend);

/// The enumerator's name, such as "avx2".
VANTAGE_API const char* name(Backend);

}  // namespace vantage
