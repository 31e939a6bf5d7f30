// OpenGL 3.3. Its objects are made once and last as long as the context, so none is deleted.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <cstddef>
#include <initializer_list>

#include "kiln/layout/scene.h"
#include "simulation/plane.h"

namespace demo {

using kiln::Color;
using kiln::Mat4;

/// Each shader is made of these parts, after the line with the version. A fault is printed, and
/// `glGetError` tells of it.
using ShaderParts = std::initializer_list<const char*>;
GLuint make_program(ShaderParts vertex, ShaderParts fragment);

/// These set a uniform of the program in use.
void set_uniform(GLuint program, const char* name, int value);
void set_uniform(GLuint program, const char* name, float value);
void set_uniform(GLuint program, const char* name, const Color& value);
void set_uniform(GLuint program, const char* name, const Mat4& value);

/// Each leaves what it makes bound. A buffer keeps this size for good.
GLuint make_vertex_array();
GLuint make_buffer(GLenum target, std::size_t size);
GLuint make_texture(GLint filter);

template <class T>
void fill_buffer(GLenum target, std::size_t first, std::span<const T> items) {
    glBufferSubData(target, static_cast<GLintptr>(first * sizeof(T)),
                    static_cast<GLsizeiptr>(items.size_bytes()), items.data());
}

/// A place in a buffer, as OpenGL takes it.
const void* buffer_offset(std::size_t bytes);

/// Of floats, in the buffer that is bound.
void add_attribute(GLuint location, int count, std::size_t stride, std::size_t offset);

void bind_texture(GLuint unit, GLuint texture);

inline void set_enabled(GLenum feature, bool is_on) { (is_on ? glEnable : glDisable)(feature); }

}  // namespace demo
