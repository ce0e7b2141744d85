#include "run/job.hpp"

#include <algorithm>

#include "run/flight.hpp"
#include "vantage/backend.hpp"
#include "vantage/scene_index.hpp"

namespace vantage::run {
namespace {

constexpr std::size_t rounds = 2;
constexpr std::size_t tests_in_a_batch = 50'000;  // Long for the clock, and short beside a time slice.

template <class Work>
Seconds time_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::steady_clock::now() - start;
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
    outcome_.index_build = Seconds::max();
    for (std::size_t round = 0; round < rounds; ++round) {
      index_.clear();
      outcome_.index_build = std::min(outcome_.index_build, time_of([&] { require(index_.build(spheres_)); }));
    }
  }

  /// The contenders take turns at short batches of cameras, and each batch counts its best round. So other work on the
  /// machine seldom shows, and favours none of them.
  void time(const Progress& progress) {
    const std::size_t batch_size = std::max<std::size_t>(1, tests_in_a_batch / scene_.spheres.size());
    const std::size_t batches = (cameras_.size() + batch_size - 1) / batch_size;
    std::vector<std::vector<Seconds>> best(contenders_.size(), std::vector<Seconds>(batches, Seconds::max()));
    for (std::size_t turn = 0; turn < rounds * batches; ++turn) {
      progress("timing", static_cast<double>(turn) / static_cast<double>(rounds * batches));
      const std::size_t batch = turn % batches, end = std::min((batch + 1) * batch_size, cameras_.size());
      for (std::size_t c = 0; c < contenders_.size(); ++c) {
        const Seconds time = time_of([&] {
          for (std::size_t camera = batch * batch_size; camera < end; ++camera) cull_with(contenders_[c], camera);
        });
        best[c][batch] = std::min(best[c][batch], time);
      }
    }
    for (std::size_t c = 0; c < contenders_.size(); ++c) {
      for (const Seconds time : best[c]) contenders_[c].line->time += time;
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
