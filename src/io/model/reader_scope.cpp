#include "io/model/reader_scope.hpp"

namespace goldrast {
namespace {

thread_local ReaderScope* outermostOfThread = nullptr;

}  // namespace

ReaderScope::ReaderScope() : outermost_(outermostOfThread != nullptr ? outermostOfThread : this) {
  outermostOfThread = outermost_;
}

ReaderScope::~ReaderScope() {
  if (outermost_ == this) outermostOfThread = nullptr;
}

std::unique_ptr<ChildProcess> ReaderScope::take() {
  if (outermost_->waiting_) return std::move(outermost_->waiting_);
  return std::make_unique<ChildProcess>("goldrast-assimp", assimpReaderProgram());
}

void ReaderScope::keep(std::unique_ptr<ChildProcess> reader) {
  outermost_->waiting_ = std::move(reader);
}

}  // namespace goldrast
