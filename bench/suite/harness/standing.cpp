#include "suite/harness/standing.hpp"

#include <algorithm>
#include <format>

namespace vantage::bench {
namespace {

bool compares_with(const Contender& other, Backend isa) {
  return other.role == Role::yardstick ? other.isa == isa : other.role != Role::vantage && other.isa <= isa;
}

const Timing* fastest(const Outcome& outcome, const std::function<bool(const Contender&)>& counts) {
  const Timing* best = nullptr;
  for (const Timing& timing : outcome.timings) {
    if (counts(*timing.who) && (best == nullptr || timing.ns_per_item < best->ns_per_item)) best = &timing;
  }
  return best;
}

void judge(Standing& standing, const Outcome& outcome, const std::vector<Target>& targets) {
  const Backend isa = standing.timing.who->isa;
  const auto lead_over = [&](const Timing& other) { return other.ns_per_item / standing.timing.ns_per_item; };
  const auto ask = [&](double score, double ratio, const std::string& family, double reached) {
    if (standing.score && *standing.score <= score) return;
    standing.score = score;
    standing.demand = std::format("{:g}x {} ({:.2f}x)", ratio, family, reached);
  };

  for (const Target& target : targets) {
    const Timing* other =
        fastest(outcome, [&](const Contender& c) { return c.family == target.family && compares_with(c, isa); });
    if (other == nullptr) continue;
    const double lead = lead_over(*other);
    if (other->who->role == Role::floor) {
      ask(target.ratio * lead, target.ratio, target.family, 1 / lead);
    } else {
      ask(lead / target.ratio, target.ratio, target.family, lead);
    }
  }

  if (outcome.of->size < rule_size) return;
  const Timing* peer = fastest(outcome, [&](const Contender& c) {
    return c.role == Role::peer && compares_with(c, isa) &&
           std::none_of(targets.begin(), targets.end(), [&](const Target& t) { return t.family == c.family; });
  });
  const double by_floor = standing.from_floor ? rule_floor / *standing.from_floor : 0;
  const double by_peer = peer != nullptr ? lead_over(*peer) / rule_lead : 0;
  if (peer != nullptr && by_peer >= by_floor) {
    ask(by_peer, rule_lead, peer->who->family, lead_over(*peer));
  } else if (standing.from_floor && (peer != nullptr || (by_floor >= 1 && !standing.score))) {
    // With no peer the floor can pass a case, but cannot fail it.
    ask(by_floor, rule_floor, "floor", *standing.from_floor);
  }
}

}  // namespace

std::vector<Standing> standings(const Outcome& outcome, Backend widest) {
  const Timing* scalar =
      fastest(outcome, [](const Contender& c) { return c.role == Role::vantage && c.isa == Backend::scalar; });
  const Timing* floor = fastest(outcome, [](const Contender& c) { return c.role == Role::floor; });
  std::vector<Standing> all;
  for (const Timing& timing : outcome.timings) {
    if (timing.who->role != Role::vantage) continue;
    const Backend isa = timing.who->isa;
    Standing standing{outcome.of, timing, {}, {}, {}, {}, {}, {}};
    if (scalar != nullptr) standing.over_scalar = scalar->ns_per_item / timing.ns_per_item;
    if (floor != nullptr) standing.from_floor = timing.ns_per_item / floor->ns_per_item;
    if (isa != Backend::scalar) {
      const auto is_rival = [&](const Contender& c) { return c.role == Role::peer && compares_with(c, isa); };
      if (const Timing* peer = fastest(outcome, is_rival)) {
        standing.over_peer = peer->ns_per_item / timing.ns_per_item;
        standing.peer = peer->who->name;
      }
      judge(standing, outcome, isa == widest ? outcome.of->targets : std::vector<Target>());
    }
    all.push_back(standing);
  }
  return all;
}

}  // namespace vantage::bench
