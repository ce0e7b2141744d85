#include "run/job.hpp"

#include <algorithm>
#include <ctime>

#include "run/flight.hpp"
#include "vantage/backend.hpp"
#include "vantage/scene_index.hpp"

namespace vantage::run {
namespace {

/// CPU time, which leaves out the time slices of other programs. Those would fall mostly on the slowest back end.
Seconds thread_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

template <class Work>
Seconds time_of(const Work& work) {
  const Seconds start = thread_time();
  work();
  return thread_time() - start;
}

/// One way to cull: flat on a back end, or through the index.
struct Contender {
  Backend backend;
  const SceneIndex* index;
  Line* line;
  std::vector<Frustum> frusta = {};
};

class Job {
 public:
  Job(const scenes::Scene& scene, std::size_t cameras)
      : scene_(scene),
        spheres_{field(scene.spheres, &scenes::Sphere::center), field(scene.spheres, &scenes::Sphere::radius)},
        cameras_(fly(scene, cameras)),
        visible_(scene.spheres.size()) {
    outcome_.objects = scene.spheres.size();
    outcome_.cameras = cameras;
    outcome_.backends.reserve(backends().size());
    for (const Backend backend : backends())
      enter({backend, nullptr, &outcome_.backends.emplace_back()}, name(backend));
    const Backend widest = backends().back();
    enter({widest, &index_, &outcome_.index}, std::string("index, ") + name(widest));
    outcome_.index_build = time_of([&] { require(index_.build(spheres_)); });
  }

  /// The contenders take turns at batches of cameras, so that a change in the CPU's speed favours none of them.
  void time(const Progress& progress) {
    constexpr std::size_t tests_in_a_batch = 2'000'000;
    const std::size_t batch_size = std::max<std::size_t>(1, tests_in_a_batch / scene_.spheres.size());
    for (std::size_t first = 0; first < cameras_.size(); first += batch_size) {
      progress("timing", static_cast<double>(first) / static_cast<double>(cameras_.size()));
      const std::size_t end = std::min(first + batch_size, cameras_.size());
      for (const Contender& contender : contenders_) {
        contender.line->time += time_of([&] {
          for (std::size_t camera = first; camera < end; ++camera) cull_with(contender, camera);
        });
      }
    }
  }

  void check(const Progress& progress) {
    for (std::size_t camera = 0; camera < cameras_.size(); ++camera) {
      progress("checking", static_cast<double>(camera) / static_cast<double>(cameras_.size()));
      const std::vector<Verdict> verdicts = reference_verdicts(cameras_[camera], scene_.spheres);
      outcome_.visible += static_cast<std::size_t>(std::count(verdicts.begin(), verdicts.end(), Verdict::visible));
      std::vector<Verdict> flat_set;  // Of the last back end, which the index follows and runs on.
      for (const Contender& contender : contenders_) {
        const std::span<const std::uint32_t> kept = cull_with(contender, camera);
        contender.line->mistakes += count_mistakes(verdicts, kept);
        if (contender.index == nullptr) {
          flat_set = verdicts_of_set(kept, verdicts.size());
        } else {
          const Mistakes differences = count_mistakes(flat_set, kept);
          outcome_.index_differences += differences.culled + differences.kept;
        }
      }
    }
  }

  const Outcome& outcome() const { return outcome_; }

 private:
  void enter(Contender contender, std::string label) {
    require(use_backend(contender.backend));
    contender.frusta = frusta_of(cameras_);
    contender.line->name = std::move(label);
    contenders_.push_back(std::move(contender));
  }

  std::span<const std::uint32_t> cull_with(const Contender& contender, std::size_t camera) {
    require(use_backend(contender.backend));
    const Frustum& frustum = contender.frusta[camera];
    return {visible_.data(), require(contender.index != nullptr ? cull_unordered(frustum, *contender.index, visible_)
                                                                : cull(frustum, spheres_, visible_))};
  }

  const scenes::Scene& scene_;
  Spheres spheres_;
  std::vector<scenes::Camera> cameras_;
  std::vector<std::uint32_t> visible_;
  SceneIndex index_;
  Outcome outcome_;
  std::vector<Contender> contenders_;
};

}  // namespace

bool Outcome::agrees() const {
  return !index.mistakes.any() && index_differences == 0 &&
         std::ranges::none_of(backends, [](const Line& line) { return line.mistakes.any(); });
}

Outcome run_job(const scenes::Scene& scene, std::size_t cameras, const Progress& progress) {
  Job job(scene, cameras);
  job.time(progress);
  job.check(progress);
  return job.outcome();
}

}  // namespace vantage::run
