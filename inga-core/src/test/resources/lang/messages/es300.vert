#version 300 es
layout(location = 0) in vec3 position;
in vec3 several[2]; // error: cannot have the type
flat in int flatInput; // error: 'flat' cannot qualify
out int index; // error: must be 'flat'
flat out ivec2 cell;
out bool visible; // error: cannot have the type
uniform sampler3D volume; // error: needs a precision
uniform sampler2D layers[2];
uniform int n;
layout(std140) uniform Camera { layout(row_major) mat4 view; vec3 eye; } camera;
uniform Camera { float again; }; // error: already declared
uniform Empty {}; // error: must have from 1
uniform Handles { sampler2D inside; }; // error: cannot hold
layout(binding = 1) uniform Bound { float x; }; // error: needs #version 310 es
out Varyings { vec2 uv; }; // error: needs #version 320 es or #extension GL_EXT_shader_io_blocks
const float table[] = float[](1.0, 2.0, sqrt(9.0));
float cube[2][2]; // error: needs #version 310 es
float[2] twice(float x) { return float[2](x, x); }
float abs(bool x) { return 0.0; } // error: overloading a built-in
invariant gl_Position;

void main() {
    const int copy = n; // error: constant expression
    const int pair = (1, 2); // error: constant expression
    float sized[table.length()] = table;
    float x = twice(position.x)[n] + sized[2];
    x = sized[3]; // error: out of range
    x = x.x; // error: swizzle of a scalar
    x = dFdx(x); // error: only for fragment shaders
    x = texture(layers[n], position.xy).x; // error: variable index
    x = textureOffset(layers[0], position.xy, ivec2(n)).x; // error: must be a constant
    x = textureOffset(layers[0], position.xy, ivec2(8)).x; // error: from -8 to 7
    x = Camera.eye.x; // error: names a block
    cell = ivec2(1u, 2.0, 3); // error: too many arguments
    cell = ivec2(4294967296); // error: does not fit
    cell = ivec2(0xFFFFFFFF, 017) << 1u;
    switch (n) { case 1u: break; } // error: expected 'int' but found 'uint'
    switch (n) { case 1: break; default: } // error: no statement after it
    discard; // error: only for fragment shaders
    gl_Position = camera.view * vec4(position, x);
}
