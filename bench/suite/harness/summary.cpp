#include "suite/harness/summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <map>

#include "report/markup.hpp"

namespace vantage::bench {
namespace {

using Line = std::array<std::string, 11>;

const Line heading{"call",    "layout",    "size",    "back end", "ns/item", "vs scalar",
                   "vs peer", "best peer", "x floor", "error",    "verdict"};
constexpr std::array<bool, 11> is_number{false, false, true, false, true, true, true, false, true, true, false};

std::string times(const std::optional<double>& ratio) {
  return ratio ? std::format("{:.{}f}x", *ratio, *ratio < 10 ? 2 : 1) : "-";
}

Line line_of(const Standing& s) {
  return {s.of->call,
          s.of->layout,
          std::to_string(s.of->size),
          s.timing.who->name,
          std::format("{:.{}f}", s.timing.ns_per_item, s.timing.ns_per_item < 10 ? 3 : 1),
          times(s.over_scalar),
          times(s.over_peer),
          s.peer.empty() ? "-" : s.peer,
          times(s.from_floor),
          report::scientific(s.timing.error),
          s.score ? (*s.score >= 1 ? "meets " : "MISSES ") + s.demand : "-"};
}

std::string tally(const std::vector<Standing>& standings) {
  std::string text;
  for (const Backend isa : backends()) {
    int judged = 0, met = 0;
    for (const Standing& standing : standings) {
      if (standing.timing.who->isa != isa || !standing.score) continue;
      ++judged;
      met += *standing.score >= 1;
    }
    if (judged != 0) text += std::format("{} meets {} of {} targets.\n", name(isa), met, judged);
  }
  return text;
}

}  // namespace

std::string text_summary(const std::vector<Standing>& standings) {
  std::vector<Line> lines{heading};
  for (const Standing& standing : standings) {
    lines.push_back(line_of(standing));
  }
  std::array<std::size_t, is_number.size()> widths{};
  for (const Line& line : lines) {
    for (std::size_t c = 0; c + 1 < line.size(); ++c) widths[c] = std::max(widths[c], line[c].size());
  }
  std::string text;
  for (const Line& line : lines) {
    for (std::size_t c = 0; c + 1 < line.size(); ++c) {
      const std::string padding(widths[c] - line[c].size(), ' ');
      text += (is_number[c] ? padding + line[c] : line[c] + padding) + "  ";
    }
    text += line.back() + "\n";
  }
  return text + "\n" + tally(standings);
}

std::string markdown_summary(std::vector<Standing> standings) {
  std::erase_if(standings, [](const Standing& s) { return s.timing.who->isa == Backend::scalar; });
  std::multimap<double, const Standing*> ranked;
  for (const Standing& standing : standings) ranked.emplace(standing.score.value_or(HUGE_VAL), &standing);

  std::string text = tally(standings) + "\n";
  const auto add = [&](const Line& line) {
    for (const std::string& cell : line) text += "| " + cell + " ";
    text += "|\n";
  };
  add(heading);
  for (const bool right : is_number) text += right ? "|--:" : "|---";
  text += "|\n";
  for (const auto& [score, standing] : ranked) add(line_of(*standing));
  return text;
}

}  // namespace vantage::bench
