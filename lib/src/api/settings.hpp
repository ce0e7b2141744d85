// Checks a call's conventions and turns them into the kernels' Settings.
#pragma once

#include "data/stream.hpp"
#include "vantage/result.hpp"

namespace vantage {

/// Settings, or what was wrong with the first convention that was not in range.
struct Conventions {
  Settings settings;
  const char* fault = nullptr;

  Conventions() = default;
  template <class... Parts>
  explicit Conventions(const Parts&... parts) {
    (add(parts), ...);
  }

  void require(bool condition, const char* complaint) {
    if (!condition && fault == nullptr) fault = complaint;
  }

 private:
  void set_hand(Hand hand, const char* complaint) {
    require(hand == Hand::right || hand == Hand::left, complaint);
    settings.hand = hand == Hand::right ? 1 : -1;
  }

  void add(Hand hand) { set_hand(hand, "hand: must be Hand::right or Hand::left"); }

  void add(const Clip& clip) {
    set_hand(clip.hand, "clip: its hand must be Hand::right or Hand::left");
    require(clip.depth == Depth::zero_to_one || clip.depth == Depth::minus_one_to_one,
            "clip: its depth must be Depth::zero_to_one or Depth::minus_one_to_one");
    settings.clip = clip;
  }

  void add(Axis axis) {
    require(axis == Axis::right || axis == Axis::up || axis == Axis::front,
            "about: must be Axis::right, Axis::up or Axis::front");
    settings.axis = axis;
  }

  void add(const Axes& axes);
};

}  // namespace vantage
