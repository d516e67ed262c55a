#include "goldrast/diagnose.hpp"

#include "backends.hpp"
#include "diagnose/causes.hpp"
#include "diagnose/discrepancies.hpp"
#include "diagnose/search.hpp"
#include "goldrast/error.hpp"

namespace goldrast {
namespace {

// Tightest first. Spec admits all that the others do, so they may prove a cause in its place.
std::vector<Device> provingDevices(Api api, ValidateOptions options) {
  if (options.device == Device::Spec) options.device.reset();
  std::vector<Device> devices = devicesFor(api, options);
  std::ranges::stable_sort(devices, {}, tightnessOf);
  return devices;
}

// If loose limits fail few pixels, the mistake is a faint one that only tight limits can tell.
bool isFaint(const Verdict& verdict) {
  return verdict.device == Device::Spec && verdict.outside < 8 * kHandful;
}

std::optional<Finding> guess(const Scene& scene, const Verdict& verdict, const Search& search,
                             const Jury& jury, Trials& trials) {
  const std::optional<Scored>& nearest = jury.nearest();
  if (!nearest || !search.helps(*nearest, 0.8)) return std::nullopt;
  const Device device = trials.devices().back();
  const std::optional<Trials::Judgement> left =
      trials.judge(nearest->hypothesis, device, kWholeFrame);
  if (!left || left->evidence.outside >= verdict.outside ||
      left->evidence.confirming < std::max(kHandful, left->evidence.failed / 5))
    return std::nullopt;
  return Finding{causesOf(nearest->hypothesis, scene), device, left->evidence.outside};
}

}  // namespace

Diagnosis diagnose(const Scene& scene, const Capture& frame, const Verdict& verdict,
                   const ValidateOptions& options) {
  const bool failed = verdict.outcome == Outcome::Fail;
  if (!failed && verdict.doubt != Doubt::OnlySpecAllows) return {};
  check(scene);
  checkFrame(frame, scene.image);
  if (verdict.pixels.size() != frame.image.pixels.size())
    throw Error("the verdict is not this frame's");

  const Backend backend = chooseBackend(options.backend);
  const RenderOptions rendering{.backend = backend, .threads = options.threads};
  std::vector<Device> devices = provingDevices(scene.api, options);
  std::optional<Verdict> tight;
  if (isFaint(verdict)) {
    std::erase_if(devices, isLoose);
    tight = validate(scene, frame, {devices.back(), backend, options.threads});
  }
  const Verdict& toExplain = tight ? *tight : verdict;

  Diagnosis diagnosis;
  if (toExplain.outside >= kHandful) {
    const Stated stated{scene, cameraMatrices(scene), toExplain.choices};
    const Survey survey(scene, frame, toExplain, rendering);
    Workers workers(options.threads);
    Trials trials(stated, survey, devices, backend, workers);
    Sketcher sketcher(survey, backend, workers, trials.budget());
    Jury jury(scene, trials, workers);
    Search search(stated, survey, trials, jury, sketcher);
    search.tryOneCause();
    if (failed) search.tryTwoCauses();
    diagnosis.explanations = jury.explanations();
    if (jury.hasExplanation() || !failed) return diagnosis;
    diagnosis.cutShort = trials.ranOutOfWork();
    diagnosis.guess = guess(scene, toExplain, search, jury, trials);
  }
  if (failed) diagnosis.discrepancies = findDiscrepancies(scene, frame, verdict, rendering);
  return diagnosis;
}

}  // namespace goldrast
