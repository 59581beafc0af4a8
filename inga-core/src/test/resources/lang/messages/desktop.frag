#version 150
#extension GL_ARB_enhanced_layouts : require
#extension GL_ARB_separate_shader_objects : require
#extension GL_ARB_gpu_shader5 : require
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
in float gl_ClipDistance[2];
out vec2 gl_FragDepth; // error: cannot be redeclared
in Data { centroid vec3 normal; flat int id; float extra[]; } data;
out Results { vec4 colour; }; // error: block of outputs
layout(location = 1 + 1, component = 1) in vec3 packedIn;
layout(location = 3, component = 2) in vec3 spilled; // error: cannot start at component 2
layout(component = 1) in float unplaced; // error: 'location'
out mat2 matrix; // error: cannot have the type
out vec4 result;
uniform float grown[];
uniform sampler2DShadow depth;
double precise_; // error: needs #version 400 or #extension GL_ARB_gpu_shader_fp64

void main() {
    result = grown[3] * gl_FragCoord + data.extra[1] + gl_ClipDistance[data.id];
    result.x = grown[data.id]; // error: only be indexed by constants
    result.zy = interpolateAtOffset(data.normal.yx, packedIn.xy);
    result.x = interpolateAtCentroid(result.x); // error: only an input
    result += shadow2D(depth, packedIn) + texture(depth, packedIn);
    result = gl_TexCoord[0]; // error: not a supported built-in
    if (result.a < 0.5) discard;
}
