#pragma once

#include <ostream>

#include "comparison.hpp"

// In every report, names and messages from the programs stay text, whatever bytes they hold.
namespace vantage::gate {

/// An aligned table, the cases that need attention, and the verdict.
void write_terminal(const Comparison& comparison, std::ostream& out);

/// The same in GitHub's Markdown, for a job summary or a comment.
void write_markdown(const Comparison& comparison, std::ostream& out);

/// One test case per benchmark: a regression is a failure, an error an error, and any other but a pass is skipped.
void write_junit(const Comparison& comparison, std::ostream& out);

/// Everything, down to the times of each pair.
void write_json(const Comparison& comparison, std::ostream& out);

}  // namespace vantage::gate
