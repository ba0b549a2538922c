#include "app/viewport/gl_objects.h"

#include <fmt/core.h>
#include <glad/gl.h>

#include <array>

#include "engine/error.h"

namespace weightroom {
namespace {

void attach_shader(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // It lives on until the program goes.
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        throw InputError(
            fmt::format("The graphics driver rejected a shader: {}. Update the driver, or set "
                        "LIBGL_ALWAYS_SOFTWARE=1 to draw without it.",
                        log.data()));
    }
}

} // namespace

GlObject::GlObject(Kind kind) : kind_(kind) {
    switch (kind) {
        case Kind::buffer:
            glGenBuffers(1, &id_);
            break;
        case Kind::vertex_array:
            glGenVertexArrays(1, &id_);
            break;
        case Kind::texture:
            glGenTextures(1, &id_);
            break;
        case Kind::framebuffer:
            glGenFramebuffers(1, &id_);
            break;
        case Kind::renderbuffer:
            glGenRenderbuffers(1, &id_);
            break;
        case Kind::program:
            id_ = glCreateProgram();
            break;
    }
}

GlObject::~GlObject() {
    switch (kind_) {
        case Kind::buffer:
            glDeleteBuffers(1, &id_);
            break;
        case Kind::vertex_array:
            glDeleteVertexArrays(1, &id_);
            break;
        case Kind::texture:
            glDeleteTextures(1, &id_);
            break;
        case Kind::framebuffer:
            glDeleteFramebuffers(1, &id_);
            break;
        case Kind::renderbuffer:
            glDeleteRenderbuffers(1, &id_);
            break;
        case Kind::program:
            glDeleteProgram(id_);
            break;
    }
}

Program::Program(const char* vertex_source, const char* fragment_source) {
    attach_shader(program_.id(), GL_VERTEX_SHADER, vertex_source);
    attach_shader(program_.id(), GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program_.id());
    GLint linked = GL_FALSE;
    glGetProgramiv(program_.id(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw InputError(
            "The graphics driver could not link a shader. Update the driver, or set "
            "LIBGL_ALWAYS_SOFTWARE=1 to draw without it.");
    }
}

void Program::use() const {
    glUseProgram(program_.id());
}

int Program::uniform(const char* name) const {
    return glGetUniformLocation(program_.id(), name);
}

void filter_smoothly() {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Canvas::bind(PixelSize size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glViewport(0, 0, size.width, size.height);
    if (size == size_) {
        return;
    }
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, size.width, size.height, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
    filter_smoothly();
    glBindRenderbuffer(GL_RENDERBUFFER, depth_.id());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size.width, size.height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_.id());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw InputError(
            fmt::format("The graphics driver cannot draw a picture of {}×{}. Use a smaller size.", size.width,
                        size.height));
    }
    size_ = size;
}

Picture Canvas::read() const {
    const std::size_t row_bytes = 3 * static_cast<std::size_t>(size_.width);
    std::vector<std::uint8_t> upward(row_bytes * static_cast<std::size_t>(size_.height));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size_.width, size_.height, GL_RGB, GL_UNSIGNED_BYTE, upward.data());
    Picture picture{.size = size_};
    picture.rgb.reserve(upward.size());
    for (std::size_t end = upward.size(); end > 0; end -= row_bytes) {
        picture.rgb.insert(picture.rgb.end(), upward.data() + end - row_bytes, upward.data() + end);
    }
    return picture;
}

} // namespace weightroom
