#version 450
layout(early_fragment_tests) in;
uniform float gain = 2.0;
uniform sampler2D picture;
uniform vec3 tint;
layout(binding = 0) uniform Lights { vec4 light; };
layout(binding = 0) buffer Log { int entries[]; };
layout(binding = 3, offset = 4) uniform atomic_uint hits;
in mat2 turn;
layout(location = 1) in vec2 uv;
flat in int layer;
out vec4 colour;

vec4 look(sampler2D from) { return texture(from, turn * uv); }

void main() {
    entries[atomicCounterIncrement(hits)] = layer;
    if (uv.x < 0.0) discard;
    colour = look(picture) * gain * vec4(tint, 1) + light;
}
