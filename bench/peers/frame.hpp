#pragma once

#include "../../examples/frame/world.hpp"

namespace vantage::peers {

/// Arguments::extra of a whole frame.
struct Frame {
  const frame::World& world;
  const frame::Shot& shot;
  frame::DrawLists& lists;
};

}  // namespace vantage::peers
