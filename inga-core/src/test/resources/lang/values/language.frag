#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
struct Pair { int a; vec2 b; };
int calls;
int next() { return ++calls; }
int started = next() * 10;
int kind(int x) { return 1; }
int kind(float x) { return 2; }
int kind(double x) { return 3; }
void give(out int x, int value) { x = value; }
int alias(inout int a, inout int b) { a += 1; b += 10; return a; }
int aliased() { int x = 0; return alias(x, x); }
float widened() { float x; give(x, 7); return x; }
bool indexOnce() { int a[4]; calls = 0; a[next()] += 5; give(a[next()], 6); return calls == 2 && a == int[](0, 5, 6, 0); }
vec4 scattered(int i) { vec4 v; v.wzx = vec3(1, 2, 3); v.wzx[i] += 10; v.yx.x++; return v; }
bool lazy() { calls = 0; bool b = (false && next() > 0) || (true || next() > 0); return (b ? next() : next() + 5) == 1; }
ivec3 stepped() { int x = 5; int a = x++; int b = --x; return ivec3(a, b, x); }
mat2 grown() { mat2 m = mat2(1, 2, 3, 4); m++; m *= mat2(0, 1, 1, 0); return m; }
int route(int x) {
    int sum = 0;
    switch (x) {
        case 0: int late = 100; sum += 1;
        default: sum += 2;
        case 1: case 2: late += 4; sum += late; break;
        case 3: if (sum == 0) break;
        case 4: return -1;
    }
    return sum;
}
int skipping() {
    int sum = 0, i = 0;
    do { switch (i) { case 1: continue; case 2: break; default: sum += 10; } sum += 1; } while (++i < 4);
    while (bool more = i-- > 2) { int fresh; fresh++; sum += 100 * fresh; }
    return sum;
}
// ---
started == 10
$(7) / 2 == 3 && $(-7) / 2 == -3 && $(7) % 4 == 3 && $(0xFFFFFFFFu) / 2u == 0x7FFFFFFFu
$(-8) >> 1u == -4 && $(0x80000000u) >> 31 == 1u && ivec2($(1)) << ivec2(1, 4) == ivec2(2, 16)
$(-1) < 1 && !($(-1) < 1u) && $(1) + 0.5 == 1.5 && $(16777217) + 0.0lf == 16777217.0lf
$(0x7FFFFFFF) + 1 == 0x80000000 && $(1l) << 40 == 1099511627776l && uint8_t($(200)) + uint8_t(100) == uint8_t(44)
017 == 15 && 1e2 == 100 && 2049.0hf == 2048.0 && 0.1lf != 0.1
($(true) ^^ true) == false && ~$(5) == -6 && -$(1u) == 0xFFFFFFFFu
int($(-1.9)) == -1 && bool($(0.1)) && float($(true)) == 1 && uint($(-1)) == 0xFFFFFFFFu
vec3($(ivec2(1, 2)), bvec2(true, false)) == vec3(1, 2, 1) && ivec3($(mat2(1, 2, 3, 4))) == ivec3(1, 2, 3)
mat3($(mat2(1, 2, 3, 4))) == mat3(1, 2, 0, 3, 4, 0, 0, 0, 1) && mat2x3($(2)) == mat2x3(2, 0, 0, 0, 2, 0)
$(mat2x3(1, 2, 3, 4, 5, 6)) * vec2(1, 10) == vec3(41, 52, 63)
vec3(1, 10, 100) * $(mat2x3(1, 2, 3, 4, 5, 6)) == vec2(321, 654)
12 / $(mat2(1, 2, 3, 4)) == mat2(12, 6, 4, 3) && grown() == mat2(4, 5, 2, 3)
$(vec4(1, 2, 3, 4)).wzyx.yx == vec2(3, 4) && $(2.0).xxx == vec3(2) && vec3(5, 6, 7)[$(2)] == 7
$(Pair(1, vec2(2))) == Pair(1, vec2(2)) && $(Pair(1, vec2(2))) != Pair(1, vec2(2, 3))
int[](4, 5, 6)[$(1)] == 5 && float[2][3](float[](1, 2, 3), float[](4, 5, 6))[$(1)].length() == 3
kind(1) == 1 && kind(1u) == 2 && kind(1.0hf) == 2 && kind(1l) == 3 && kind(1s) == 1
aliased() == 1 && widened() == 7 && indexOnce() && lazy()
scattered($(1)) == vec4(3, 1, 12, 1) && scattered($(3)) == vec4(3, 1, 2, 1)
stepped() == ivec3(5, 5, 5)
route($(0)) == 107 && route($(9)) == 6 && route($(2)) == 4 && route($(3)) == 0 && route($(4)) == -1
skipping() == 223
