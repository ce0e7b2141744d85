// The same frame written plainly with GLM, to check and to time the other against.
#pragma once

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "world.hpp"

namespace frame {

/// One pass over the instances. What the views share is worked out once, and each test stops at its first failure.
inline void cull_plainly(const World& world, const Shot& shot, DrawLists& out) {
  std::array<std::array<glm::vec4, 6>, view_count> planes;
  const auto set_planes = [&](std::size_t view, const glm::mat4& projection, glm::vec3 eye, glm::vec3 front,
                              glm::vec3 up) {
    const glm::mat4 matrix = projection * glm::translate(glm::lookAt(glm::vec3(0), front, up), -eye);
    for (int axis = 0; axis < 3; ++axis) {
      planes[view][2 * static_cast<std::size_t>(axis)] = glm::row(matrix, 3) - glm::row(matrix, axis);
      planes[view][2 * static_cast<std::size_t>(axis) + 1] = glm::row(matrix, 3) + glm::row(matrix, axis);
    }
  };
  set_planes(0, glm::perspective(shot.fov_y, shot.aspect, shot.near_z, shot.far_z), shot.eye, shot.front, shot.up);
  // The matrix has too few digits for the far plane.
  const glm::vec3 front = glm::normalize(shot.front);
  planes[0][4] = glm::vec4(-front, glm::dot(front, shot.eye) + shot.far_z);
  for (std::size_t c = 0; c < cascade_count; ++c) {
    const auto [center, r] = cascade_of(shot, c);
    set_planes(first_cascade + c, glm::ortho(-r, r, -r, r, -r, r), center, shot.sun_direction, {0, 1, 0});
  }
  for (std::size_t f = 0; f < 6; ++f) {
    set_planes(first_face + f, glm::perspective(glm::radians(90.0F), 1.0F, shot.lamp_range / 1000, shot.lamp_range),
               shot.lamp, face_fronts[f], face_ups[f]);
  }
  const float zoom = 1 / std::tan(shot.fov_y / 2);

  out.counts = {};
  for (std::uint32_t i = 0; i < world.instances.size(); ++i) {
    const Instance& instance = world.instances[i];
    const Mesh& mesh = world.meshes[instance.mesh];
    const glm::vec3 center = instance.local_to_world * glm::vec4((mesh.min + mesh.max) / 2.0F, 1);
    const glm::vec3 half = (mesh.max - mesh.min) / 2.0F;
    const glm::vec3 x = instance.local_to_world[0] * half.x;
    const glm::vec3 y = instance.local_to_world[1] * half.y;
    const glm::vec3 z = instance.local_to_world[2] * half.z;
    const auto draw_if_inside = [&](std::size_t view, std::size_t plane_count) {
      for (const glm::vec4& plane : std::span(planes[view]).first(plane_count)) {
        const glm::vec3 n(plane);
        const float reach = std::abs(glm::dot(n, x)) + std::abs(glm::dot(n, y)) + std::abs(glm::dot(n, z));
        if (glm::dot(n, center) + plane.w < -reach) return;
      }
      out.instances[view][out.counts[view]++] = i;
    };

    const float size =
        std::sqrt(glm::dot(x, x) + glm::dot(y, y) + glm::dot(z, z)) * zoom / glm::distance(center, shot.eye);
    out.lod[i] = static_cast<std::uint8_t>((size < lod_screen_sizes[0]) + (size < lod_screen_sizes[1]) +
                                           (size < lod_screen_sizes[2]));
    if (size >= least_screen_size && (instance.layers & drawn) != 0) draw_if_inside(0, 6);
    if (size >= least_screen_size && (instance.layers & casts_sun_shadow) != 0) {
      // The sixth plane is the near one.
      for (std::size_t view = first_cascade; view < first_face; ++view) draw_if_inside(view, 5);
    }
    if ((instance.layers & casts_lamp_shadow) != 0) {
      const glm::vec3 gap = glm::max(glm::abs(center - shot.lamp) - (glm::abs(x) + glm::abs(y) + glm::abs(z)), 0.0F);
      if (glm::dot(gap, gap) > shot.lamp_range * shot.lamp_range) continue;
      for (std::size_t view = first_face; view < view_count; ++view) draw_if_inside(view, 6);
    }
  }
}

}  // namespace frame
