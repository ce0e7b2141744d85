// The SoA peers in ISPC.

struct Plane {
  float x, y, z, offset;
};

static inline float height(uniform Plane p, float x, float y, float z) { return p.offset + p.x * x + p.y * y + p.z * z; }

export uniform int cull_spheres_ispc(uniform int n, uniform const float xs[], uniform const float ys[],
                                     uniform const float zs[], uniform const float radii[],
                                     uniform const Plane planes[], uniform int visible[]) {
  uniform const Plane a = planes[0], b = planes[1], c = planes[2], d = planes[3], e = planes[4], f = planes[5];
  uniform int count = 0;
  for (uniform int first = 0; first < n; first += 1024) {
    uniform const int end = min(n, first + 1024);
    uniform int flags[1024];
    foreach (i = first ... end) {
      const float x = xs[i], y = ys[i], z = zs[i];
      const float lowest = min(min(min(height(a, x, y, z), height(b, x, y, z)), min(height(c, x, y, z), height(d, x, y, z))),
                               min(height(e, x, y, z), height(f, x, y, z)));
// Only AVX-512 has an instruction for a packed store. Elsewhere a second pass is faster than ISPC's stand-in.
#ifdef ISPC_TARGET_AVX512SKX
      if (lowest >= -radii[i]) count += packed_store_active(visible + count, i);
    }
#else
      flags[i - first] = lowest >= -radii[i] ? 1 : 0;
    }
#pragma unroll 8
    for (uniform int i = first; i < end; ++i) {
      visible[count] = i;
      count += flags[i - first];
    }
#endif
  }
  return count;
}

// From the rest pose that faces -Z with +Y up.
export void basis_from_euler_ispc(uniform int n, uniform const float yaw[], uniform const float pitch[],
                                  uniform const float roll[], uniform float* uniform given[]) {
  uniform float* uniform out[9];
  for (uniform int k = 0; k < 9; ++k) out[k] = given[k];
  foreach (i = 0 ... n) {
    float sy, cy, sp, cp, sr, cr;
    sincos(yaw[i], &sy, &cy);
    sincos(pitch[i], &sp, &cp);
    sincos(roll[i], &sr, &cr);
    const float up_x = sy * sp, up_z = cy * sp;
    out[0][i] = -sy * cp;
    out[1][i] = sp;
    out[2][i] = -cy * cp;
    out[3][i] = cr * up_x + sr * cy;
    out[4][i] = cr * cp;
    out[5][i] = cr * up_z - sr * sy;
    out[6][i] = cr * cy - sr * up_x;
    out[7][i] = -sr * cp;
    out[8][i] = -cr * sy - sr * up_z;
  }
}
