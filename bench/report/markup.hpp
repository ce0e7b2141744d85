// HTML and SVG as a tree, so that no name can become markup, and numbers as text.
#pragma once

#include <initializer_list>
#include <iosfwd>
#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace vantage::report {

struct Attribute {
  Attribute(const char* attribute, std::string_view text) : name(attribute), value(text) {}
  Attribute(const char* attribute, double number);

  const char* name;
  std::string value;
};

/// A handle to an element of a Document.
class Element {
 public:
  explicit Element(pugi::xml_node node) : node_(node) {}

  /// Appends a child. `text` may be any bytes.
  Element add(const char* tag, std::initializer_list<Attribute> attributes = {}, std::string_view text = {}) const;
  Element add_text(const char* tag, std::string_view text) const { return add(tag, {}, text); }
  void set(const Attribute& attribute) const;

 private:
  pugi::xml_node node_;
};

class Document {
 public:
  Element root() const { return Element(document_.root()); }
  void write(std::ostream& out) const;

 private:
  pugi::xml_document document_;
};

/// An SVG that scales to its container and takes its text colour from it. `description` is for screen readers.
Element add_svg(Element parent, double width, double height, std::string_view description);

/// Such as "12.5", rounded to a tenth of a pixel.
std::string pixels(double value);
/// Three significant digits, without an exponent: "0.250", "12.3", "1234".
std::string three_digits(double value);
/// "4.2×"
std::string times(double ratio);
/// "2.4e-07"
std::string scientific(double value);
/// "100,000"
std::string with_commas(std::size_t count);
/// "16K" or "4M" for a multiple of 1024, otherwise with commas.
std::string short_count(std::size_t count);
/// "32 KiB"
std::string short_bytes(std::size_t bytes);

}  // namespace vantage::report
