// The page's words and layout.
#include <ostream>

#include "report/charts.hpp"

namespace vantage::report {
namespace {

constexpr const char* head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<title>Vantage benchmarks</title>
<style>
:root { color-scheme: light dark; --text: #1f2328; --soft: #59636e; --page: #f6f8fa; --card: #fff; --line: #d1d9e0 }
@media (prefers-color-scheme: dark) {
  :root { --text: #e6edf3; --soft: #9aa4af; --page: #0d1117; --card: #161b22; --line: #30363d }
}
body { max-width: 1220px; margin: 0 auto; padding: 24px 20px 60px; background: var(--page); color: var(--text);
       font: 15px/1.5 system-ui, Helvetica, Arial, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0 } h2 { margin: 40px 0 0 }
p { margin: 4px 0 12px; color: var(--soft); max-width: 900px }
nav a { margin-right: 18px; color: inherit }
.cards { display: grid; gap: 14px; grid-template-columns: repeat(auto-fill, minmax(min(330px, 100%), 1fr)) }
.stacks { columns: 330px; column-gap: 14px } .stacks figure { break-inside: avoid; margin-bottom: 14px }
.totals { display: flex; flex-wrap: wrap; gap: 14px; margin: 18px 0 }
.totals div, figure, details { background: var(--card); border: 1px solid var(--line); border-radius: 8px }
.totals div { flex: 1 1 220px; padding: 10px 16px } .totals b { font-size: 30px } .totals p { margin: 0 }
figure { margin: 0; padding: 12px 14px } figcaption, summary { font-weight: 600 } figcaption { margin-bottom: 8px }
svg { display: block; width: 100%; height: auto } #scene svg { max-height: 640px }
#accuracy figure { overflow-x: auto } #accuracy svg { min-width: 700px; max-width: 1000px }
.key { display: flex; flex-wrap: wrap; gap: 2px 18px; margin: 0 0 10px; padding: 0; list-style: none; font-size: 14px }
.key i { display: inline-block; width: 18px; margin-right: 6px; vertical-align: middle }
details { margin: 6px 0; padding: 6px 14px; overflow-x: auto } summary { cursor: pointer }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
tbody { border-top: 1px solid var(--line) }
th, td { padding: 2px 10px; text-align: right; white-space: nowrap }
:is(th, td):nth-child(-n+3) { text-align: left }
</style></head>
)";

Element add_section(Element body, Element nav, const char* id, const char* title) {
  nav.add("a", {{"href", std::string("#") + id}}, title);
  const Element section = body.add("section", {{"id", id}});
  section.add_text("h2", title);
  return section;
}

Element add_card(Element cards, std::string_view caption) {
  const Element card = cards.add("figure");
  card.add_text("figcaption", caption);
  return card;
}

void add_key(Element section, const std::vector<Series>& all) {
  const Element key = section.add("ul", {{"class", "key"}});
  for (const Series& series : all) {
    const Element entry = key.add("li");
    const std::string stroke = series.kind == ContenderKind::floor ? "2px dashed " : "8px solid ";
    entry.add("i", {{"style", "border-top: " + stroke + series.color}});
    entry.add_text("span", series.label);
  }
}

std::string describe(const Machine& machine) {
  std::string text = machine.cpu + " · " + machine.compiler;
  for (const Cache& cache : machine.caches)
    text += " · L" + std::to_string(cache.level) + " " + short_bytes(cache.bytes);
  return text;
}

/// The fastest SIMD back end against the fastest of another kind, over the cases that have both.
void add_total(Element totals, const std::vector<Call>& calls, ContenderKind other, const std::string& words) {
  double log_sum = 0;
  std::size_t count = 0;
  for (const Call& call : calls) {
    for (const Sweep& sweep : call.layouts) {
      for (const Case& one : sweep.cases) {
        const Row *ours = one.fastest(ContenderKind::simd), *theirs = one.fastest(other);
        if (ours == nullptr || theirs == nullptr) continue;
        log_sum += std::log(theirs->ns_per_item / ours->ns_per_item);
        ++count;
      }
    }
  }
  if (count == 0) return;
  const Element total = totals.add("div");
  total.add_text("b", times(std::exp(log_sum / static_cast<double>(count))));
  total.add_text("span", " the speed of " + words);
  total.add_text("p", "Fastest back end, geometric mean of " + with_commas(count) + (count == 1 ? " case" : " cases"));
}

std::vector<const Case*> typical_cases(const Call& call) {
  std::vector<const Case*> cases;
  cases.reserve(call.layouts.size());
  for (const Sweep& sweep : call.layouts) cases.push_back(&sweep.typical());
  return cases;
}

void add_speedups(Element section, const std::vector<Call>& calls, const Palette& palette) {
  section.add_text("p",
                   "Over the scalar back end, or over the slowest contender where scalar was not run. Longer is "
                   "faster, and orange is the fastest peer. Each call has its own scale.");
  const Element cards = section.add("div", {{"class", "stacks"}});
  for (const Call& call : calls) add_speedup_chart(add_card(cards, call.name), typical_cases(call), palette);
}

void add_sizes(Element section, const std::vector<Call>& calls, const Palette& palette, const Machine& machine) {
  section.add_text("p",
                   "Nanoseconds an item against the items in one call, both on log scales. Lower is faster. The bands "
                   "show the first cache level that holds the call's data.");
  std::vector<const Sweep*> sweeps;
  for (const Call& call : calls) {
    for (const Sweep& sweep : call.layouts) {
      if (sweep.cases.size() > 1) sweeps.push_back(&sweep);
    }
  }
  if (sweeps.empty()) {
    section.add_text("p", "No call in this run was timed at more than one size.");
    return;
  }
  add_key(section, palette.all());
  const Element cards = section.add("div", {{"class", "cards"}});
  for (const Sweep* sweep : sweeps) {
    const Row& row = sweep->cases[0].first();
    add_size_chart(add_card(cards, row.call + ", " + row.layout), *sweep, palette, machine.caches);
  }
}

void add_accuracy(Element section, const std::vector<Call>& calls, const Palette& palette) {
  section.add_text(
      "p",
      "The largest error against the float64 reference, in any layout and at any size. Left is better. For a cull it "
      "is how far from the frustum's boundary a differing answer lay, relative to the size of its coordinates.");
  std::vector<Series> key = palette.all();
  std::erase_if(key, [](const Series& series) { return series.kind == ContenderKind::floor; });
  for (Series& series : key) {
    if (series.kind == ContenderKind::peer) series.label = "peers (rings)";
  }
  add_key(section, key);
  const Element card = section.add("figure");
  if (!add_accuracy_chart(card, calls, palette)) card.add_text("p", "No call in this run gives numbers to compare.");
}

void add_scene(Element section, const SceneView& view) {
  section.add_text("p",
                   "The objects' boxes from above. The dashed line is the outline of the whole frustum, and the solid "
                   "one its cut at the height of the median object.");
  const std::size_t objects = view.scene.boxes.size();
  add_key(section, {{"kept", kept_color, {}}, {"culled", culled_color, {}}, {"frustum", frustum_color, {}}});
  const Element card = add_card(section, view.scene.name + ": the camera kept " + with_commas(view.visible.size()) +
                                             " of " + with_commas(objects) + " objects");
  const std::size_t drawn = add_map(card, view);
  if (drawn < objects) card.add_text("p", with_commas(drawn) + " of the objects are drawn.");
}

void add_table(Element section, const Call& call) {
  const Element details = section.add("details");
  details.add_text("summary", call.name);
  const Element table = details.add("table"), titles = table.add("thead").add("tr");
  for (const char* title : {"Layout", "Items", "Contender", "ns an item", "Speed-up", "Largest error"}) {
    titles.add_text("th", title);
  }
  for (const Sweep& sweep : call.layouts) {
    for (const Case& one : sweep.cases) {
      const Element rows = table.add("tbody");
      for (const Row* row : one.rows) {
        const Element cells = rows.add("tr");
        for (const std::string& text :
             {row->layout, with_commas(row->size), row->contender, three_digits(row->ns_per_item),
              times(one.baseline().ns_per_item / row->ns_per_item),
              row->largest_error ? scientific(*row->largest_error) : ""}) {
          cells.add_text("td", text);
        }
      }
    }
  }
}

}  // namespace

void write_page(const Report& report, std::ostream& out) {
  const std::vector<Call> calls = group(report.rows);
  const Palette palette(report.rows);
  const Document document;
  const Element body = document.root().add("body");
  body.add_text("h1", "Vantage benchmarks");
  body.add_text("p", describe(report.machine));
  const Element totals = body.add("div", {{"class", "totals"}}), nav = body.add("nav");
  add_total(totals, calls, ContenderKind::scalar, "the scalar back end");
  add_total(totals, calls, ContenderKind::peer, "the fastest peer");

  if (calls.empty()) {
    body.add_text("p", "Nothing was timed in this run.");
  } else {
    add_speedups(add_section(body, nav, "speedup", "Speed-up"), calls, palette);
    add_sizes(add_section(body, nav, "size", "Time against size"), calls, palette, report.machine);
    add_accuracy(add_section(body, nav, "accuracy", "Accuracy"), calls, palette);
  }
  if (report.view) add_scene(add_section(body, nav, "scene", "Scene"), *report.view);
  if (!calls.empty()) {
    const Element numbers = add_section(body, nav, "numbers", "All results");
    for (const Call& call : calls) add_table(numbers, call);
  }
  out << head;
  document.write(out);
  out << "</html>\n";
}

void write_chart(const Report& report, std::ostream& out) {
  const std::vector<Call> calls = group(report.rows);
  std::vector<const Case*> cases;
  for (const Call& call : calls) {
    for (const Case* one : typical_cases(call)) cases.push_back(one);
  }
  const Document document;
  const Element svg = add_summary_chart(document.root(), cases, Palette(report.rows), report.machine);
  svg.set({"xmlns", "http://www.w3.org/2000/svg"});
  svg.set({"color", "#737d8a"});  // As legible on white as on black: an image cannot know the page behind it.
  document.write(out);
}

}  // namespace vantage::report
