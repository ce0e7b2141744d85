#pragma once

#include <cstddef>
#include <span>

namespace vantage::gate {

/// The median of `values`, which must not be empty.
double median(std::span<const double> values);

/// A bound that the true median exceeds, or -infinity while there are too few values to give one.
///
/// For independent values of any distribution, the chance that the bound is *ever* above the true median is at most
/// `risk`, however often it is recomputed as values arrive. A caller may therefore stop whenever it likes.
double median_lower_bound(std::span<const double> values, double risk);

/// The mirror image of `median_lower_bound`; +infinity while there are too few values.
double median_upper_bound(std::span<const double> values, double risk);

}  // namespace vantage::gate
