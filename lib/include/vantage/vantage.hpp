// The whole C++ API. Every call keeps the contract in docs/contract.md.
#pragma once

#include "vantage/backend.hpp"
#include "vantage/bounds.hpp"
#include "vantage/camera.hpp"
#include "vantage/conventions.hpp"
#include "vantage/cull.hpp"
#include "vantage/frustum.hpp"
#include "vantage/matrix.hpp"
#include "vantage/orientation.hpp"
#include "vantage/parallel.hpp"
#include "vantage/quaternion.hpp"
#include "vantage/result.hpp"
#include "vantage/scene_index.hpp"
#include "vantage/types.hpp"
#include "vantage/views.hpp"
