// The rows of a report, grouped as the charts need them.
#pragma once

#include <span>

#include "report/report.hpp"

namespace vantage::report {

/// The rows of one call, layout and size. There is at least one.
struct Case {
  std::vector<const Row*> rows;

  const Row& first() const { return *rows.front(); }
  /// Null if there is none of that kind.
  const Row* fastest(ContenderKind kind) const;
  /// What speed-ups are measured from: the scalar back end, or without it the slowest row.
  const Row& baseline() const;
  /// The rows that charts draw: all but the slower peers.
  std::vector<const Row*> charted() const;
};

/// One layout of a call, by rising size.
struct Sweep {
  std::vector<Case> cases;

  /// The size that stands for all: the nearest to 10,000 items, which are many but stay in the cache.
  const Case& typical() const;
};

struct Call {
  std::string name;
  std::vector<Sweep> layouts;
};

/// Leaves out rows without a positive, finite time and a size.
std::vector<Call> group(std::span<const Row> rows);

/// How a contender is drawn. All peers share one, as a chart shows only the fastest.
struct Series {
  std::string label;
  const char* color;
  ContenderKind kind;
};

/// The series of a report, in colours that read on white and on black.
class Palette {
 public:
  explicit Palette(std::span<const Row> rows);

  const std::vector<Series>& all() const { return series_; }
  const Series& of(const Row& row) const;

 private:
  std::vector<Series> series_;
};

}  // namespace vantage::report
