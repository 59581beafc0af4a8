#version 450
// Calls each kind of built-in function on numbers from the buffer, and stores the results' bits.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 4) in;
struct Nested { mat2x3 m[2]; vec3 v; };
layout(binding = 0, std140, row_major) readonly buffer In { vec4 f[4]; uvec4 u[4]; Nested nested[2]; };
layout(binding = 1) buffer Out { uint count; uint bits[]; };
shared uint total;
uint next = gl_LocalInvocationIndex * 512u;

void put(uvec4 v) { for (int i = 0; i < 4; i++) bits[next++] = v[i]; }
void put(ivec4 v) { put(uvec4(v)); }
void put(vec4 v) { put(floatBitsToUint(v)); }

void main() {
    uint id = gl_LocalInvocationIndex;
    vec4 a = f[id], b = f[(id + 1u) % 4u] + 1.0, c = a - 0.5, whole;
    uvec4 p = u[id] * 2654435761u, q = u[3u - id] * 40503u, high, low;
    ivec4 exponent;
    put(vec4(sin(a.x), cos(a.x), tan(a.x), asin(a.x)));
    put(vec4(acos(a.x), atan(a.x), atan(a.x, b.x), sinh(a.x)));
    put(vec4(cosh(a.x), tanh(a.x), asinh(a.x), acosh(b.x)));
    put(vec4(atanh(a.x), pow(a.x, b.x), exp(a.x), log(b.x)));
    put(vec4(exp2(a.x), log2(b.x), sqrt(a.x), inversesqrt(b.x)));
    put(vec4(round(c.x * 9.0), trunc(c.x * 9.0), floor(c.x * 9.0), ceil(c.x * 9.0)));
    put(vec4(fract(c.x), abs(c.y), sign(c.z), mod(c.w, b.w)));
    put(vec4(radians(a.x), degrees(a.x), step(a.x, a.y), smoothstep(0.0, b.x, a.x)));
    put(mix(min(a, c), max(b, c), clamp(a, 0.2, 0.7)));
    put(fma(a, b, c));
    put(modf(c * 9.0, whole));
    put(whole);
    put(frexp(c, exponent));
    put(ldexp(b, exponent));
    put(vec4(cross(a.xyz, b.xyz), length(a) + distance(a, b) + dot(a, c)));
    put(faceforward(a, b, c) + reflect(a, normalize(b)) + refract(a, normalize(b), 0.5));
    mat3x2 m = outerProduct(a.xy, b.xyz);
    put(vec4(m * c.xyz, c.xyz * transpose(m)));
    mat2 square = m * nested[id & 1u].m[id >> 1] * 0.1 + mat2(2.0);
    put(vec4(inverse(square)[1], determinant(square), nested[1].v.y));
    put(uvec4(packUnorm4x8(a), packSnorm4x8(c), packUnorm2x16(a.xy), packSnorm2x16(c.xy)));
    put(unpackUnorm4x8(p.x) + unpackSnorm4x8(p.y) + vec4(unpackUnorm2x16(p.z), unpackSnorm2x16(p.w)));
    put(vec4(unpackHalf2x16(packHalf2x16(c.xy)), float(packDouble2x32(unpackDouble2x32(double(c.z)))), float16_t(c.w)));
    put(ivec4(findLSB(p.x), findMSB(p.y), findMSB(int(p.z)), bitCount(p.w)));
    put(bitfieldInsert(bitfieldReverse(p), bitfieldExtract(q, 3, 9), 5, 7));
    put(bitfieldExtract(ivec4(p), 3, 9) + clamp(abs(ivec4(q)), 1000, 1 << 30) * sign(ivec4(p)));
    put(uaddCarry(p, q, high) ^ usubBorrow(p, q, low));
    put(high * 2u + low);
    umulExtended(p, q, high, low);
    put(high ^ low);
    put(uvec4(unpack32(uint64_t(p.x) * uint64_t(int64_t(int(q.x)))), int8_t(p.y), uint16_t(p.z)));
    put(uvec4(unpack16(pack64(p.xy))) + uvec4(mix(p, q, lessThan(a, a.wzyx))));
    put(vec4(ivec4(c * 99.0)) + vec4(uvec4(a * 99.0)));
    put(uvec4(subgroupAdd(p.x), subgroupExclusiveMax(p.y), subgroupShuffleXor(p.z, 1u), subgroupBallotBitCount(subgroupBallot(a.x > 0.5))));
    atomicAdd(total, p.x);
    barrier();
    atomicMax(count, uint(bits.length()));
    put(uvec4(total, any(isnan(a)), all(equal(p, p.xyzx)), a[id] > 0.5));
}
