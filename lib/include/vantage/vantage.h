/* The whole C99 API. vantage_name is the C++ call vantage::name, with the same contract, errors and bits; the comments
 * here give only what differs. docs/c-api.md shows how it is used. */
#pragma once

#include "vantage/c/cull.h"
#include "vantage/c/maths.h"
#include "vantage/c/scene_index.h"
#include "vantage/c/types.h"
