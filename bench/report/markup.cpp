#include "report/markup.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ostream>

#include "text/printable.hpp"

namespace vantage::report {

Attribute::Attribute(const char* attribute, double number) : name(attribute), value(pixels(number)) {}

Element Element::add(const char* tag, std::initializer_list<Attribute> attributes, std::string_view text) const {
  Element child(pugi::xml_node(node_).append_child(tag));
  for (const Attribute& attribute : attributes) child.set(attribute);
  if (!text.empty()) child.node_.text() = printable(text).c_str();
  return child;
}

void Element::set(const Attribute& attribute) const {
  pugi::xml_node(node_).append_attribute(attribute.name) = printable(attribute.value).c_str();
}

void Document::write(std::ostream& out) const {
  // HTML reads <td/> as an opening tag.
  document_.save(out, "", pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  out << '\n';
}

Element add_svg(Element parent, double width, double height, std::string_view description) {
  return parent.add("svg", {{"width", width},
                            {"height", height},
                            {"viewBox", "0 0 " + pixels(width) + " " + pixels(height)},
                            {"role", "img"},
                            {"aria-label", description},
                            {"fill", "currentColor"},
                            {"font-family", "system-ui, Helvetica, Arial, sans-serif"},
                            {"font-size", 12}});
}

std::string pixels(double value) {
  std::string text = std::format("{:.1f}", value);
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text;
}

std::string three_digits(double value) {
  const double decimals = value > 0 ? std::clamp(2 - std::floor(std::log10(value)), 0.0, 9.0) : 0;
  return std::format("{:.{}f}", value, static_cast<int>(decimals));
}

std::string times(double ratio) { return std::format("{:.{}f}×", ratio, ratio < 1 ? 2 : ratio < 100 ? 1 : 0); }

std::string scientific(double value) { return value == 0 ? "0" : std::format("{:.1e}", value); }

std::string with_commas(std::size_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string short_count(std::size_t count) {
  if (count == 0 || count % 1024 != 0) return with_commas(count);
  return count % (1 << 20) == 0 ? with_commas(count >> 20) + "M" : with_commas(count >> 10) + "K";
}

std::string short_bytes(std::size_t bytes) {
  const double kib = static_cast<double>(bytes) / 1024;
  return kib < 1024 ? pixels(kib) + " KiB" : pixels(kib / 1024) + " MiB";
}

}  // namespace vantage::report
