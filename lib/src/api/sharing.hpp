// Whether the outputs of a batch call share memory with its inputs or with each other.
#pragma once

#include "api/arguments.hpp"

namespace vantage {

inline constexpr std::size_t max_streams = 16;

enum class Sharing { none, same_views, overlap };

/// For streams of n > 0 items, the outputs last.
Sharing sharing_of(std::span<const Stream>, std::size_t n);

/// The same, sooner, for streams that describe_usual accepted, of which the first is an input.
Sharing usual_sharing(std::span<const Stream>, std::size_t n);

/// Fails, naming the output at fault, if sharing_of() gives `overlap`.
Result check_overlaps(std::span<const Argument>, const Stream* streams, std::size_t n);

}  // namespace vantage
