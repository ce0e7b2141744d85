// The algebra of quaternions.
#pragma once

#include "kernels/vector.hpp"

namespace vantage::VANTAGE_ISA {

using Quats = Vec4s;

VANTAGE_INLINE Vec3s vector_of(const Quats& q) { return {q.x, q.y, q.z}; }
VANTAGE_INLINE Quats quat_of(const Vec3s& v, Float w) { return {v.x, v.y, v.z, w}; }

VANTAGE_INLINE Quats operator*(const Quats& q, Float scale) { return quat_of(vector_of(q) * scale, q.w * scale); }
VANTAGE_INLINE Quats operator^(const Quats& q, Float sign) { return quat_of(vector_of(q) ^ sign, q.w ^ sign); }

VANTAGE_INLINE Quats select(Mask mask, const Quats& yes, const Quats& no) {
  return quat_of(select(mask, vector_of(yes), vector_of(no)), select(mask, yes.w, no.w));
}

/// Unfused and in this order, to give the bits that Fours do.
VANTAGE_INLINE Float dot(const Quats& a, const Quats& b) { return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w); }

/// a a_share + b b_share.
VANTAGE_INLINE Quats mix(const Quats& a, Float a_share, const Quats& b, Float b_share) {
  return quat_of(mul_add(vector_of(a), a_share, vector_of(b) * b_share), mul_add(a.w, a_share, b.w * b_share));
}

// The same on quaternions that were never transposed. That is faster where the components are treated alike.

VANTAGE_INLINE Fours operator*(const Fours& a, const Fours& b) {
  return {{a.row[0] * b.row[0], a.row[1] * b.row[1], a.row[2] * b.row[2], a.row[3] * b.row[3]}};
}
VANTAGE_INLINE Fours operator*(const Fours& q, Float scale) { return q * spread(scale); }
VANTAGE_INLINE Float dot(const Fours& a, const Fours& b) { return sums(a * b); }

VANTAGE_INLINE Fours mix(const Fours& a, Float a_share, const Fours& b, Float b_share) {
  const Fours shares = spread(a_share);
  Fours sum = b * b_share;
  VANTAGE_UNROLL
  for (std::size_t r = 0; r < 4; ++r) sum.row[r] = mul_add(a.row[r], shares.row[r], sum.row[r]);
  return sum;
}

/// a x b + add.
VANTAGE_INLINE Vec3s cross_add(const Vec3s& a, const Vec3s& b, const Vec3s& add) {
  return {mul_add(a.y, b.z, neg_mul_add(a.z, b.y, add.x)), mul_add(a.z, b.x, neg_mul_add(a.x, b.z, add.y)),
          mul_add(a.x, b.y, neg_mul_add(a.y, b.x, add.z))};
}

VANTAGE_INLINE Quats product(const Quats& a, const Quats& b) {
  return quat_of(cross_add(vector_of(a), vector_of(b), mul_add(vector_of(a), b.w, vector_of(b) * a.w)),
                 mul_sub(a.w, b.w, dot(vector_of(a), vector_of(b))));
}

VANTAGE_INLINE Quats about(const Vec3s& unit_axis, const SinCos& half_turn) {
  return quat_of(unit_axis * half_turn.sin, half_turn.cos);
}

/// A quaternion whose squared length is safe to divide by.
template <class Q>
struct Measured {
  Q q;
  Float square;
};

VANTAGE_INLINE Quats rescaled_unless(Mask ordinary, const Quats& q) {
  const Float largest = greater_magnitude(largest_magnitude(vector_of(q)), abs(q.w));
  Quats safe = q * select(ordinary, Float(1.0F), rescaler(largest));
  return quat_of(vector_of(safe), select(largest == Float(0.0F), Float(1.0F), safe.w));
}

VANTAGE_INLINE Fours rescaled_unless(Mask ordinary, const Fours& q) {
  Quats safe = rescaled_unless(ordinary, from_pack<Quats>(transpose(q.row[0], q.row[1], q.row[2], q.row[3])));
  const Pack<4> rows = transpose(safe.x, safe.y, safe.z, safe.w);
  return {{rows.c[0], rows.c[1], rows.c[2], rows.c[3]}};
}

/// The same rotation. Zero becomes the identity.
template <class Q>
VANTAGE_INLINE Measured<Q> measured(const Settings&, const Q& q) {
  const Float square = dot(q, q);
  const Mask ordinary = (square > Float(1e-30F)) & (square < Float(1e30F));
  if (all_of(ordinary)) [[likely]] {
    return {q, square};
  }
  Q safe = rescaled_unless(ordinary, q);
  return {safe, dot(safe, safe)};
}

template <class Q>
VANTAGE_INLINE void write_unit(const Settings&, const Measured<Q>& measure, Sink<Q> out) {
  out.write(measure.q * inverse_root(measure.square));
}

template <class Q>
VANTAGE_INLINE void normalize(const Settings& settings, const Q& q, Sink<Q> out) {
  write_unit(settings, measured(settings, q), out);
}

VANTAGE_INLINE void multiply_quats(const Settings&, const Quats& a, const Quats& b, Sink<Quats> out) {
  out.write(product(a, b));
}

VANTAGE_INLINE void conjugate(const Settings&, const Quats& q, Sink<Quats> out) {
  out.write(quat_of(-vector_of(q), q.w));
}

VANTAGE_INLINE void conjugate_fours(const Settings&, const Fours& q, Sink<Fours> out) {
  static constexpr float vector_signs[4] = {-0.0F, -0.0F, -0.0F, 0.0F};
  const Float signs = load_in_every_quad(vector_signs);
  out.write({{q.row[0] ^ signs, q.row[1] ^ signs, q.row[2] ^ signs, q.row[3] ^ signs}});
}

VANTAGE_INLINE void rotate(const Settings&, const Quats& unit, const Vec3s& v, Sink<Vec3s> out) {
  const Vec3s axis = vector_of(unit);
  out.write(cross_add(axis + axis, cross_add(axis, v, v * unit.w), v));
}

}  // namespace vantage::VANTAGE_ISA
