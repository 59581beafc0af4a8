#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
bool near(float a, float b) { return abs(a - b) < 1e-5; }
bool splits(float x, float whole, float part) { float w; return modf(x, w) == part && w == whole; }
bool scales(float x, float significand, int exponent) { int e; return frexp(x, e) == significand && e == exponent; }
uvec2 carried(uint a, uint b) { uvec2 r; r.x = uaddCarry(a, b, r.y); return r; }
uvec2 borrowed(uint a, uint b) { uvec2 r; r.x = usubBorrow(a, b, r.y); return r; }
uvec2 product(uint a, uint b) { uvec2 r; umulExtended(a, b, r.x, r.y); return r; }
ivec2 product(int a, int b) { ivec2 r; imulExtended(a, b, r.x, r.y); return r; }
// ---
near(atan($(1.0), -1.0), 2.3561945) && near(atan($(1.0)), 0.7853982) && near(degrees($(1.0)), 57.29578)
near(pow($(2.0), 0.5), 1.4142135) && near(inversesqrt($(4.0)), 0.5) && near(tanh($(1.0)), 0.7615942)
mod($(vec2(-1.25, 7)), 3.0) == vec2(1.75, 1) && fract($(-0.25)) == 0.75
roundEven($(vec3(0.5, 1.5, -2.5))) == vec3(0, 2, -2) && trunc($(-1.5)) == -1
sign($(ivec3(-5, 0, 7))) == ivec3(-1, 0, 1) && abs($(-3)) == 3
min($(0xFFFFFFFFu), 1u) == 1u && min($(-1), 1) == -1 && max($(vec2(1, 3)), 2) == vec2(2, 3)
clamp($(uvec2(0, 0x80000000u)), 1u, 5u) == uvec2(1, 5) && clamp($(-7), -2, 2) == -2
mix($(vec2(0, 10)), vec2(4, 20), 0.25) == vec2(1, 12.5)
mix($(ivec2(1, 2)), ivec2(3, 4), bvec2(true, false)) == ivec2(3, 2)
step($(1.0), vec3(0, 1, 2)) == vec3(0, 1, 1) && smoothstep($(0.0), 2.0, vec2(1, 5)) == vec2(0.5, 1)
splits($(-2.25), -2, -0.25) && splits($(1.0 / 0.0), 1.0 / 0.0, 0) && scales($(12.0), 0.75, 4) && ldexp($(0.75), 4) == 12
isnan($(vec2(0.0 / 0.0, 1))) == bvec2(true, false) && isinf($(-1.0 / 0.0))
floatBitsToUint($(1.0)) == 0x3F800000u && intBitsToFloat($(0xC0000000)) == -2
packHalf2x16($(vec2(1, -2))) == 0xC0003C00u && unpackHalf2x16($(0xC0003C00u)) == vec2(1, -2)
packUnorm4x8($(vec4(0, 1, 0.2, 2))) == 0xFF33FF00u && packSnorm2x16($(vec2(-1, 1))) == 0x7FFF8001u
unpackSnorm4x8($(0x0000807Fu)) == vec4(1, -1, 0, 0) && unpackDouble2x32($(1.0lf)) == uvec2(0, 0x3FF00000)
pack32($(u8vec4(1, 2, 3, 4))) == 0x04030201u && unpack16($(0x00020001)) == i16vec2(1, 2)
cross($(vec3(1, 0, 0)), vec3(0, 1, 0)) == vec3(0, 0, 1) && distance($(vec2(1, 1)), vec2(4, 5)) == 5
reflect($(vec2(1, -1)), vec2(0, 1)) == vec2(1, 1) && faceforward($(2.0), 1.0, 1.0) == -2
refract($(vec2(1, 0)), vec2(0, 1), 2.0) == vec2(0)
outerProduct($(vec3(1, 2, 3)), vec2(1, 10)) == mat2x3(1, 2, 3, 10, 20, 30)
transpose($(mat2x3(1, 2, 3, 4, 5, 6))) == mat3x2(1, 4, 2, 5, 3, 6)
determinant($(mat2(1, 2, 3, 4))) == -2 && inverse($(mat2(1, 2, 3, 4))) == mat2(-2, 1, 1.5, -0.5)
matrixCompMult($(mat2(1, 2, 3, 4)), mat2(2)) == mat2(2, 0, 0, 8)
greaterThan($(uvec2(0x80000000u, 1)), uvec2(1)) == bvec2(true, false)
greaterThanEqual($(ivec2(-1, 1)), ivec2(1)) == bvec2(false, true)
equal($(bvec2(true, false)), bvec2(true)) == bvec2(true, false) && all(not(notEqual($(bvec2(true)), bvec2(true))))
carried($(0xFFFFFFFFu), 2u) == uvec2(1, 1) && borrowed($(1u), 2u) == uvec2(0xFFFFFFFFu, 1)
product($(0x80000000u), 6u) == uvec2(3, 0) && product($(-2), 3) == ivec2(-1, -6)
bitfieldExtract($(0xF0), 4, 4) == -1 && bitfieldExtract($(0xF0u), 4, 4) == 15u && bitfieldInsert($(0), 7, 8, 2) == 0x300
findMSB($(ivec3(-1, -2, 5))) == ivec3(-1, 0, 2) && findMSB($(0x80000000u)) == 31 && findLSB($(12)) == 2
bitCount($(uint8_t(255))) == int8_t(8) && bitCount($(-1l)) == 64 && bitfieldReverse($(1u)) == 0x80000000u
dotEXT($(i8vec2(-100, 100)), u8vec2(200, 1)) == -19900 && dotPacked4x8EXT($(0xFF000002), 0x02000003u) == 4
dotAccSatEXT($(ivec2(1)), ivec2(5), 0x7FFFFFFE) == 0x7FFFFFFF && dotAccSatEXT($(ivec2(-1)), ivec2(5), 0x80000001) == 0x80000000
dotAccSatEXT($(uvec2(1)), uvec2(5), 0xFFFFFFFEu) == 0xFFFFFFFFu && dotAccSatEXT($(uvec2(1)), uvec2(5), 1u) == 11u
