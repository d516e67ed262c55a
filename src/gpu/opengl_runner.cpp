#include "gpu/opengl_runner.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "goldrast/error.hpp"
#include "picture/rows.hpp"

namespace goldrast::gpu {
namespace {

constexpr GLenum kDepthFormat = GL_DEPTH_COMPONENT24;

std::string stringOf(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

GLint integerOf(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

// OpenGL would quietly round an unsupported sample count up.
Limits limitsFor(GLenum colorFormat) {
  std::vector<GLint> counts(16, 1);
  glGetInternalformativ(GL_RENDERBUFFER, colorFormat, GL_SAMPLES, 15, counts.data());
  std::ranges::sort(counts);
  counts.erase(std::ranges::unique(counts).begin(), counts.end());
  return {counts, integerOf(GL_MAX_RENDERBUFFER_SIZE), integerOf(GL_MAX_TEXTURE_SIZE),
          static_cast<std::size_t>(integerOf(GL_MAX_COMBINED_UNIFORM_BLOCKS)),
          static_cast<std::size_t>(integerOf(GL_MAX_UNIFORM_BLOCK_SIZE))};
}

void checkErrors(std::string_view doing) {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY)
    throw Error(fmt::format("OpenGL ran out of memory while {}", doing));
  if (error != GL_NO_ERROR) throw Error(fmt::format("OpenGL error {:#x} while {}", error, doing));
}

template <typename T>
GLuint upload(const std::vector<T>& data) {
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glNamedBufferData(buffer, static_cast<GLsizeiptr>(data.size() * sizeof(T)), data.data(),
                    GL_STATIC_DRAW);
  return buffer;
}

GLuint link(const Program& program) {
  const GLuint linked = glCreateProgram();
  std::array<char, 4096> log{};
  const auto failIfNot = [&](GLint ok) {
    if (ok == GL_FALSE)
      throw Error(fmt::format("the OpenGL driver refused the shader:\n{}", log.data()));
  };
  GLint ok = GL_FALSE;
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
    const GLuint shader =
        glCreateShader(stage == Stage::Vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    const char* const text = program.glsl[static_cast<std::size_t>(stage)].c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    failIfNot(ok);
    glAttachShader(linked, shader);
  }
  glLinkProgram(linked);
  glGetProgramiv(linked, GL_LINK_STATUS, &ok);
  glGetProgramInfoLog(linked, log.size(), nullptr, log.data());
  failIfNot(ok);
  return linked;
}

GLuint vertexArray(const Program& program, GLuint vertices, GLuint paints, GLuint indices) {
  GLuint array = 0;
  glCreateVertexArrays(1, &array);
  glVertexArrayVertexBuffer(array, kVertexBuffer, vertices, 0, sizeof(Vertex));
  glVertexArrayVertexBuffer(array, kPaintBuffer, paints, 0, sizeof(Paint));
  glVertexArrayElementBuffer(array, indices);
  for (const auto& [location, attribute, variable] : program.inputs) {
    glEnableVertexArrayAttrib(array, location);
    const auto [buffer, offset, floats] = placeOf(attribute);
    glVertexArrayAttribFormat(array, location, floats, GL_FLOAT, GL_FALSE, offset);
    glVertexArrayAttribBinding(array, location, buffer);
  }
  return array;
}

GLint wrapMode(Wrap wrap) {
  if (wrap == Wrap::Repeat) return GL_REPEAT;
  return wrap == Wrap::Clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

GLuint upload(const TextureMap& map) {
  GLuint texture = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  const std::size_t levels = levelsUsed(map);
  for (std::size_t i = 0; i < levels; ++i) {
    const Image level = map.image.level(i);
    if (i == 0) {
      glTextureStorage2D(texture, static_cast<GLsizei>(levels),
                         map.image.encoding() == Encoding::Srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                         level.width, level.height);
    }
    glTextureSubImage2D(texture, static_cast<GLint>(i), 0, 0, level.width, level.height, GL_RGBA,
                        GL_UNSIGNED_BYTE, level.pixels.data());
  }
  const GLint withinLevel = map.filter == Filter::Nearest ? GL_NEAREST : GL_LINEAR;
  glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, withinLevel);
  glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER,
                      levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : withinLevel);
  glTextureParameteri(texture, GL_TEXTURE_WRAP_S, wrapMode(map.wrapU));
  glTextureParameteri(texture, GL_TEXTURE_WRAP_T, wrapMode(map.wrapV));
  return texture;
}

GLenum compareOp(DepthTest test) {
  switch (test) {
    case DepthTest::Less: return GL_LESS;
    case DepthTest::LessEqual: return GL_LEQUAL;
    case DepthTest::Greater: return GL_GREATER;
    case DepthTest::GreaterEqual: return GL_GEQUAL;
    case DepthTest::Off: break;
  }
  return GL_ALWAYS;
}

class OpenGlRunner final : public Runner {
 public:
  explicit OpenGlRunner(const DrawList& list) : list_(list), size_(list.image.size) {
    const GLenum format = list.image.encoding == Encoding::Srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    checkLimits(list, currentOpenGlAdapter(), limitsFor(format));
    const int samples = list.image.samples == 1 ? 0 : list.image.samples;
    glCreateFramebuffers(1, &target_);
    attach(target_, GL_COLOR_ATTACHMENT0, format, samples);
    attach(target_, GL_DEPTH_ATTACHMENT, kDepthFormat, samples);
    resolved_ = target_;
    if (samples != 0) {
      glCreateFramebuffers(1, &resolved_);
      attach(resolved_, GL_COLOR_ATTACHMENT0, format, 0);
    }

    const GLuint vertices = upload(list.vertices);
    const GLuint indices = upload(list.indices);
    const GLuint paints = upload(list.paints);
    for (const TextureMap& map : list.textures) textures_.push_back(upload(map));
    uniforms_ = upload(list.uniforms);
    for (const Program& program : list.programs)
      programs_.push_back({link(program), vertexArray(program, vertices, paints, indices)});

    glBindFramebuffer(GL_FRAMEBUFFER, target_);
    glViewport(0, 0, size_.width, size_.height);
    glDisable(GL_DITHER);
    glEnable(GL_FRAMEBUFFER_SRGB);
    if (list.depthTest != DepthTest::Off) glEnable(GL_DEPTH_TEST);
    glDepthFunc(compareOp(list.depthTest));
    const Color background = glm::clamp(list.image.background, 0.0F, 1.0F);
    glClearColor(background.r, background.g, background.b, background.a);
    glClearDepthf(list.clearDepth());
    checkErrors("loading the scene");
  }

  void drawFrame() override {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const DrawCall* last = nullptr;
    for (const DrawCall& draw : list_.draws) {
      const Pipeline& pipeline = list_.pipelines[draw.pipeline];
      const bool switches = last == nullptr || last->pipeline != draw.pipeline;
      if (switches) use(pipeline);
      for (GLuint i = 0; i < draw.blockOffsets.size(); ++i) {
        if (!switches && last->blockOffsets[i] == draw.blockOffsets[i]) continue;
        glBindBufferRange(GL_UNIFORM_BUFFER, i, uniforms_, draw.blockOffsets[i],
                          list_.programs[pipeline.program].blocks[i].size);
      }
      if (draw.texture)
        glBindTextureUnit(*list_.programs[pipeline.program].textureBinding,
                          textures_[*draw.texture]);
      const std::size_t firstByte = draw.mesh.firstIndex * sizeof(GLuint);
      // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
      const auto* const first = reinterpret_cast<const void*>(firstByte);
      glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(draw.mesh.indexCount),
                               GL_UNSIGNED_INT, first, draw.mesh.firstVertex);
      last = &draw;
    }
    if (resolved_ != target_) {
      glBlitNamedFramebuffer(target_, resolved_, 0, 0, size_.width, size_.height, 0, 0, size_.width,
                             size_.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glFinish();
  }

  void readBack(std::span<Rgba8> pixels) override {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
    glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    checkErrors("drawing");
    reverseRows(pixels, size_.width);  // OpenGL's first is the bottom one.
  }

 private:
  struct LinkedProgram {
    GLuint program, vertexArray;
  };

  void attach(GLuint framebuffer, GLenum attachment, GLenum format, int samples) const {
    GLuint buffer = 0;
    glCreateRenderbuffers(1, &buffer);
    glNamedRenderbufferStorageMultisample(buffer, samples, format, size_.width, size_.height);
    glNamedFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, buffer);
  }

  void use(const Pipeline& pipeline) const {
    glUseProgram(programs_[pipeline.program].program);
    glBindVertexArray(programs_[pipeline.program].vertexArray);
    (pipeline.cull == Cull::None ? glDisable : glEnable)(GL_CULL_FACE);
    glCullFace(pipeline.cull == Cull::Front ? GL_FRONT : GL_BACK);
    glFrontFace(pipeline.frontFace == Winding::Clockwise ? GL_CW : GL_CCW);
  }

  const DrawList& list_;
  ImageSize size_;
  GLuint target_ = 0;
  GLuint resolved_ = 0;
  GLuint uniforms_ = 0;
  std::vector<GLuint> textures_;
  std::vector<LinkedProgram> programs_;
};

}  // namespace

Adapter currentOpenGlAdapter() {
  const std::string name = stringOf(GL_RENDERER);
  return {name, "OpenGL " + stringOf(GL_VERSION), name.find("llvmpipe") != std::string::npos};
}

std::unique_ptr<Runner> makeOpenGlRunner(const DrawList& list) {
  return std::make_unique<OpenGlRunner>(list);
}

}  // namespace goldrast::gpu
