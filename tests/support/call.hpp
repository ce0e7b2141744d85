// A batch call with its types erased, so that one harness can drive them all. calls.hpp lists them.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>
#include <vector>

#include "data/stream.hpp"
#include "support/domains.hpp"
#include "vantage/camera.hpp"

namespace vantage::test {

/// Every convention that a call can take.
struct World {
  Axes axes;
  Clip clip;
  Axis axis;
};

inline constexpr std::size_t world_count = 16;

/// Between them the worlds have every Clip, and for each hand every Axis and every kind of rest pose.
inline World world(std::size_t index) {
  const Hand hand = index % 2 == 0 ? Hand::right : Hand::left;
  const Axes poses[] = {hand == Hand::right ? y_up_right : y_up_left,
                        hand == Hand::right ? z_up_right : z_up_left,
                        {{0.6F, 0, -0.8F}, {0, 1, 0}, hand},
                        {{2 / 3.0F, 1 / 3.0F, 2 / 3.0F}, {1 / 3.0F, 2 / 3.0F, -2 / 3.0F}, hand},
                        {{0, 0, 1}, {0, -1, 0}, hand}};
  const Depth depth = (index & 2) != 0 ? Depth::zero_to_one : Depth::minus_one_to_one;
  return {poses[index / 2 % 5], {hand, depth, (index & 4) != 0, (index & 8) != 0}, static_cast<Axis>(index % 3 + 1)};
}

/// An array argument. A Basis is three of them.
struct Operand {
  Domain domain;
  std::size_t floats;  ///< In an item.
  bool read, written, optional;
};

/// The packed items of each operand.
using Arrays = std::vector<std::vector<float>>;

struct Call {
  const char* name;
  std::vector<Operand> operands;  ///< In the order of the public call.
  double bound;                   ///< The error that the call's header states.
  /// The public call, with a view for each operand.
  Result (*run)(const detail::View*, const World&, ParallelFor);
  /// One item in double: from the components of oracle_inputs to those of the written operands.
  void (*oracle)(const Settings&, const double* in, double* out);
  std::vector<std::size_t> oracle_inputs;

  /// Inputs from their domains, and zeros for the other operands. A seed gives the same bits on every platform.
  Arrays make(Random& random, std::size_t count) const {
    Arrays arrays;
    const float* before[17] = {};
    for (const Operand& operand : operands) {
      float* items = arrays.emplace_back(count * operand.floats).data();
      if (!operand.read) continue;
      const float* related = before[operand.floats];
      for (std::size_t at = 0; at < count * operand.floats; at += operand.floats) {
        draw(operand.domain, random, related != nullptr ? related + at : nullptr, items + at);
      }
      before[operand.floats] = items;
    }
    return arrays;
  }

  Result run_packed(Arrays& arrays, const World& world, ParallelFor parallel = {}) const {
    std::vector<detail::View> views;
    views.reserve(operands.size());
    for (std::size_t o = 0; o < operands.size(); ++o) {
      views.push_back({{reinterpret_cast<const std::byte*>(arrays[o].data())},
                       4 * operands[o].floats,
                       arrays[o].size() / operands[o].floats,
                       Form::together});
    }
    return run(views.data(), world, parallel);
  }
};

/// What the oracles take in place of a World.
inline Settings settings_of(const World& world) {
  Settings settings;
  settings.hand = world.axes.hand == Hand::right ? 1 : -1;
  settings.clip = world.clip;
  settings.rest.front = world.axes.front;
  settings.rest.up = world.axes.up;
  settings.rest.right =
      vec3(cross(reference::to<double>(settings.rest.front), reference::to<double>(settings.rest.up)) * settings.hand);
  settings.axis = world.axis;
  return settings;
}

namespace erasure {

/// Hands out a public call's arguments in order.
struct Source {
  const detail::View* next;
  const World& world;
  ParallelFor parallel;

  template <class T>
  void take(In<T>& in) {
    in = In<T>(*next++);
  }
  template <class T>
  void take(Out<T>& out) {
    out = Out<T>(*next++);
  }
  void take(Basis& basis) { take(basis.front), take(basis.up), take(basis.right); }
  void take(CameraOutputs& out) { take(out.basis), take(out.view), take(out.projection), take(out.view_projection); }
  void take(Hand& hand) const { hand = world.axes.hand; }
  void take(Axes& axes) const { axes = world.axes; }
  void take(Clip& clip) const { clip = world.clip; }
  void take(Axis& axis) const { axis = world.axis; }
  void take(ParallelFor& loop) const { loop = parallel; }
};

/// Lists the operands that a public call's parameters stand for.
struct Lister {
  std::vector<Operand> operands;

  void output(std::size_t floats, bool optional) { operands.push_back({{}, floats, false, true, optional}); }
  template <class T>
  void add(const In<T>&) {
    operands.push_back({{}, sizeof(T) / 4, true, false, false});
  }
  template <class T>
  void add(const Out<T>&) {
    output(sizeof(T) / 4, false);
  }
  void add(const Basis&) { output(3, false), output(3, false), output(3, true); }
  void add(const CameraOutputs&) {
    for (const std::size_t floats : {3U, 3U, 3U, 16U, 16U, 16U}) output(floats, true);
  }
  template <class Convention>
  void add(const Convention&) {}
};

template <class Item>
Item next_item(const double*& from) {
  Item item;
  std::memcpy(&item, from, sizeof item);
  from += sizeof item / sizeof *from;  // NOLINT(bugprone-sizeof-expression)
  return item;
}

template <class Item>
void put(const Item& item, double*& to) {
  std::memcpy(to, &item, sizeof item);
  to += sizeof item / sizeof *to;  // NOLINT(bugprone-sizeof-expression)
}

template <class... Items>
void put(const std::tuple<Items...>& items, double*& to) {
  std::apply([&](const auto&... item) { (put(item, to), ...); }, items);
}

/// Braces evaluate the arguments in order, which a plain call does not.
struct InOrder {
  template <class Use, class... Arguments>
  InOrder(Use use, const Arguments&... arguments) {
    use(arguments...);
  }
};

template <class Parameter>
Parameter next_argument(Source& source) {
  Parameter argument;
  source.take(argument);
  return argument;
}

template <auto Public, auto Oracle, class... Parameters, class Output, class... Inputs>
Call erase(Result (*)(Parameters...), Output (*)(const Settings&, Inputs...)) {
  Lister lister;
  (lister.add(std::remove_cvref_t<Parameters>{}), ...);
  const auto run = [](const detail::View* views, const World& world, ParallelFor parallel) {
    Source source{views, world, parallel};
    Result result;
    InOrder{[&](const Parameters&... arguments) { result = Public(arguments...); },
            next_argument<std::remove_cvref_t<Parameters>>(source)...};
    return result;
  };
  const auto oracle = [](const Settings& settings, const double* in, double* out) {
    InOrder{[&](Inputs... items) { put(Oracle(settings, items...), out); },
            next_item<std::remove_cvref_t<Inputs>>(in)...};
  };
  return {"", lister.operands, 0, run, oracle, {}};
}

inline Call described(Call call, const char* name, std::initializer_list<Domain> domains, double bound,
                      std::initializer_list<std::size_t> order) {
  call.name = name;
  call.bound = bound;
  call.oracle_inputs = order;
  for (std::size_t o = 0; o < domains.size(); ++o) {
    call.operands.at(o).domain = domains.begin()[o];
    if (order.size() == 0 && call.operands[o].read) call.oracle_inputs.push_back(o);
  }
  for (const std::size_t o : order) call.operands.at(o).read = true;
  return call;
}

}  // namespace erasure

/// `domains` has one for each operand. `order` lists the operands that the oracle takes, if those are not just the
/// inputs in order; an output among them is changed in place.
template <auto Public, auto Oracle>
Call call(const char* name, std::initializer_list<Domain> domains, double bound,
          std::initializer_list<std::size_t> order = {}) {
  return erasure::described(erasure::erase<Public, Oracle>(Public, Oracle), name, domains, bound, order);
}

}  // namespace vantage::test
