#pragma once

// Handing values to OpenGL. Only the sources that draw include this.

#include <glad/gl.h>

#include <array>
#include <span>

#include "app/viewport/gl_objects.h"
#include "app/viewport/overlays.h"

namespace weightroom {

template <typename Items>
void upload(GLenum target, const GlObject& buffer, const Items& items, GLenum usage = GL_STREAM_DRAW) {
    glBindBuffer(target, buffer.id());
    glBufferData(target, static_cast<GLsizeiptr>(std::span(items).size_bytes()), items.data(), usage);
}

/// Feeds a shader's input from a buffer of structs that hold only floats.
template <typename Item>
void feed_held(GLuint location, const GlObject& buffer) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    glEnableVertexAttribArray(location);
    constexpr GLint floats = sizeof(Item) / 4;
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, 0, nullptr);
}

/// Uploads them first.
template <typename Item>
void feed(GLuint location, const GlObject& buffer, const std::vector<Item>& items,
          GLenum usage = GL_STREAM_DRAW) {
    upload(GL_ARRAY_BUFFER, buffer, items, usage);
    feed_held<Item>(location, buffer);
}

/// OpenGL takes an offset into a buffer in the guise of a pointer.
inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

inline void draw_triangles(std::size_t first, std::size_t count) {
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * count), GL_UNSIGNED_INT,
                   buffer_offset(first * sizeof(Triangle)));
}

inline void set_vector(const Program& program, const char* name, Vec3 value) {
    glUniform3f(program.uniform(name), value.x, value.y, value.z);
}

inline void set_colour(const Program& program, const char* name, Colour colour) {
    set_vector(program, name, {colour.red, colour.green, colour.blue});
}

/// Leaves out the matrix's origin.
inline void set_axes(const Program& program, const char* name, const Affine& m) {
    const std::array axes{m.x.x, m.x.y, m.x.z, m.y.x, m.y.y, m.y.z, m.z.x, m.z.y, m.z.z};
    glUniformMatrix3fv(program.uniform(name), 1, GL_FALSE, axes.data());
}

inline void use_with_camera(const Program& program, const Camera& camera, const Lens& lens) {
    const Affine frame = camera_frame(camera);
    program.use();
    set_vector(program, "eye", frame.origin);
    set_axes(program, "camera_axes", frame);
    glUniform4f(program.uniform("lens"), lens.scale_x, lens.scale_y, lens.scale_z, lens.offset_z);
}

} // namespace weightroom
