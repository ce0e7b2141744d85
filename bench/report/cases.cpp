#include "report/cases.hpp"

#include <algorithm>
#include <cmath>

namespace vantage::report {
namespace {

template <class Item, class Matches>
Item& found_or_added(std::vector<Item>& items, const Matches& matches) {
  const auto found = std::find_if(items.begin(), items.end(), matches);
  return found != items.end() ? *found : items.emplace_back();
}

std::string label_of(const Row& row) {
  if (row.kind == ContenderKind::peer) return "fastest peer";
  return row.kind == ContenderKind::floor ? "memory floor" : row.contender;
}

}  // namespace

const Row* Case::fastest(ContenderKind kind) const {
  const Row* best = nullptr;
  for (const Row* row : rows) {
    if (row->kind == kind && (best == nullptr || row->ns_per_item < best->ns_per_item)) best = row;
  }
  return best;
}

const Row& Case::baseline() const {
  if (const Row* scalar = fastest(ContenderKind::scalar)) return *scalar;
  return **std::ranges::max_element(rows, {}, &Row::ns_per_item);
}

std::vector<const Row*> Case::charted() const {
  std::vector<const Row*> chosen;
  for (const ContenderKind kind : {ContenderKind::floor, ContenderKind::scalar, ContenderKind::peer}) {
    if (const Row* row = fastest(kind)) chosen.push_back(row);
  }
  for (const Row* row : rows) {
    if (row->kind == ContenderKind::simd) chosen.push_back(row);
  }
  return chosen;
}

const Case& Sweep::typical() const {
  return *std::ranges::min_element(
      cases, {}, [](const Case& one) { return std::abs(std::log(static_cast<double>(one.first().size) / 10000)); });
}

std::vector<Call> group(std::span<const Row> rows) {
  std::vector<Call> calls;
  for (const Row& row : rows) {
    if (!std::isfinite(row.ns_per_item) || row.ns_per_item <= 0 || row.size == 0) continue;
    Call& call = found_or_added(calls, [&](const Call& other) { return other.name == row.call; });
    call.name = row.call;
    Sweep& sweep =
        found_or_added(call.layouts, [&](const Sweep& other) { return other.cases[0].first().layout == row.layout; });
    found_or_added(sweep.cases, [&](const Case& other) { return other.first().size == row.size; }).rows.push_back(&row);
    std::ranges::sort(sweep.cases, {}, [](const Case& one) { return one.first().size; });
  }
  return calls;
}

Palette::Palette(std::span<const Row> rows) {
  const auto add = [&](ContenderKind kind, std::initializer_list<const char*> colors) {
    std::size_t added = 0;
    for (const Row& row : rows) {
      if (row.kind != kind || std::ranges::contains(series_, label_of(row), &Series::label)) continue;
      series_.push_back({label_of(row), colors.begin()[added++ % colors.size()], kind});
    }
  };
  add(ContenderKind::scalar, {"#8b949e"});
  add(ContenderKind::peer, {"#e0823d"});
  add(ContenderKind::simd, {"#35b5a6", "#2f74e8", "#a766e8", "#d9558f"});
  add(ContenderKind::floor, {"#8b949e"});
}

const Series& Palette::of(const Row& row) const { return *std::ranges::find(series_, label_of(row), &Series::label); }

}  // namespace vantage::report
