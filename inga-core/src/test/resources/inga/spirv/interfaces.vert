#version 450
// What only a check reaches: a vertex shader's interfaces, and images that do not run.
layout(location = 1) in vec3 position;
layout(location = 2) out Passed { flat int layer; vec2 at; } passed;
layout(set = 1, binding = 3) uniform Camera { mat4 view; } cameras[2];
layout(binding = 0) uniform sampler1DShadow line;
layout(binding = 1) uniform samplerCubeArrayShadow cubes;
layout(binding = 2) uniform isampler2DMS samples;
layout(binding = 3, r32ui) uniform uimage2DArray counts;
layout(binding = 4, rgba8_snorm) uniform imageBuffer colors;

void main() {
    gl_Position = cameras[gl_InstanceIndex & 1].view * vec4(position, 1.0);
    gl_ClipDistance[1] = textureProjLod(line, gl_Position, 1.0) + textureGather(cubes, gl_Position, 0.5).x;
    passed.layer = texelFetch(samples, ivec2(position), 2).x + textureSamples(samples);
    passed.at = vec2(imageAtomicAdd(counts, imageSize(counts) - 1, 1u));
    imageStore(colors, gl_VertexIndex, imageLoad(colors, 0));
}
