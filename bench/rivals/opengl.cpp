// OpenGL on llvmpipe. Stars are culled on the CPU; glFinish delivers the pixels.
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "workload.h"

namespace rivals {

namespace {

GLuint glStart(Target& s, const std::string& vertex, const std::string& fragment) {
    const int attributes[] = {OSMESA_FORMAT,
                              OSMESA_RGBA,
                              OSMESA_DEPTH_BITS,
                              0,
                              OSMESA_PROFILE,
                              OSMESA_CORE_PROFILE,
                              OSMESA_CONTEXT_MAJOR_VERSION,
                              3,
                              OSMESA_CONTEXT_MINOR_VERSION,
                              3,
                              0};
    OSMesaContext context = OSMesaCreateContextAttribs(attributes, nullptr);
    if (!context || !OSMesaMakeCurrent(context, s.pixels.data(), GL_UNSIGNED_BYTE, s.w, s.h))
        throw std::runtime_error("no OSMesa context");
    GLuint program = glCreateProgram(), array, buffers[2];
    for (auto [kind, body] :
         {std::pair{GL_VERTEX_SHADER, vertex}, {GL_FRAGMENT_SHADER, fragment}}) {
        std::string text = "#version 330 core\nconst vec2 size = vec2(" + std::to_string(s.w) +
                           "," + std::to_string(s.h) + ");\n" + body;
        const char* source = text.c_str();
        GLuint shader = glCreateShader(kind);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    GLint linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) throw std::runtime_error("shader did not link");
    glUseProgram(program);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glClearColor(0, 0, 0, 1);
    return program;
}

void glFloatAttribute(int index, int count, int stride, size_t offset, int divisor = 0) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, GL_FLOAT, GL_FALSE, stride * 4, (void*)(offset * 4));
    glVertexAttribDivisor(index, divisor);
}

}  // namespace

Draw glPoints(Target& s) {
    glStart(s, R"(layout(location=0) in vec3 star; flat out float grey;
                void main() { gl_Position = vec4(star.xy / size * 2 - 1, 0, 1); grey = star.z; })",
            "flat in float grey; out vec4 o; void main() { o = vec4(grey, grey, grey, 1); }");
    glFloatAttribute(0, 3, 3, 0);
    return [&s, data = std::vector<std::array<float, 3>>()](int frame) mutable {
        data.clear();
        forVisibleStars(s, frame, [&](const Star& p) {
            data.push_back({p.x, p.y, p.brightness()});
        });
        glBufferData(GL_ARRAY_BUFFER, data.size() * 12, data.data(), GL_STREAM_DRAW);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_POINTS, 0, data.size());
        glFinish();
    };
}

Draw glQuads(Target& s, bool streaks) {
    const bool instanced = std::getenv("BENCH_INSTANCED") != nullptr;
    const std::string coverage =
        streaks ? "min(edge.x - abs(at.x), edge.y - abs(at.y))" : "edge.x - length(at)";
    glStart(s, R"(layout(location=0) in vec4 pose; layout(location=1) in vec2 extent;
                layout(location=2) in vec3 rgb; out vec2 at; flat out vec2 edge; flat out vec3 tint;
                void main() {
                  edge = extent + .5; tint = rgb;
                  at = edge * vec2((gl_VertexID & 1) * 2 - 1, (gl_VertexID & 2) - 1);
                  vec2 p = pose.xy + at.x * pose.zw + at.y * vec2(-pose.w, pose.z);
                  gl_Position = vec4(p / size * 2 - 1, 0, 1);
                })",
            "in vec2 at; flat in vec2 edge; flat in vec3 tint; out vec4 o;"
            "void main() { o = vec4(tint * clamp(" +
                coverage + ", 0, 1), 1); }");
    glFloatAttribute(0, 4, 9, 0, instanced);
    glFloatAttribute(1, 2, 9, 4, instanced);
    glFloatAttribute(2, 3, 9, 6, instanced);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    std::vector<uint32_t> order;
    for (int i = 0; i < s.stars; i++)
        for (int corner : {0, 1, 2, 2, 1, 3}) order.push_back(4 * i + corner);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, order.size() * 4, order.data(), GL_STATIC_DRAW);
    using Quad = std::array<float, 9>;  // centre, axis, half extents, colour
    return [&s, streaks, instanced, data = std::vector<Quad>()](int frame) mutable {
        data.clear();
        forVisibleStars(s, frame, [&](const Star& p) {
            Tail tail = streaks ? tailOf(s, p) : Tail{1, 0, 0};
            float half = tail.length / 2;
            data.insert(data.end(), instanced ? 1 : 4,
                        {p.x + tail.ux * half, p.y + tail.uy * half, tail.ux, tail.uy,
                         streaks ? half : p.radius(), streaks ? p.width() / 2 : p.radius(),
                         p.channel(0), p.channel(1), p.channel(2)});
        });
        glBufferData(GL_ARRAY_BUFFER, data.size() * sizeof(Quad), data.data(), GL_STREAM_DRAW);
        glClear(GL_COLOR_BUFFER_BIT);
        if (instanced)
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, data.size());
        else
            glDrawElements(GL_TRIANGLES, data.size() / 4 * 6, GL_UNSIGNED_INT, nullptr);
        glFinish();
    };
}

// The vertex shader of one triangle that covers the frame.
constexpr const char* kWholeFrame =
    "void main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1); "
    "}";

// Gas and dust, marched front to back in 32 steps for each pixel.
Draw glVolume(Target& s) {
    GLuint program = glStart(s, kWholeFrame,
                             R"(uniform sampler3D noise; uniform int frame; out vec4 o;
         void main() {
           vec3 ray = vec3((gl_FragCoord.xy - size / 2) / size.y, 1), light = vec3(0);
           float clear = 1;
           for (int i = 1; i <= 32; i++) {
             vec3 p = ray * (i / 32.) + vec3(0, 0, frame / 200.);
             float gas = max(texture(noise, p * .11).r + .4 * texture(noise, p * .53).r - .75, 0);
             light += clear * gas * vec3(gas * 2, .2, .5 - gas);
             clear *= 1 - gas * .4;
           }
           o = vec4(sqrt(light * .3), 1);
         })");
    std::vector<uint8_t> noise(64 * 64 * 64);
    for (size_t i = 0; i < noise.size(); i++) noise[i] = hash(i);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, 64, 64, 64, 0, GL_RED, GL_UNSIGNED_BYTE, noise.data());
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return [location = glGetUniformLocation(program, "frame")](int frame) {
        glUniform1i(location, frame);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glFinish();
    };
}

Draw glSpiral(Target& s) {
    GLuint program = glStart(s, kWholeFrame,
                             R"(uniform sampler2D palette; uniform int frame; out vec4 o;
         void main() {
           vec2 p = gl_FragCoord.xy - size / 2;
           int i = int(1080 / size.y * length(p) + 384 / 3.14159265 * atan(p.y, p.x) + 1024);
           o = texelFetch(palette, ivec2((i + frame) & 255, 0), 0);
         })");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 256, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 spiralPalette(0).data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return [location = glGetUniformLocation(program, "frame")](int frame) {
        glUniform1i(location, frame);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glFinish();
    };
}

}  // namespace rivals
