#include "../../examples/frame/plain_frame.hpp"
#include "peers/frame.hpp"
#include "peers/peer.hpp"

namespace vantage::peers {
namespace {

[[gnu::flatten]] std::size_t whole_frame(const Arguments& arguments) {
  const auto& job = *static_cast<const Frame*>(arguments.extra);
  frame::cull_plainly(job.world, job.shot, job.lists);
  return 0;
}

const Offer offer{{"frame", "instances", "glm", whole_frame}};

}  // namespace
}  // namespace vantage::peers
