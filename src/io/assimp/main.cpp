// The reader: the only program that links Assimp, which crashes or hangs on some broken files.
// The library carries it, starts it, and talks to it on its standard input.
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cstdio>
#include <map>

#include "io/assimp/channel.hpp"
#include "io/assimp/convert.hpp"

namespace goldrast {
namespace {

void limit(decltype(RLIMIT_AS) resource, rlim_t most) {
  rlimit limits{};
  getrlimit(resource, &limits);
  limits.rlim_cur = std::min(most, limits.rlim_max);
  setrlimit(resource, &limits);
}

// Assimp opens nothing itself: the library decides which files a model may read.
class LibraryFiles final : public Assimp::IOSystem {
 public:
  explicit LibraryFiles(Channel& library) : library_(library) {}

  bool Exists(const char* name) const override { return fetch(name).has_value(); }

  [[nodiscard]] char getOsSeparator() const override { return '/'; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    const std::optional<std::string>& bytes = fetch(name);
    if (!bytes) return nullptr;
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()),
                                      bytes->size());
  }

  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  const std::optional<std::string>& fetch(const std::string& name) const {
    const auto [file, isNew] = files_.try_emplace(name);
    if (!isNew) return file->second;
    library_.send(ReaderMessage::WantsFile, name);
    limit(RLIMIT_AS, RLIM_INFINITY);  // The file's size decides the next limit.
    file->second = library_.receive<std::optional<std::string>>();
    if (file->second) limits_.given += file->second->size();
    limit(RLIMIT_AS, limits_.memoryBytes());
    limit(RLIMIT_CPU, limits_.cpuSeconds());
    return file->second;
  }

  Channel& library_;
  mutable std::map<std::string, std::optional<std::string>> files_;
  mutable ReaderLimits limits_;
};

unsigned stepsFor(AssimpFormat format) {
  // Assimp mirrors X files to make them right-handed. These steps put them back as they were.
  const unsigned undo = aiProcess_MakeLeftHanded | aiProcess_FlipWindingOrder;
  return aiProcess_ValidateDataStructure | aiProcess_Triangulate |
         (format == AssimpFormat::X ? undo : 0);
}

ImportedScene importModel(Assimp::Importer& importer, Channel& library) {
  const auto format = library.receive<AssimpFormat>();
  const auto name = library.receive<std::string>();
  importer.SetIOHandler(new LibraryFiles(library));
  // Without this, a Collada file with no meshes gets a stick figure made up for it.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  if (const aiScene* const scene = importer.ReadFile(name, stepsFor(format)))
    return convertScene(*scene, format);
  const std::string reason = importer.GetErrorString();
  if (reason == std::bad_alloc().what()) throw std::bad_alloc();
  throw Error(reason);
}

[[noreturn]] void answerAndExit(Assimp::Importer& importer) {
  Channel library(STDIN_FILENO);
  try {
    library.send(ReaderMessage::HasScene, importModel(importer, library));
    _exit(0);  // Freeing Assimp's scene face by face would keep the library waiting.
  } catch (const std::bad_alloc&) {
    library.send(ReaderMessage::OutOfMemory);
  } catch (const std::exception& error) {
    library.send(ReaderMessage::Refuses, std::string(error.what()));
  }
  _exit(1);
}

// Each model gets a fresh copy of this process, so it has its own limits and can damage no other.
int serveModels() {
  limit(RLIMIT_CORE, 0);
  Assimp::Importer importer;
  for (char request = 0; recv(STDIN_FILENO, &request, 1, MSG_PEEK) == 1;) {
    const pid_t copy = fork();
    if (copy == 0) answerAndExit(importer);
    if (copy < 0) std::perror("fork");
    if (int status = 0; copy < 0 || waitpid(copy, &status, 0) != copy || status != 0) return 1;
  }
  return 0;
}

}  // namespace
}  // namespace goldrast

int main() { _exit(goldrast::serveModels()); }
