#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) uniform texture2D plain[2];
layout(binding = 1) uniform sampler nearest;
layout(binding = 2) uniform sampler2DShadow shadow;
layout(binding = 3) uniform samplerCubeArrayShadow cubes;
layout(binding = 4) uniform sampler2DMS many;
layout(binding = 5) uniform isamplerBuffer texels;
layout(binding = 6, r32ui) uniform uimage2D counts;
layout(binding = 7) uniform writeonly image3D volume;
layout(binding = 8, input_attachment_index = 0) uniform subpassInput before;
layout(binding = 9) uniform sampler1D line;
layout(binding = 10) uniform sampler2DArray layers;
layout(location = 0) sample in vec4 p;
layout(location = 1) in Block { flat ivec3 i; noperspective vec2 q; };
layout(location = 0) out vec4 c;

void main() {
    c = textureOffset(sampler2D(plain[i.x], nearest), p.xy, ivec2(1), 0.5);
    c += textureProjGradOffset(sampler2D(plain[0], nearest), p, q, q, ivec2(-1));
    c += textureProjLod(shadow, p, 1.0) + texture(cubes, p, q.x) + textureProj(line, p);
    c += textureGatherOffset(shadow, q, p.z, i.xy) + textureGather(layers, p.xyz, 2);
    c += textureGatherOffsets(layers, p.xyz, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3)));
    c += texelFetch(many, i.xy, gl_SampleID) + texelFetch(texels, i.z) + subpassLoad(before);
    c += texelFetchOffset(layers, i, 1, ivec2(2)) + textureSize(layers, 1).z + textureSize(texels);
    c += textureQueryLod(line, p.x).x + textureQueryLevels(line) + textureSamples(many);
    c += imageLoad(counts, i.xy) + imageAtomicMax(counts, i.xy, 3u) + imageSize(volume).x;
    c += interpolateAtOffset(p, q) + interpolateAtSample(p, 1) + dFdxFine(p) + fwidth(p);
    imageStore(volume, i, c);
    memoryBarrierImage();
    if (c.a < 0.0) demote;
    gl_FragDepth = c.r;
}
