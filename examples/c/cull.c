/* Culls an array of structs, as it lies, from C99. */
#include <stdio.h>
#include <vantage/vantage.h>

typedef struct Object {
  const char* name;
  float center[3];
  float radius;
} Object;

int main(void) {
  enum { count = 4 };
  const Object objects[count] = {
      {"tree", {0, 0, -10}, 2}, {"rock", {0, 0, 10}, 1}, {"house", {12, 0, -10}, 5}, {"hill", {0, 0, -900}, 50}};

  const vantage_vec3 eye = {0, 0, 0}, front = {0, 0, -1}, up = {0, 1, 0};
  const vantage_lens lens = {1.0F, 16.0F / 9, 0.1F, 500};
  const vantage_frustum frustum = vantage_frustum_look_to(eye, front, up, lens);

  const vantage_bounds spheres = vantage_spheres(vantage_read(objects[0].center, count, sizeof(Object)),
                                                 vantage_read(&objects[0].radius, count, sizeof(Object)));
  uint32_t visible[count];
  const vantage_result seen = vantage_cull(&frustum, &spheres, visible, count, NULL);
  if (seen.error != VANTAGE_OK) {
    fprintf(stderr, "%s\n", seen.message);
    return 1;
  }

  for (size_t i = 0; i < seen.count; ++i) printf("%s is visible\n", objects[visible[i]].name);
  return seen.count == 2 && visible[0] == 0 && visible[1] == 2 ? 0 : 1;
}
