#version 450
// Each way to read a two-dimensional texture, with separate samplers and an array too.
layout(binding = 0) uniform sampler2D iChannel0;
layout(binding = 1) uniform texture2D apart[2];
layout(binding = 2) uniform sampler filtering;
layout(location = 0) out vec4 color;

vec4 shifted(sampler2D map, vec2 at) { return textureOffset(map, at, ivec2(1, -2), 0.5); }

void main() {
    vec2 at = gl_FragCoord.xy / 32.0;
    ivec2 texel = ivec2(gl_FragCoord.xy) % textureSize(iChannel0, 0);
    if (texel == ivec2(3)) discard;
    switch (int(gl_FragCoord.x) / 4 % 8) {
        case 0: color = shifted(iChannel0, at); break;
        case 1: color = textureProj(iChannel0, vec4(at, 9.0, 2.0)); break;
        case 2: color = textureGradOffset(iChannel0, at, at, at.yx, ivec2(2, 1)); break;
        case 3: color = texelFetchOffset(iChannel0, texel, 0, ivec2(1, 0)); break;
        case 4: color = textureGatherOffset(iChannel0, at, ivec2(1, 1), 2); break;
        case 5: color = textureLod(sampler2D(apart[texel.y & 1], filtering), at, 0.0); break;
        case 6: color = vec4(fwidth(at.x * at.y), dFdxFine(at.x), abs(dFdyCoarse(at.y)), 1.0) * 8.0; break;
        default: color = vec4(textureQueryLevels(iChannel0)) / 4.0;
    }
}
