#include "suite/data/arrays.hpp"

#include <unistd.h>

#include <algorithm>

namespace vantage::bench {
namespace {

using Form = Arrangement::Form;

std::vector<bool> struct_members(Form form, const std::vector<Field>& fields) {
  std::vector<bool> members;
  members.reserve(fields.size());
  for (const Field& field : fields) {
    const bool eligible = form == Form::structs || (form == Form::mixed && field.use != Region::Use::write);
    members.push_back(eligible && !field.apart && !field.repeated);
  }
  if (form == Form::mixed && std::count(members.begin(), members.end(), true) > 1) {
    *std::find(members.rbegin(), members.rend(), true) = false;
  }
  return members;
}

}  // namespace

std::byte* Arrays::allocate(std::size_t bytes, int offset) {
  auto* first = reinterpret_cast<std::byte*>(memory_.emplace_back(bytes / 4 + (offset < 0 ? 0 : 16)).data());
  return offset < 0 ? first : first + (static_cast<std::size_t>(offset) - reinterpret_cast<std::uintptr_t>(first)) % 64;
}

Arrays::Arrays(const Arrangement& arrangement, const std::vector<Field>& fields, std::size_t count) {
  const std::vector<bool> members = struct_members(arrangement.form, fields);
  std::size_t stride = arrangement.form == Form::mixed ? 20 : 0;
  for (std::size_t f = 0; f < fields.size(); ++f) stride += members[f] ? 4 * fields[f].floats : 0;
  stride = std::max(stride, arrangement.stride);
  std::byte* const structs = allocate(stride * count, arrangement.offset);

  // All members make one region, since they share their cache lines.
  Region shared{Region::Use::read, structs, count, 0, stride};
  for_peers_.count = count;
  for (std::size_t f = 0; f < fields.size(); ++f) {
    const Field& field = fields[f];
    peers::Array& array = for_peers_.arrays[f];
    const bool split = arrangement.form == Form::soa && field.floats > 1 && field.floats <= 4 && !field.repeated;
    if (members[f]) {
      array = {{structs + shared.bytes}, stride};
      shared.bytes += 4 * field.floats;
      if (field.use != Region::Use::read) shared.use = Region::Use::update;
    } else {
      const std::size_t bytes = split ? 4 : 4 * field.floats, items = field.repeated ? 1 : count;
      array.stride = field.repeated ? 0 : bytes;
      for (std::size_t c = 0; c < (split ? field.floats : 1); ++c) {
        array.at[c] = allocate(bytes * items, field.apart ? -1 : arrangement.offset);
        traffic_.push_back({field.use, array.at[c], items, bytes, bytes});
      }
    }
    views_.push_back({{array.at[0], array.at[1], array.at[2], array.at[3]},
                      array.stride,
                      count,
                      split ? detail::Form::split : detail::Form::together});
  }
  if (shared.bytes != 0) traffic_.push_back(shared);
}

bool fits_in_memory(std::size_t bytes) {
  return 2 * bytes / static_cast<std::size_t>(sysconf(_SC_PAGESIZE)) <
         static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES));
}

}  // namespace vantage::bench
