// The SoA peers in ISPC.

export uniform int cull_spheres_ispc(uniform int n, uniform const float x[], uniform const float y[],
                                     uniform const float z[], uniform const float radius[],
                                     uniform const float given_planes[], uniform int visible[]) {
  uniform float p[24];
  for (uniform int k = 0; k < 24; ++k) p[k] = given_planes[k];
  uniform int count = 0;
  foreach (i = 0 ... n) {
    const float cx = x[i], cy = y[i], cz = z[i];
    float lowest = p[3] + p[0] * cx + p[1] * cy + p[2] * cz;
    for (uniform int k = 4; k < 24; k += 4) lowest = min(lowest, p[k + 3] + p[k] * cx + p[k + 1] * cy + p[k + 2] * cz);
    // The second form is branch-free, and may write one entry past those that it counts.
    if (lowest >= -radius[i]) count += packed_store_active2(visible + count, i);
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
