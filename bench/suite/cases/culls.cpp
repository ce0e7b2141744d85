// The grid of cull cases.
#include <set>

#include "suite/data/cull_job.hpp"

namespace vantage::bench {
namespace {

using Form = Arrangement::Form;
using enum Solids;

constexpr std::size_t in_cache = 16384, odd = 1003, million = 1 << 20, huge = 1 << 24;

const Arrangement packed{"packed", Form::structs}, soa{"soa", Form::soa}, split{"split", Form::arrays},
    mixed{"mixed", Form::mixed};

template <class Enum>
std::string word(Enum value, std::initializer_list<const char*> words) {
  return words.begin()[static_cast<std::size_t>(value)];
}

/// The part of a call's name that its peers go by.
std::string peer_call(const CullRecipe& r) {
  return word(r.answer, {"cull_", "cull_bits_", "cull_views_", "cull_many_", "count_visible_", "classify_"}) +
         word(r.solids, {"spheres", "boxes", "centered"}) +
         word(r.extra, {"", "-transformed", "-instanced", "-indexed", "-subset", "-positioned", "", "-layers",
                        "-distance", "-filters", "-detail"});
}

std::string call_name(const CullRecipe& r) {
  return peer_call(r) + (r.extra == Extra::exact ? "-exact" : "") +
         word(r.optics, {"", "-matrix", "-off_center", "-orthographic", "-planes"});
}

std::string layout_name(const CullRecipe& r) {
  if (r.scene != nullptr) return r.layout.label() + "-scene-" + r.scene->name;
  return r.layout.label() + word(r.contents, {"", "-ordered", "-subnormal", "-degenerate"}) +
         (r.percent_visible == usual_percent_visible ? "" : "-" + std::to_string(r.percent_visible) + "pct");
}

/// Adds each case once, so that the sweep can be written without regard to the headlines.
class Grid {
 public:
  explicit Grid(Suite& suite) : suite_(suite) {}

  void add(const CullRecipe& recipe) {
    if (Case* added = start(recipe, call_name(recipe))) add_rivals(*added, recipe);
  }

  void add_through_c(const CullRecipe& recipe) {
    add_rivals(*start(recipe, call_name(recipe) + "-c"), recipe, on<CullJob>(&CullJob::run_through_c));
  }

  Case* headline(const CullRecipe& recipe, const std::vector<Target>& targets) {
    Case* added = start(recipe, call_name(recipe));
    if (added == nullptr) return nullptr;
    add_rivals(*added, recipe);
    added->headline = true;
    added->targets = targets;
    return added;
  }

  /// A case with no contenders yet. Null if it is there already, or too large for the machine.
  Case* start(const CullRecipe& recipe, const std::string& call) {
    if (recipe.size == huge && !fits_in_memory(64 * huge)) return nullptr;
    const std::string layout = layout_name(recipe);
    if (!names_.insert(call + "/" + layout + "/" + std::to_string(recipe.size)).second) return nullptr;
    Case& added = suite_.add(call, layout, recipe.size, [recipe] { return std::make_unique<CullJob>(recipe); });
    added.items = recipe.size * recipe.views;
    if (recipe.scene == nullptr && recipe.views <= 100) added.sample = sample_of<CullJob>(recipe);
    added.checked_steps = added.items < million ? 3 : 1;
    if (recipe.scene != nullptr) added.cycle = recipe.scene->cameras.size();
    return &added;
  }

 private:
  static void add_rivals(Case& to, const CullRecipe& recipe,
                         const Run& library = on<CullJob>([](CullJob& job, std::size_t step) { job.run(step); })) {
    to.add_backends(library);
    for (const PeerLoop& peer : peer_loops(peer_call(recipe), recipe.layout.name)) {
      to.add_peer(peer, on<CullJob>([loop = peer.loop](CullJob& job, std::size_t step) { job.run_peer(step, loop); }));
    }
    to.add_floor();
  }

  Suite& suite_;
  std::set<std::string> names_;
};

/// A call's fixed cost: one sphere should take no longer than 32 in the plain loop.
void add_one_sphere(Grid& grid, const Arrangement& layout) {
  Case& one = *grid.headline({.layout = layout, .size = 1}, {{"plain32", 1}});
  for (const PeerLoop& peer : peer_loops("cull_spheres", layout.name)) {
    if (peer.family != "plain") continue;
    const auto run = [loop = peer.loop](CullJob& job, std::size_t step) { job.run_peer_on(step, loop, 32); };
    one.contenders.push_back(
        {Role::yardstick, "plain32", "plain32" + peer.name.substr(peer.family.size()), peer.isa, on<CullJob>(run)});
  }
}

void add_many_cameras(Grid& grid) {
  const CullRecipe recipe{.answer = Answer::matrix, .layout = soa, .size = 100000, .views = 1000};
  Case& many = *grid.headline(recipe, {{"in_cache", 1}});
  many.add_yardsticks("in_cache", on<CullJob>([](CullJob& job, std::size_t step) { job.run_in_cache(step, 12500); }));

  Case& threads = *grid.start(recipe, call_name(recipe) + "-two_threads");
  threads.headline = true;
  threads.targets = {{"one_thread", 1.8}};
  threads.add_backends(on<CullJob>(&CullJob::run_on_two_threads));
  threads.add_yardsticks("one_thread", on<CullJob>(&CullJob::run));

  // One scalar call takes seconds. The cases with 100 cameras have it.
  for (Case* of : {&many, &threads})
    std::erase_if(of->contenders, [](const Contender& c) { return c.name == "scalar"; });
}

void add_headlines(Grid& grid) {
  for (const Optics optics : {Optics::look_to, Optics::matrix}) {
    grid.headline({.optics = optics, .layout = packed, .size = in_cache}, {{"plain", 2.5}});
    grid.headline({.optics = optics, .layout = soa, .size = in_cache}, {{"plain", 3.3}, {"ispc", 1.8}});
    grid.headline({.answer = Answer::bits, .optics = optics, .layout = soa, .size = in_cache}, {{"plain", 1.6}});
    grid.headline({.solids = boxes, .optics = optics, .layout = packed, .size = in_cache}, {{"plain", 2}});
  }
  for (const Arrangement& layout : {packed, soa}) {
    grid.headline({.layout = layout, .size = huge}, {{"floor", 1.15}});
    add_one_sphere(grid, layout);
  }
  grid.headline({.answer = Answer::masks, .layout = packed, .size = in_cache, .views = 8}, {{"plain", 2}});
  grid.headline({.solids = boxes, .extra = Extra::transformed, .layout = packed, .size = in_cache}, {{"glm", 4}});
  add_many_cameras(grid);
}

void add_sizes_and_layouts(Grid& grid) {
  const auto stride = Arrangement::strided;
  for (const Arrangement& layout : {packed, soa}) {
    for (const std::size_t size : {1U, 7U, 64U, 200U, 1003U, 4096U, 16384U, 131072U, 1U << 20, 1U << 22}) {
      grid.add({.layout = layout, .size = size});
      if (size <= million) grid.add({.solids = boxes, .layout = layout, .size = size});
    }
    for (const std::size_t size : {std::size_t{64}, odd, in_cache, million}) {
      grid.add({.solids = centered, .layout = layout, .size = size});
      for (const Solids solids : {spheres, boxes, centered}) {
        grid.add({.solids = solids, .answer = Answer::bits, .layout = layout, .size = size});
      }
    }
    for (const Arrangement& shifted : {layout.aligned(), layout.unaligned()}) {
      for (const Solids solids : {spheres, boxes}) grid.add({.solids = solids, .layout = shifted, .size = in_cache});
    }
  }
  for (const std::size_t size : {std::size_t{200}, in_cache, million}) {
    for (const Arrangement& layout :
         {split, mixed, stride(20), stride(32), stride(44), stride(64), stride(100), stride(256)}) {
      grid.add({.layout = layout, .size = size});
    }
    for (const Arrangement& layout : {split, stride(32), stride(100)})
      grid.add({.solids = boxes, .layout = layout, .size = size});
  }
}

void add_contents_and_frusta(Grid& grid) {
  for (const Arrangement& layout : {packed, soa}) {
    for (const Contents contents : {Contents::shuffled, Contents::ordered}) {
      for (const int percent : {1, usual_percent_visible, 50, 100}) {
        grid.add({.layout = layout, .size = in_cache, .contents = contents, .percent_visible = percent});
      }
    }
    for (const Optics optics : {Optics::matrix, Optics::off_center, Optics::orthographic, Optics::planes}) {
      for (const Solids solids : {spheres, boxes, centered}) {
        grid.add({.solids = solids, .optics = optics, .layout = layout, .size = in_cache});
        if (solids != centered) {
          grid.add({.solids = solids, .answer = Answer::bits, .optics = optics, .layout = layout, .size = in_cache});
        }
      }
    }
  }
  for (const int percent : {1, 100}) {
    grid.add({.solids = boxes,
              .layout = packed,
              .size = in_cache,
              .contents = Contents::ordered,
              .percent_visible = percent});
    grid.add({.layout = soa, .size = million, .contents = Contents::ordered, .percent_visible = percent});
  }
  for (const Contents contents : {Contents::subnormal, Contents::degenerate}) {
    for (const Solids solids : {spheres, centered}) {
      grid.add({.solids = solids, .layout = packed, .size = in_cache, .contents = contents});
    }
  }
}

void add_other_calls(Grid& grid) {
  using enum Extra;
  for (const std::size_t size : {std::size_t{200}, in_cache, million}) {
    for (const Extra extra : {transformed, indexed, subset, positioned, exact, layers, distance, filters, detail}) {
      grid.add({.extra = extra, .layout = packed, .size = size});
    }
    for (const Extra extra : {transformed, instanced, subset, distance}) {
      grid.add({.solids = boxes, .extra = extra, .layout = packed, .size = size});
    }
    for (const Solids solids : {spheres, boxes})
      grid.add({.solids = solids, .answer = Answer::classes, .layout = packed, .size = size});
    grid.add({.answer = Answer::masks, .layout = packed, .size = size, .views = 8});
    if (size == million) continue;
    grid.add({.answer = Answer::masks, .layout = soa, .size = size, .views = 8});
    grid.add({.solids = boxes, .answer = Answer::masks, .layout = packed, .size = size, .views = 8});
    grid.add({.answer = Answer::matrix, .layout = packed, .size = size, .views = 100});
    grid.add({.answer = Answer::counts, .layout = soa, .size = size, .views = 100});
  }
}

const Registration registration([](Suite& suite) {
  Grid grid(suite);
  add_headlines(grid);
  for (const scenes::Scene* scene : suite.scenes) {
    const std::size_t size = scene->spheres.size();
    grid.headline({.layout = packed, .size = size, .scene = scene}, {});
    grid.headline({.layout = soa, .size = size, .scene = scene}, {});
    grid.headline({.solids = boxes, .layout = packed, .size = size, .scene = scene}, {});
  }
  add_sizes_and_layouts(grid);
  add_contents_and_frusta(grid);
  add_other_calls(grid);
  for (const std::size_t size : {1U, 64U, 16384U}) grid.add_through_c({.layout = packed, .size = size});
});

}  // namespace
}  // namespace vantage::bench
