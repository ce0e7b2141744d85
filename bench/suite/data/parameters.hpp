// The kinds of argument that map calls take.
#pragma once

#include "suite/data/map_job.hpp"

namespace vantage::bench::parameters {

extern const Parameter angle, share, distance, point, direction, scale, quat, any_quat, rotation, transform,
    view_projection, lens, view_box;
extern const Parameter front;   ///< Unit, and never quite vertical.
extern const Parameter up;      ///< Unit, and perpendicular to the argument before it.
extern const Parameter corner;  ///< The max of a box whose min is the argument before it.

inline constexpr Parameter out_number{1, Region::Use::write}, out_vector{3, Region::Use::write},
    out_four{4, Region::Use::write}, out_matrix{16, Region::Use::write},
    out_angle{1, Region::Use::write, nullptr, Parameter::Compare::as_angle},
    out_rotation{4, Region::Use::write, nullptr, Parameter::Compare::as_rotation},
    out_frustum{sizeof(Frustum) / 4, Region::Use::write, nullptr, Parameter::Compare::as_frustum};

inline Parameter in_place(const Parameter& input) { return {input.floats, Region::Use::update, input.make}; }

}  // namespace vantage::bench::parameters
