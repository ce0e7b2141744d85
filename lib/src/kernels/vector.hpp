// The items that formulas work on, a lane for each, and the algebra of vectors.
#pragma once

#include "simd/driver.hpp"
#include "simd/functions.hpp"

namespace vantage::VANTAGE_ISA {

struct Vec3s {
  Float x, y, z;
};

struct Vec4s {
  Float x, y, z, w;
};

struct Mat4s {
  Float m[16];
};

struct Lenses {
  Float fov_y, aspect, near_z, far_z;
};

struct ViewBoxes {
  Float left, right, bottom, top, near_z, far_z;
};

VANTAGE_INLINE Vec3s broadcast(const Vec3& v) { return {v.x, v.y, v.z}; }

VANTAGE_INLINE Vec3s operator+(const Vec3s& a, const Vec3s& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
VANTAGE_INLINE Vec3s operator-(const Vec3s& a, const Vec3s& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
VANTAGE_INLINE Vec3s operator-(const Vec3s& v) { return {-v.x, -v.y, -v.z}; }
VANTAGE_INLINE Vec3s operator*(const Vec3s& v, Float scale) { return {v.x * scale, v.y * scale, v.z * scale}; }
VANTAGE_INLINE Vec3s operator^(const Vec3s& v, Float sign) { return {v.x ^ sign, v.y ^ sign, v.z ^ sign}; }
VANTAGE_INLINE Vec3s abs(const Vec3s& v) { return {abs(v.x), abs(v.y), abs(v.z)}; }

/// v scale + add.
VANTAGE_INLINE Vec3s mul_add(const Vec3s& v, Float scale, const Vec3s& add) {
  return {mul_add(v.x, scale, add.x), mul_add(v.y, scale, add.y), mul_add(v.z, scale, add.z)};
}

/// from - v scale.
VANTAGE_INLINE Vec3s neg_mul_add(const Vec3s& v, Float scale, const Vec3s& from) {
  return {neg_mul_add(v.x, scale, from.x), neg_mul_add(v.y, scale, from.y), neg_mul_add(v.z, scale, from.z)};
}

VANTAGE_INLINE Vec3s select(Mask mask, const Vec3s& yes, const Vec3s& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

VANTAGE_INLINE Float dot(const Vec3s& a, const Vec3s& b) { return mul_add(a.z, b.z, mul_add(a.y, b.y, a.x * b.x)); }

/// dot(a, b) + add.
VANTAGE_INLINE Float dot_add(const Vec3s& a, const Vec3s& b, Float add) {
  return mul_add(a.z, b.z, mul_add(a.y, b.y, mul_add(a.x, b.x, add)));
}

VANTAGE_INLINE Vec3s cross(const Vec3s& a, const Vec3s& b) {
  return {mul_sub(a.y, b.z, a.z * b.y), mul_sub(a.z, b.x, a.x * b.z), mul_sub(a.x, b.y, a.y * b.x)};
}

/// Keeps its direction however nearly parallel a and b are, and is zero only if they are exactly so.
VANTAGE_INLINE Vec3s precise_cross(const Vec3s& a, const Vec3s& b) {
  return {product_difference(a.y, b.z, a.z, b.y), product_difference(a.z, b.x, a.x, b.z),
          product_difference(a.x, b.y, a.y, b.x)};
}

VANTAGE_INLINE Float length(const Vec3s& v) { return square_root(dot(v, v)); }
VANTAGE_INLINE Float inverse_root(Float square) { return divide(1.0F, square_root(square)); }

/// |x| + |y| + |z|: a cheap upper bound on the length.
VANTAGE_INLINE Float magnitude_sum(const Vec3s& v) { return abs(v.x) + abs(v.y) + abs(v.z); }

/// NaN if any component is.
VANTAGE_INLINE Float largest_magnitude(const Vec3s& v) {
  return greater_magnitude(greater_magnitude(abs(v.x), abs(v.y)), abs(v.z));
}

/// The same direction, at a length whose square neither overflows nor underflows.
VANTAGE_INLINE Vec3s rescaled(const Vec3s& v) { return v * rescaler(largest_magnitude(v)); }

/// The same direction at unit length. Zero stays zero.
VANTAGE_INLINE Vec3s unit_or_zero(const Vec3s& v) {
  const Vec3s safe = rescaled(v);
  return safe * inverse_root(greater(1e-30F, dot(safe, safe)));
}

/// The vector with these coordinates along three axes.
VANTAGE_INLINE Vec3s combine(const Vec3s& coordinates, const Vec3s& x, const Vec3s& y, const Vec3s& z) {
  return mul_add(z, coordinates.z, mul_add(y, coordinates.y, x * coordinates.x));
}

/// The same for a unit vector that all items share. Rest poses mostly lie along the axes, which takes no arithmetic.
VANTAGE_INLINE Vec3s combine(const Vec3& unit, const Vec3s& x, const Vec3s& y, const Vec3s& z) {
  // As integers, since a compiler leaves comparisons of floats in the loop.
  const auto magnitude = [](float part) { return std::bit_cast<std::uint32_t>(part) << 1; };
  if ((magnitude(unit.y) | magnitude(unit.z)) == 0) return x ^ sign_of(unit.x);
  if ((magnitude(unit.x) | magnitude(unit.z)) == 0) return y ^ sign_of(unit.y);
  if ((magnitude(unit.x) | magnitude(unit.y)) == 0) return z ^ sign_of(unit.z);
  return combine(broadcast(unit), x, y, z);
}

/// The matrix with these columns and a last row of 0 0 0 1.
VANTAGE_INLINE Mat4s affine(const Vec3s& x, const Vec3s& y, const Vec3s& z, const Vec3s& translation) {
  const Float zero = 0.0F;
  return {{x.x, x.y, x.z, zero, y.x, y.y, y.z, zero, z.x, z.y, z.z, zero, translation.x, translation.y, translation.z,
           1.0F}};
}

/// The upper three elements of a column.
VANTAGE_INLINE Vec3s column(const Mat4s& matrix, std::size_t c) {
  return {matrix.m[4 * c], matrix.m[4 * c + 1], matrix.m[4 * c + 2]};
}

/// Xor with this negates in a left-handed world.
VANTAGE_INLINE Float hand_sign(const Settings& settings) { return sign_of(settings.hand); }

}  // namespace vantage::VANTAGE_ISA
