#include "goldrast/diagnose.hpp"

#include <list>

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
// Where most are unjudged, those would tell no more, and take long to work out.
bool isFaint(const Verdict& verdict) {
  if (verdict.outcome != Outcome::Fail) return true;
  return verdict.device == Device::Spec && verdict.outside < 8 * kHandful &&
         2 * verdict.unjudged <= verdict.covered;
}

// What all the inquiries into one frame share.
struct Case {
  const Scene& scene;
  const Capture& frame;
  const Verdict& verdict;
  std::vector<Device> devices;
  RenderOptions options;
  Workers workers{options.threads};
  Budgets budgets = budgetsFor(scene);
};

// A search, for an engine that made one set of choices.
struct Inquiry {
  Inquiry(Case& shared, EngineChoices choices)
      : stated{shared.scene, cameraMatrices(shared.scene), choices},
        survey(stated, shared.frame, shared.verdict, shared.options),
        trials(stated, survey, shared.devices, shared.options.backend, shared.workers,
               shared.budgets),
        sketcher(survey, shared.options.backend, shared.workers, shared.budgets.searching),
        jury(shared.scene, trials, shared.workers),
        search(stated, survey, trials, jury, sketcher) {}

  Stated stated;
  Survey survey;
  Trials trials;
  Sketcher sketcher;
  Jury jury;
  Search search;
};

std::optional<Finding> guess(Inquiry& inquiry) {
  const std::optional<Scored>& nearest = inquiry.jury.nearest();
  if (!nearest || !inquiry.search.helps(*nearest, 0.8)) return std::nullopt;
  const Device device = inquiry.trials.devices().back();
  const std::optional<Trials::Judgement> left =
      inquiry.trials.judge(nearest->hypothesis, device, kWholeFrame);
  if (!left) return std::nullopt;
  const auto [outside, failed, confirming, plain] = left->evidence;
  if (outside >= failed || confirming < std::max(kHandful, failed / 5)) return std::nullopt;
  return Finding{causesOf(nearest->hypothesis, inquiry.stated.scene), device, outside};
}

// The choices change few pixels, so what comes nearest under one may be right under another.
const Jury* settledAfter(const Inquiry& done, std::list<Inquiry>& inquiries) {
  if (done.jury.isSettled()) return &done.jury;
  for (Inquiry& other : inquiries) {
    if (&other != &done) other.search.adopt(done.search);
    if (other.jury.isSettled()) return &other.jury;
  }
  return nullptr;
}

// The choices that suit a wrong frame best need not be the engine's, so each gets an inquiry.
Diagnosis inquire(Case& shared, Outcome outcome) {
  std::list<Inquiry> inquiries;
  inquiries.emplace_back(shared, shared.verdict.choices);
  for (const EngineChoices choices : choicesFor(shared.scene)) {
    if (choices != shared.verdict.choices) inquiries.emplace_back(shared, choices);
  }
  inquiries.sort([](const Inquiry& a, const Inquiry& b) {
    return a.survey.all.movedEdges < b.survey.all.movedEdges;
  });
  Inquiry& likeliest = inquiries.front();
  for (const auto stage :
       {&Search::tryLikelyCauses, &Search::tryOtherValues, &Search::tryTwoCauses}) {
    // Where only spec admits the frame, two causes would be too faint to tell apart.
    if (stage == &Search::tryTwoCauses && outcome != Outcome::Fail) break;
    (likeliest.search.*stage)();
    if (const Jury* jury = settledAfter(likeliest, inquiries))
      return {jury->explanations(), {}, {}};
  }
  for (const Inquiry& inquiry : inquiries) {
    if (inquiry.jury.hasExplanation()) return {inquiry.jury.explanations(), {}, {}};
  }
  if (outcome != Outcome::Fail) return {};
  const bool cutShort =
      shared.budgets.searching.hasRefused() || shared.budgets.judging.hasRefused();
  return {{}, guess(likeliest), {}, cutShort};
}

}  // namespace

Diagnosis diagnose(const Scene& scene, const Capture& frame, const Verdict& verdict,
                   const ValidateOptions& options) {
  const bool failed = verdict.outcome == Outcome::Fail;
  if (!failed && !onlyLooseLimitsAdmit(verdict)) return {};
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
    Case shared{scene, frame, toExplain, devices, rendering};
    diagnosis = inquire(shared, verdict.outcome);
  }
  if (failed && diagnosis.explanations.empty())
    diagnosis.discrepancies = findDiscrepancies(scene, frame, verdict, rendering);
  return diagnosis;
}

}  // namespace goldrast
