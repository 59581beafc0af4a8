#version 450
layout(location = 0) in dvec3 at;
layout(location = 2) in ivec2 code;
layout(location = 0, component = 2) out vec2 uv;
layout(binding = 0) uniform sampler2D heights;
out gl_PerVertex { invariant vec4 gl_Position; float gl_ClipDistance[1]; };

void main() {
    int exponent;
    uv = vec2(frexp(float(at.x), exponent), bitfieldExtract(code.x, 2, 3) + findMSB(code.y));
    gl_ClipDistance[0] = float(exponent + gl_VertexIndex);
    gl_Position = texture(heights, uv);
}
