// A harbour at dusk: a large ray marcher, with many primitives and materials, soft shadows, ambient
// occlusion, lamps and one reflection. It has far more live values than a CPU has registers.

#define PI 3.14159265
#define FAR 45.0
#define STEPS 72
#define SHADOW_STEPS 20

const int WATER = 0;
const int STONE = 1;
const int BRICK = 2;
const int PLASTER = 3;
const int ROOF = 4;
const int WOOD = 5;
const int IRON = 6;
const int BRASS = 7;
const int STRIPES = 8;
const int HULL = 9;
const int CANVAS = 10;
const int LEAVES = 11;
const int WINDOW = 12;
const int LAMP = 13;
const int ROCK = 14;
const int PAINT = 15;
const int ROPE = 16;
const int MARBLE = 17;

const vec3 SUN = vec3(-0.6963106, 0.3481553, 0.6276459);
const vec3 SUN_COLOR = vec3(2.4, 1.7, 1.1);

struct Hit {
    float dist;
    int material;
};

struct Surface {
    vec3 albedo;
    vec3 emission;
    float roughness;
    float metal;
    float mirror;
};

struct Light {
    vec3 position;
    vec3 color;
};

const Light LIGHTS[4] = Light[](
    Light(vec3(-3.0, 2.3, -0.6), vec3(1.6, 1.0, 0.4)),
    Light(vec3(0.0, 2.3, -0.6), vec3(1.6, 1.0, 0.4)),
    Light(vec3(3.0, 2.3, -0.6), vec3(1.6, 1.0, 0.4)),
    Light(vec3(7.5, 5.6, 1.0), vec3(5.0, 4.5, 3.0)));

// ---- Helpers ----

float dot2(vec2 v) {
    return dot(v, v);
}

float dot2(vec3 v) {
    return dot(v, v);
}

mat2 rotation(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c);
}

float hash(ivec3 cell) {
    uvec3 v = uvec3(cell);
    uint h = v.x * 374761393u + v.y * 668265263u + v.z * 2246822519u;
    h = (h ^ (h >> 13)) * 1274126177u;
    return float((h ^ (h >> 16)) & 65535u) / 65535.0;
}

float valueNoise(vec3 p) {
    ivec3 cell = ivec3(floor(p));
    vec3 f = fract(p);
    f = f * f * (3.0 - 2.0 * f);
    float a = mix(hash(cell), hash(cell + ivec3(1, 0, 0)), f.x);
    float b = mix(hash(cell + ivec3(0, 1, 0)), hash(cell + ivec3(1, 1, 0)), f.x);
    float c = mix(hash(cell + ivec3(0, 0, 1)), hash(cell + ivec3(1, 0, 1)), f.x);
    float d = mix(hash(cell + ivec3(0, 1, 1)), hash(cell + ivec3(1, 1, 1)), f.x);
    return mix(mix(a, b, f.y), mix(c, d, f.y), f.z);
}

float fbm(vec3 p) {
    float sum = 0.0, amplitude = 0.5;
    for (int i = 0; i < 3; i++) {
        sum += amplitude * valueNoise(p);
        p = 2.03 * p.yzx + 1.7;
        amplitude *= 0.5;
    }
    return sum;
}

// ---- Primitives ----

float sphere(vec3 p, float radius) {
    return length(p) - radius;
}

float ellipsoid(vec3 p, vec3 radii) {
    return (length(p / radii) - 1.0) * min(radii.x, min(radii.y, radii.z));
}

float rectangle(vec2 p, vec2 size) {
    vec2 q = abs(p) - size;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0);
}

float box(vec3 p, vec3 size) {
    vec3 q = abs(p) - size;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float roundBox(vec3 p, vec3 size, float radius) {
    return box(p, size - radius) - radius;
}

float boxFrame(vec3 p, vec3 size, float bar) {
    vec3 q = abs(p) - size;
    float alongX = box(vec3(p.x, q.y, q.z), vec3(size.x, bar, bar));
    float alongY = box(vec3(q.x, p.y, q.z), vec3(bar, size.y, bar));
    float alongZ = box(vec3(q.x, q.y, p.z), vec3(bar, bar, size.z));
    return min(alongX, min(alongY, alongZ));
}

float cylinder(vec3 p, float radius, float halfHeight) {
    return rectangle(vec2(length(p.xz), p.y), vec2(radius, halfHeight));
}

float cone(vec3 p, float bottom, float top, float halfHeight) {
    float slope = (top - bottom) / (2.0 * halfHeight);
    float side = length(p.xz) - bottom - slope * (p.y + halfHeight);
    return max(side * inversesqrt(1.0 + slope * slope), abs(p.y) - halfHeight);
}

float capsule(vec3 p, vec3 a, vec3 b, float radius) {
    vec3 along = b - a;
    float t = clamp(dot(p - a, along) / dot2(along), 0.0, 1.0);
    return length(p - a - t * along) - radius;
}

float torus(vec3 p, float major, float minor) {
    return length(vec2(length(p.xz) - major, p.y)) - minor;
}

float chainLink(vec3 p, float stretch, float major, float minor) {
    p.x = max(abs(p.x) - stretch, 0.0);
    return torus(p, major, minor);
}

float octahedron(vec3 p, float size) {
    return (dot(abs(p), vec3(1.0)) - size) * 0.57735;
}

float hexPrism(vec3 p, float radius, float halfHeight) {
    vec3 q = abs(p);
    return max(q.y - halfHeight, max(0.866025 * q.x + 0.5 * q.z, q.z) - radius);
}

float gable(vec3 p, vec3 size) {
    float slope = dot(vec2(abs(p.x) - size.x, p.y), normalize(size.yx));
    return max(max(slope, -p.y), abs(p.z) - size.z);
}

float pyramid(vec3 p, float base, float height) {
    vec2 q = vec2(max(abs(p.x), abs(p.z)) - base, p.y);
    return max(dot(q, normalize(vec2(height, base))), -p.y);
}

float archway(vec3 p, float radius, float depth) {
    float outline = length(vec2(p.x, max(p.y, 0.0))) - radius;
    return max(outline, abs(p.z) - depth);
}

// ---- Ways to combine them ----

float blend(float a, float b, float k) {
    float h = max(k - abs(a - b), 0.0) / k;
    return min(a, b) - 0.25 * k * h * h;
}

float carve(float a, float b, float k) {
    return -blend(-a, b, k);
}

float repeat(float x, float spacing, float limit) {
    return x - spacing * clamp(floor(x / spacing + 0.5), -limit, limit);
}

vec2 repeatAround(vec2 p, float count) {
    float sector = 2.0 * PI / count;
    float angle = sector * floor(atan(p.y, p.x) / sector + 0.5);
    return rotation(-angle) * p;
}

void add(inout Hit hit, float dist, int material) {
    if (dist < hit.dist) {
        hit = Hit(dist, material);
    }
}

// ---- The scene ----

void quay(inout Hit hit, vec3 p) {
    float wall = box(p - vec3(-1.0, 0.0, -4.0), vec3(9.0, 0.6, 4.0));
    vec3 drain = vec3(repeat(p.x, 2.5, 2.0), p.y - 0.1, p.z);
    add(hit, max(wall, -archway(drain, 0.3, 0.5)), STONE);
    if (box(p - vec3(0.0, 0.5, 0.0), vec3(7.5, 0.6, 0.7)) > hit.dist) {
        return;
    }

    vec3 q = vec3(repeat(p.x - 0.75, 1.5, 4.0), p.y - 0.72, p.z + 0.2);
    float bollard = cylinder(q, 0.07, 0.12);
    bollard = blend(bollard, ellipsoid(q - vec3(0.0, 0.14, 0.0), vec3(0.12, 0.05, 0.12)), 0.04);
    add(hit, bollard, IRON);
    add(hit, torus(q + vec3(0.0, 0.07, 0.0), 0.09, 0.025), ROPE);

    q = vec3(repeat(p.x - 1.25, 2.5, 2.0), p.y - 0.3, p.z - 0.06);
    add(hit, torus(q.xzy, 0.16, 0.06), PAINT);

    for (int i = 0; i < 3; i++) {
        float stair = float(i);
        q = p - vec3(4.2 + 0.3 * stair, 0.0, 0.3);
        add(hit, box(q, vec3(0.15, 0.5 - 0.16 * stair, 0.3)), STONE);
    }
}

void pier(inout Hit hit, vec3 p) {
    p -= vec3(-3.8, 0.55, 2.0);
    if (box(p, vec3(0.8, 0.8, 2.1)) > hit.dist) {
        return;
    }
    vec3 q = vec3(p.xy, repeat(p.z, 0.25, 7.0));
    add(hit, roundBox(q, vec3(0.6, 0.03, 0.11), 0.01), WOOD);

    q = vec3(abs(p.x) - 0.6, p.y, repeat(p.z, 0.9, 2.0));
    add(hit, cylinder(q, 0.06, 0.6), WOOD);
    add(hit, sphere(q - vec3(0.0, 0.63, 0.0), 0.07), BRASS);

    float sag = 0.08 * cos(p.z * 2.0 * PI / 0.9);
    float rail = length(vec2(q.x, p.y - 0.42 - sag)) - 0.02;
    add(hit, 0.8 * max(rail, abs(p.z) - 1.8), ROPE);
    add(hit, capsule(q, vec3(0.0, -0.5, 0.0), vec3(-0.6, -0.05, 0.0), 0.03), WOOD);
}

void lighthouse(inout Hit hit, vec3 p) {
    p -= vec3(7.5, 0.0, 1.0);
    if (cylinder(p - vec3(0.0, 3.3, 0.0), 2.3, 3.7) > hit.dist) {
        return;
    }
    float rock = ellipsoid(p, vec3(1.8, 0.9, 1.6));
    rock = blend(rock, octahedron(p - vec3(-1.0, 0.1, 0.9), 0.8), 0.3);
    rock += 0.07 * sin(4.0 * p.x) * sin(5.0 * p.y + 1.0) * sin(3.0 * p.z);
    add(hit, 0.8 * rock, ROCK);

    add(hit, hexPrism(p - vec3(0.0, 0.9, 0.0), 0.95, 0.3), STONE);
    float tower = cone(p - vec3(0.0, 3.1, 0.0), 0.8, 0.5, 2.0);
    vec3 q = vec3(p.x, repeat(p.y - 3.2, 1.1, 1.0), p.z - 0.7);
    add(hit, max(tower, -box(q, vec3(0.1, 0.18, 0.25))), STRIPES);
    add(hit, cylinder(p - vec3(0.0, 3.1, 0.0), 0.48, 1.9), WINDOW);

    p.y -= 5.1;
    add(hit, cylinder(p, 0.85, 0.05), IRON);
    add(hit, torus(p - vec3(0.0, 0.35, 0.0), 0.8, 0.02), IRON);
    q = p;
    q.xz = repeatAround(p.xz, 10.0);
    add(hit, cylinder(q - vec3(0.8, 0.18, 0.0), 0.015, 0.18), IRON);
    add(hit, box(q - vec3(0.42, 0.45, 0.0), vec3(0.02, 0.42, 0.02)), IRON);
    add(hit, sphere(p - vec3(0.0, 0.5, 0.0), 0.28), LAMP);
    add(hit, cone(p - vec3(0.0, 1.1, 0.0), 0.6, 0.04, 0.25), BRASS);
    add(hit, sphere(p - vec3(0.0, 1.42, 0.0), 0.08), BRASS);
}

void house(inout Hit hit, vec3 p, vec3 size, int walls) {
    if (box(p - vec3(0.0, size.y + 0.6, 0.0), size + vec3(0.3, 0.6, 0.7)) > hit.dist) {
        return;
    }
    float shell = box(p - vec3(0.0, size.y, 0.0), size);
    vec3 front = p - vec3(0.0, 0.0, size.z);
    vec3 pane = vec3(abs(p.x) - 0.55 * size.x, repeat(p.y - size.y - 0.3, 0.75, 1.0), front.z);
    shell = max(shell, -box(pane, vec3(0.17, 0.22, 0.08)));
    shell = max(shell, -archway(front - vec3(0.0, 0.5, 0.0), 0.2, 0.1));
    add(hit, shell, walls);
    add(hit, box(pane + vec3(0.0, 0.0, 0.08), vec3(0.17, 0.22, 0.02)), WINDOW);
    add(hit, box(pane + vec3(0.0, 0.24, 0.0), vec3(0.21, 0.02, 0.06)), STONE);
    add(hit, box(front - vec3(0.0, 0.35, -0.1), vec3(0.2, 0.35, 0.03)), WOOD);

    p.y -= 2.0 * size.y;
    add(hit, gable(p, vec3(size.x + 0.15, 0.8, size.z + 0.12)), ROOF);
    add(hit, box(p - vec3(0.5 * size.x, 0.6, 0.0), vec3(0.12, 0.4, 0.12)), BRICK);
    add(hit, cylinder(p - vec3(0.5 * size.x, 1.05, 0.0), 0.06, 0.1), ROOF);
}

void clockTower(inout Hit hit, vec3 p) {
    p -= vec3(1.2, 0.6, -5.2);
    if (box(p - vec3(0.0, 3.3, 0.0), vec3(1.0, 3.4, 1.0)) > hit.dist) {
        return;
    }
    float shaft = box(p - vec3(0.0, 2.5, 0.0), vec3(0.7, 2.5, 0.7));
    vec3 q = p - vec3(0.0, 4.5, 0.0);
    float belfry = max(min(archway(q, 0.3, 1.0), archway(q.zyx, 0.3, 1.0)), -q.y - 0.4);
    add(hit, max(shaft, -belfry), BRICK);
    add(hit, blend(cone(q, 0.22, 0.1, 0.16), sphere(q - vec3(0.0, 0.15, 0.0), 0.11), 0.05), BRASS);
    add(hit, box(vec3(p.x, repeat(p.y - 2.6, 1.3, 1.0), p.z), vec3(0.77, 0.04, 0.77)), STONE);
    add(hit, pyramid(p - vec3(0.0, 5.0, 0.0), 0.9, 1.5), ROOF);

    q = p - vec3(0.0, 3.25, 0.72);
    add(hit, cylinder(q.xzy, 0.42, 0.03), MARBLE);
    add(hit, torus(q.xzy, 0.44, 0.035), BRASS);
    vec2 minutes = rotation(-iTime) * vec2(0.0, 0.36);
    vec2 hours = rotation(2.0 - iTime / 12.0) * vec2(0.0, 0.24);
    add(hit, capsule(q, vec3(0.0, 0.0, 0.05), vec3(minutes, 0.05), 0.02), IRON);
    add(hit, capsule(q, vec3(0.0, 0.0, 0.05), vec3(hours, 0.05), 0.03), IRON);
}

void streetLamps(inout Hit hit, vec3 p) {
    p = vec3(repeat(p.x, 3.0, 1.0), p.y - 0.6, p.z + 0.9);
    if (cylinder(p - vec3(0.0, 1.1, 0.0), 0.5, 1.2) > hit.dist) {
        return;
    }
    float post = cone(p - vec3(0.0, 1.0, 0.0), 0.05, 0.025, 1.0);
    post = blend(post, cylinder(p, 0.11, 0.15), 0.1);
    post = min(post, capsule(p, vec3(0.0, 2.0, 0.0), vec3(0.0, 1.95, 0.3), 0.02));
    add(hit, post, IRON);

    p -= vec3(0.0, 1.7, 0.3);
    add(hit, boxFrame(p, vec3(0.09, 0.12, 0.09), 0.01), IRON);
    add(hit, pyramid(p - vec3(0.0, 0.12, 0.0), 0.13, 0.12), BRASS);
    add(hit, sphere(p, 0.07), LAMP);
}

void crane(inout Hit hit, vec3 p) {
    p -= vec3(-6.2, 0.6, -1.2);
    if (sphere(p - vec3(0.0, 2.0, 0.6), 3.0) > hit.dist) {
        return;
    }
    add(hit, cylinder(p, 0.6, 0.2), IRON);
    p.xz = rotation(0.5 + 0.2 * sin(0.4 * iTime)) * p.xz;
    vec3 q = vec3(p.x, repeat(p.y - 1.5, 0.5, 2.0), p.z);
    float mast = boxFrame(q, vec3(0.25), 0.025);
    q.xz = abs(q.xz);
    mast = min(mast, capsule(q, vec3(0.0, -0.25, 0.25), vec3(0.25, 0.25, 0.25), 0.015));
    add(hit, mast, PAINT);

    p.y -= 3.0;
    float cabin = roundBox(p, vec3(0.35, 0.27, 0.45), 0.06);
    add(hit, carve(cabin, box(p - vec3(0.0, 0.07, 0.3), vec3(0.5, 0.1, 0.2)), 0.03), PAINT);
    add(hit, box(p, vec3(0.3, 0.2, 0.4)), WINDOW);
    add(hit, box(p + vec3(0.0, 0.0, 0.75), vec3(0.25, 0.2, 0.25)), STONE);

    vec3 tip = vec3(0.0, 0.9, 2.5);
    add(hit, capsule(vec3(abs(p.x), p.yz), vec3(0.25, -0.2, 0.4), tip, 0.04), PAINT);
    add(hit, capsule(p, vec3(0.0, 0.3, -0.4), tip, 0.012), ROPE);
    add(hit, capsule(p, tip, tip - vec3(0.0, 1.8, 0.0), 0.012), ROPE);
    add(hit, roundBox(p - tip + vec3(0.0, 2.0, 0.0), vec3(0.22), 0.02), WOOD);
}

vec3 afloat(vec3 p, vec3 mooring, float heading) {
    p -= mooring;
    p.xz = rotation(heading) * p.xz;
    p.y -= 0.04 * sin(1.3 * iTime + mooring.x);
    p.yz = rotation(0.06 * sin(iTime + mooring.z)) * p.yz;
    return p;
}

float hull(vec3 p, vec3 size) {
    float outside = ellipsoid(vec3(p.xy, abs(p.z) + 0.25 * size.z), size);
    float sheer = p.y - 0.12 * p.x * p.x / size.x;
    return max(outside, 0.9 * sheer);
}

void sailboat(inout Hit hit, vec3 p) {
    const vec3 MOORING = vec3(-0.8, 0.35, 2.6);
    if (sphere(p - MOORING - vec3(0.0, 1.0, 0.0), 2.2) > hit.dist) {
        return;
    }
    p = afloat(p, MOORING, 0.3);
    float body = hull(p, vec3(1.6, 0.65, 0.7));
    add(hit, carve(body, box(p + vec3(0.6, 0.0, 0.0), vec3(0.4, 0.15, 0.25)), 0.05), HULL);
    add(hit, roundBox(p - vec3(0.3, 0.05, 0.0), vec3(0.35, 0.14, 0.24), 0.06), WOOD);
    add(hit, cylinder(p - vec3(0.2, 1.3, 0.0), 0.03, 1.3), WOOD);
    add(hit, capsule(p, vec3(0.2, 0.4, 0.0), vec3(-1.3, 0.45, 0.0), 0.025), WOOD);
    add(hit, capsule(p, vec3(0.2, 2.5, 0.0), vec3(1.5, 0.2, 0.0), 0.01), ROPE);

    float belly = 0.15 * sin(2.1 * (0.2 - p.x)) * sin(1.45 * (p.y - 0.45));
    float leech = dot(p.xy - vec2(-1.25, 0.5), vec2(-0.81, 0.586));
    float outline = max(max(p.x - 0.15, 0.5 - p.y), leech);
    add(hit, 0.8 * max(abs(p.z - belly) - 0.012, outline), CANVAS);

    float flutter = 0.03 * sin(14.0 * p.x + 5.0 * iTime);
    add(hit, 0.8 * box(p - vec3(0.02, 2.6, flutter), vec3(0.16, 0.06, 0.006)), PAINT);
}

void tugboat(inout Hit hit, vec3 p) {
    const vec3 MOORING = vec3(3.0, 0.35, 3.2);
    if (sphere(p - MOORING, 1.8) > hit.dist) {
        return;
    }
    p = afloat(p, MOORING, -0.5);
    add(hit, hull(p, vec3(1.4, 0.7, 0.85)), HULL);
    add(hit, roundBox(p - vec3(0.0, 0.15, 0.0), vec3(0.6, 0.2, 0.33), 0.06), PLASTER);
    add(hit, roundBox(p - vec3(0.3, 0.5, 0.0), vec3(0.25, 0.2, 0.26), 0.04), PLASTER);
    add(hit, box(p - vec3(0.32, 0.55, 0.0), vec3(0.24, 0.07, 0.27)), WINDOW);
    add(hit, box(p - vec3(0.3, 0.72, 0.0), vec3(0.31, 0.015, 0.31)), WOOD);

    vec3 q = p - vec3(-0.25, 0.65, 0.0);
    q.x += 0.12 * q.y;
    add(hit, max(cylinder(q, 0.14, 0.35), 0.1 - length(q.xz)), PAINT);
    add(hit, torus(q - vec3(0.0, 0.22, 0.0), 0.14, 0.02), BRASS);

    q = vec3(repeat(p.x, 0.35, 1.0), p.y - 0.2, abs(p.z) - 0.33);
    add(hit, torus(q.xzy, 0.06, 0.015), BRASS);
    add(hit, torus((q - vec3(0.0, -0.32, 0.28)).xzy, 0.09, 0.04), IRON);
}

void cargo(inout Hit hit, vec3 p) {
    p -= vec3(-4.4, 0.6, -1.4);
    if (box(p, vec3(1.4, 1.2, 0.9)) > hit.dist) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        vec3 q = p - (i == 2 ? vec3(-0.45, 0.75, 0.0) : vec3(-0.75 + 0.6 * float(i), 0.25, 0.0));
        q.xz = rotation(0.3 * float(i)) * q.xz;
        add(hit, box(q, vec3(0.23)), WOOD);
        add(hit, boxFrame(q, vec3(0.23), 0.02), IRON);
    }
    vec3 q = p - vec3(0.7, 0.28, 0.2);
    q.x = abs(q.x) - 0.23;
    add(hit, max(ellipsoid(q, vec3(0.21, 0.5, 0.21)), abs(q.y) - 0.28), WOOD);
    add(hit, torus(vec3(q.x, abs(q.y) - 0.15, q.z), 0.195, 0.012), IRON);

    q = p - vec3(0.0, 0.05, 0.7);
    add(hit, chainLink(vec3(repeat(q.x, 0.28, 3.0), q.yz), 0.05, 0.04, 0.012), IRON);
    add(hit, chainLink(vec3(repeat(q.x - 0.14, 0.28, 3.0), q.zy), 0.05, 0.04, 0.012), IRON);
}

void fountain(inout Hit hit, vec3 p) {
    p -= vec3(1.4, 0.6, -2.2);
    if (sphere(p - vec3(0.0, 0.5, 0.0), 1.2) > hit.dist) {
        return;
    }
    float basin = hexPrism(p, 0.75, 0.25);
    add(hit, carve(basin, cylinder(p - vec3(0.0, 0.3, 0.0), 0.62, 0.2), 0.04), MARBLE);
    add(hit, cylinder(p, 0.65, 0.18), WATER);
    float stem = cone(p - vec3(0.0, 0.45, 0.0), 0.14, 0.06, 0.35);
    float bowl = max(abs(sphere(p - vec3(0.0, 1.2, 0.0), 0.45)) - 0.02, p.y - 0.95);
    add(hit, blend(stem, bowl, 0.08), MARBLE);

    vec3 q = p - vec3(0.0, 1.2, 0.0);
    q.xz = rotation(3.0 * q.y + iTime) * q.xz;
    add(hit, 0.7 * torus(q.xzy, 0.2, 0.04), BRASS);
}

void market(inout Hit hit, vec3 p) {
    p -= vec3(-1.5, 0.6, -2.0);
    if (box(p - vec3(0.0, 0.7, 0.0), vec3(1.0, 0.9, 0.8)) > hit.dist) {
        return;
    }
    vec3 corner = vec3(abs(p.x) - 0.7, p.y - 0.6, abs(p.z) - 0.4);
    add(hit, cylinder(corner, 0.025, 0.6), WOOD);
    add(hit, box(p - vec3(0.0, 0.42, 0.1), vec3(0.7, 0.04, 0.35)), WOOD);

    vec3 q = p - vec3(0.0, 1.22 + 0.02 * cos(18.0 * p.x), 0.0);
    q.yz = rotation(-0.25) * q.yz;
    add(hit, 0.9 * box(q, vec3(0.85, 0.012, 0.6)), CANVAS);

    q = vec3(repeat(p.x, 0.16, 3.0), p.y - 0.53, repeat(p.z - 0.15, 0.16, 1.0));
    add(hit, sphere(q, 0.07), p.x > 0.08 ? PAINT : LEAVES);
}

void trees(inout Hit hit, vec3 p) {
    p -= vec3(5.4, 0.6, -2.2);
    p.x = abs(p.x) - 1.0;
    if (sphere(p - vec3(0.0, 1.3, 0.0), 1.6) > hit.dist) {
        return;
    }
    float trunk = cone(p - vec3(0.05 * sin(3.0 * p.y), 0.7, 0.0), 0.12, 0.06, 0.7);
    trunk = blend(trunk, capsule(p, vec3(0.0, 0.9, 0.0), vec3(0.4, 1.5, 0.1), 0.04), 0.06);
    add(hit, trunk, WOOD);
    add(hit, torus(p, 0.35, 0.07), STONE);

    float crown = sphere(p - vec3(0.0, 1.9, 0.0), 0.6);
    crown = blend(crown, sphere(p - vec3(0.45, 1.55, 0.15), 0.4), 0.2);
    crown = blend(crown, sphere(p - vec3(-0.4, 1.6, -0.1), 0.45), 0.2);
    crown += 0.05 * sin(9.0 * p.x + iTime) * sin(8.0 * p.y) * sin(10.0 * p.z);
    add(hit, 0.75 * crown, LEAVES);
}

void buoy(inout Hit hit, vec3 p) {
    const vec3 MOORING = vec3(0.8, 0.05, 6.0);
    if (sphere(p - MOORING, 1.0) > hit.dist) {
        return;
    }
    p = afloat(p, MOORING, 0.8);
    add(hit, blend(ellipsoid(p, vec3(0.3, 0.16, 0.3)), torus(p, 0.28, 0.05), 0.04), PAINT);
    vec3 q = vec3(abs(p.x), p.y, abs(p.z));
    add(hit, capsule(q, vec3(0.15, 0.1, 0.15), vec3(0.03, 0.6, 0.03), 0.015), IRON);
    add(hit, octahedron(p - vec3(0.0, 0.7, 0.0), 0.1), LAMP);
}

void gulls(inout Hit hit, vec3 p) {
    p -= vec3(1.0, 5.0, 1.5);
    if (cylinder(p, 3.4, 0.6) > hit.dist) {
        return;
    }
    p.xz = repeatAround(rotation(0.3 * iTime) * p.xz, 5.0);
    p.x = abs(p.x - 2.6);
    float flap = 0.12 * sin(4.0 * iTime);
    float bird = ellipsoid(p, vec3(0.06, 0.05, 0.18));
    bird = blend(bird, capsule(p, vec3(0.0), vec3(0.2, 0.12 + 0.5 * flap, 0.03), 0.025), 0.04);
    bird = min(bird, capsule(p, vec3(0.2, 0.12 + 0.5 * flap, 0.03), vec3(0.45, flap, -0.05), 0.018));
    add(hit, bird, PLASTER);
}

Hit scene(vec3 p) {
    Hit hit = Hit(p.y, WATER);
    quay(hit, p);
    pier(hit, p);
    lighthouse(hit, p);
    house(hit, p - vec3(-5.6, 0.6, -4.8), vec3(1.1, 1.3, 1.0), BRICK);
    house(hit, p - vec3(-3.2, 0.6, -4.6), vec3(0.9, 1.6, 1.0), PLASTER);
    house(hit, p - vec3(-1.0, 0.6, -5.0), vec3(1.0, 1.35, 1.0), STONE);
    house(hit, p - vec3(3.6, 0.6, -5.0), vec3(1.3, 1.4, 1.1), PLASTER);
    clockTower(hit, p);
    streetLamps(hit, p);
    crane(hit, p);
    sailboat(hit, p);
    tugboat(hit, p);
    cargo(hit, p);
    fountain(hit, p);
    market(hit, p);
    trees(hit, p);
    buoy(hit, p);
    gulls(hit, p);
    return hit;
}

// ---- Rays ----

Hit march(vec3 origin, vec3 direction) {
    float t = 0.02;
    for (int i = 0; i < STEPS; i++) {
        vec3 p = origin + t * direction;
        if (t > FAR || p.y > 8.0) {
            break;
        }
        Hit hit = scene(p);
        if (hit.dist < 0.001 * t) {
            return Hit(t, hit.material);
        }
        t += hit.dist;
    }
    // What is left of the sea is flat, and needs no marching.
    return direction.y < 0.0 ? Hit(-origin.y / direction.y, WATER) : Hit(FAR, -1);
}

vec3 normalAt(vec3 p) {
    const vec2 e = vec2(0.004, -0.004);
    return normalize(e.xyy * scene(p + e.xyy).dist + e.yyx * scene(p + e.yyx).dist
                   + e.yxy * scene(p + e.yxy).dist + e.xxx * scene(p + e.xxx).dist);
}

float softShadow(vec3 origin, vec3 direction) {
    float light = 1.0, t = 0.05;
    for (int i = 0; i < SHADOW_STEPS; i++) {
        float d = scene(origin + t * direction).dist;
        light = min(light, 10.0 * d / t);
        t += clamp(d, 0.05, 0.8);
        if (light < 0.0 || t > 10.0) {
            break;
        }
    }
    return smoothstep(0.0, 1.0, light);
}

float occlusion(vec3 p, vec3 normal) {
    float blocked = 0.0, weight = 1.0;
    for (int i = 1; i <= 4; i++) {
        float reach = 0.08 * float(i);
        blocked += weight * (reach - scene(p + reach * normal).dist);
        weight *= 0.7;
    }
    return clamp(1.0 - 1.8 * blocked, 0.0, 1.0);
}

// ---- Materials ----

vec2 wallCoordinates(vec3 p, vec3 normal) {
    vec3 n = abs(normal);
    if (n.y > 0.8) {
        return p.xz;
    }
    return n.x > n.z ? p.zy : p.xy;
}

// How far inside its block a point of a staggered wall is, and the block's own shade.
vec2 masonry(vec2 uv, vec2 size) {
    uv /= size;
    uv.x += 0.5 * floor(uv.y);
    vec2 edge = (0.5 - abs(fract(uv) - 0.5)) * size;
    float inside = smoothstep(0.0, 0.025, min(edge.x, edge.y));
    return vec2(inside, hash(ivec3(floor(uv), 7)));
}

vec3 ripples(vec2 p, float dist) {
    vec2 slope = vec2(0.0), heading = vec2(0.8, 0.6);
    float frequency = 1.6, height = 0.035;
    for (int i = 0; i < 5; i++) {
        slope += height * heading * cos(frequency * dot(heading, p) + sqrt(frequency) * iTime);
        heading = rotation(2.1) * heading;
        frequency *= 1.55;
        height *= 0.8;
    }
    slope /= 1.0 + 0.004 * dist * dist;
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

Surface stone(vec3 p, vec2 uv, float grain) {
    vec2 block = masonry(uv, vec2(0.62, 0.31));
    vec3 color = mix(vec3(0.25, 0.24, 0.22), vec3(0.42, 0.38, 0.33), block.y);
    color *= (0.5 + 0.5 * block.x) * (0.7 + 0.6 * grain);
    float weed = 1.0 - smoothstep(0.05, 0.35, p.y - 0.2 * grain);
    color = mix(color, vec3(0.04, 0.08, 0.03), weed);
    return Surface(color, vec3(0.0), 0.85 - 0.5 * weed, 0.0, 0.0);
}

Surface brick(vec2 uv, float grain) {
    vec2 block = masonry(uv, vec2(0.29, 0.13));
    vec3 clay = mix(vec3(0.32, 0.09, 0.05), vec3(0.45, 0.2, 0.1), block.y);
    vec3 color = mix(vec3(0.4, 0.37, 0.32), clay * (0.7 + 0.6 * grain), block.x);
    return Surface(color, vec3(0.0), 0.9, 0.0, 0.0);
}

Surface roofTiles(vec3 p, float grain) {
    float rows = 0.5 + 0.5 * sin(38.0 * p.y);
    float ribs = abs(sin(14.0 * p.z));
    vec3 color = mix(vec3(0.2, 0.06, 0.04), vec3(0.42, 0.16, 0.08), rows * ribs);
    color = mix(color, vec3(0.15, 0.17, 0.08), smoothstep(0.5, 0.7, grain));
    return Surface(color, vec3(0.0), 0.6, 0.0, 0.0);
}

Surface wood(vec3 p, float grain) {
    float rings = 0.5 + 0.5 * sin(30.0 * length(p.yz) + 9.0 * grain);
    vec3 color = mix(vec3(0.16, 0.08, 0.03), vec3(0.36, 0.22, 0.1), rings * rings);
    return Surface(color, vec3(0.0), 0.7, 0.0, 0.0);
}

Surface rusted(vec3 paint, float metal, float grain) {
    float rust = smoothstep(0.5, 0.65, grain);
    vec3 color = mix(paint, vec3(0.22, 0.08, 0.03), rust);
    return Surface(color, vec3(0.0), mix(0.35, 0.9, rust), metal * (1.0 - rust), 0.0);
}

Surface hullPaint(vec3 p, float grain) {
    vec3 color = p.x > 1.2 ? vec3(0.03, 0.12, 0.07) : vec3(0.04, 0.09, 0.25);
    color = mix(vec3(0.35, 0.04, 0.03), color, smoothstep(0.07, 0.09, p.y));
    color = mix(color, vec3(0.8), smoothstep(0.26, 0.28, p.y));
    return Surface(color * (0.8 + 0.4 * grain), vec3(0.0), 0.25, 0.0, 0.3);
}

Surface windowPane(vec3 p) {
    float lit = smoothstep(0.35, 0.6, valueNoise(1.3 * p));
    vec3 glow = lit * vec3(1.6, 0.9, 0.3);
    return Surface(vec3(0.02, 0.03, 0.04), glow, 0.12, 0.0, 1.0);
}

Surface marble(vec3 p, float grain) {
    float vein = abs(sin(5.0 * (p.x + p.y) + 8.0 * grain));
    vec3 color = mix(vec3(0.3, 0.32, 0.35), vec3(0.8, 0.78, 0.72), smoothstep(0.0, 0.4, vein));
    return Surface(color, vec3(0.0), 0.2, 0.0, 0.3);
}

Surface surfaceAt(int material, vec3 p, vec3 normal) {
    if (material == WATER) {
        return Surface(vec3(0.01, 0.04, 0.05), vec3(0.0), 0.15, 0.0, 1.0);
    }
    vec2 uv = wallCoordinates(p, normal);
    float grain = fbm(4.0 * p);
    Surface matte = Surface(vec3(0.5), vec3(0.0), 0.9, 0.0, 0.0);
    switch (material) {
        case STONE:
            return stone(p, uv, grain);
        case BRICK:
            return brick(uv, grain);
        case ROOF:
            return roofTiles(p, grain);
        case WOOD:
            return wood(p, grain);
        case IRON:
            return rusted(vec3(0.06), 0.8, grain);
        case PAINT:
            return rusted(vec3(0.7, 0.16, 0.03), 0.0, grain);
        case BRASS:
            return Surface(vec3(0.85, 0.6, 0.25), vec3(0.0), 0.2 + 0.3 * grain, 1.0, 0.8);
        case HULL:
            return hullPaint(p, grain);
        case WINDOW:
            return windowPane(p);
        case MARBLE:
            return marble(p, grain);
        case LAMP:
            matte.emission = vec3(6.0, 4.2, 2.0);
            break;
        case PLASTER:
            matte.albedo = mix(vec3(0.5, 0.42, 0.3), vec3(0.8, 0.74, 0.6), grain + 0.2);
            break;
        case STRIPES:
            matte.albedo = mix(vec3(0.8), vec3(0.6, 0.05, 0.04), smoothstep(-0.1, 0.1, sin(4.5 * p.y)));
            matte.roughness = 0.5;
            break;
        case CANVAS:
            matte.albedo = vec3(0.8, 0.75, 0.62) * (0.9 + 0.1 * sin(20.0 * p.x));
            matte.emission = 0.15 * SUN_COLOR * matte.albedo * max(-dot(normal, SUN), 0.0);
            break;
        case LEAVES:
            matte.albedo = mix(vec3(0.02, 0.08, 0.01), vec3(0.2, 0.3, 0.04), grain);
            break;
        case ROCK:
            matte.albedo = vec3(0.2, 0.18, 0.17) * (0.3 + 1.4 * grain);
            matte.roughness = mix(0.3, 0.9, smoothstep(0.0, 0.4, p.y));
            break;
        case ROPE:
            matte.albedo = vec3(0.45, 0.35, 0.2) * (0.8 + 0.2 * sin(60.0 * (p.x + p.y + p.z)));
            break;
    }
    return matte;
}

// ---- Light ----

vec3 haze(vec3 direction) {
    float towardsSun = 0.5 + 0.5 * dot(direction, SUN);
    return mix(vec3(0.5, 0.38, 0.42), vec3(1.1, 0.6, 0.3), towardsSun * towardsSun);
}

vec3 sky(vec3 direction) {
    float height = max(direction.y, 0.0);
    vec3 color = mix(vec3(0.08, 0.16, 0.4), haze(direction), exp(-5.0 * height));
    float towardsSun = max(dot(direction, SUN), 0.0);
    color += SUN_COLOR * (0.2 * pow(towardsSun, 12.0) + pow(towardsSun, 400.0));

    vec2 layer = direction.xz / (height + 0.15);
    float cloud = smoothstep(0.42, 0.7, fbm(vec3(1.2 * layer, 0.05 * iTime)));
    vec3 cloudColor = mix(vec3(0.9, 0.55, 0.45), vec3(0.3, 0.25, 0.35), cloud);
    return mix(color, cloudColor, 0.8 * cloud * smoothstep(0.0, 0.15, height));
}

vec3 fresnel(Surface surface, float cosine) {
    vec3 head = mix(vec3(0.04), surface.albedo, surface.metal);
    return head + (1.0 - head) * pow(clamp(1.0 - cosine, 0.0001, 1.0), 5.0);
}

vec3 reflectance(Surface surface, vec3 normal, vec3 view, vec3 light) {
    vec3 middle = normalize(view + light);
    float nl = max(dot(normal, light), 0.0);
    float nv = max(dot(normal, view), 0.001);
    float nh = max(dot(normal, middle), 0.0);
    float alpha = surface.roughness * surface.roughness;
    float spread = nh * nh * (alpha * alpha - 1.0) + 1.0;
    float facets = alpha * alpha / (PI * spread * spread);
    float k = 0.5 * alpha;
    float visible = 0.25 / (mix(nl, 1.0, k) * mix(nv, 1.0, k));
    vec3 specular = facets * visible * fresnel(surface, dot(view, middle));
    return nl * (surface.albedo * (1.0 - surface.metal) + specular);
}

vec3 shade(Surface surface, vec3 p, vec3 normal, vec3 view) {
    vec3 color = surface.emission;
    if (dot(normal, SUN) > 0.0) {
        float shadow = softShadow(p + 0.01 * normal, SUN);
        color += shadow * SUN_COLOR * reflectance(surface, normal, view, SUN);
    }

    float open = occlusion(p, normal);
    vec3 ambient = mix(vec3(0.12, 0.1, 0.1), vec3(0.25, 0.3, 0.48), 0.5 + 0.5 * normal.y);
    color += open * ambient * surface.albedo;

    for (int i = 0; i < LIGHTS.length(); i++) {
        vec3 toLight = LIGHTS[i].position - p;
        float falloff = 1.0 / (0.3 + dot2(toLight));
        if (falloff > 0.01) {
            vec3 lit = reflectance(surface, normal, view, normalize(toLight));
            color += open * (falloff - 0.01) * LIGHTS[i].color * lit;
        }
    }
    return color;
}

vec3 halos(vec3 origin, vec3 direction, float reach) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < LIGHTS.length(); i++) {
        vec3 toLight = LIGHTS[i].position - origin;
        float along = clamp(dot(toLight, direction), 0.0, reach);
        sum += LIGHTS[i].color * 0.008 / (0.03 + dot2(toLight - along * direction));
    }
    return sum;
}

vec3 render(vec3 origin, vec3 direction) {
    vec3 color = vec3(0.0), carried = vec3(1.0);
    for (int bounce = 0; bounce < 2; bounce++) {
        Hit hit = march(origin, direction);
        color += carried * halos(origin, direction, hit.dist);
        if (hit.material < 0) {
            color += carried * sky(direction);
            break;
        }
        if (hit.dist > FAR) {
            color += carried * haze(direction);
            break;
        }

        vec3 p = origin + hit.dist * direction;
        vec3 normal = hit.material == WATER ? ripples(p.xz, hit.dist) : normalAt(p);
        Surface surface = surfaceAt(hit.material, p, normal);
        float fog = smoothstep(12.0, FAR, hit.dist);
        color += carried * mix(shade(surface, p, normal, -direction), haze(direction), fog);
        if (surface.mirror == 0.0) {
            break;
        }

        carried *= (1.0 - fog) * surface.mirror * fresnel(surface, dot(normal, -direction));
        origin = p + 0.02 * normal;
        direction = reflect(direction, normal);
    }
    return color;
}

// ---- The camera ----

mat3 lookAt(vec3 eye, vec3 target) {
    vec3 forward = normalize(target - eye);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    return mat3(right, cross(right, forward), forward);
}

vec3 develop(vec3 color, vec2 p) {
    color *= 1.0 - 0.06 * dot2(p);
    color = color * (1.0 + color / 9.0) / (0.75 + color);
    return pow(clamp(color, 0.0001, 1.0), vec3(1.0 / 2.2));
}

void mainImage(out vec4 color, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 eye = vec3(2.0 * sin(0.1 * iTime) - 1.0, 3.2, 11.5);
    vec3 direction = lookAt(eye, vec3(0.8, 2.1, -1.0)) * normalize(vec3(p, 2.2));
    color = vec4(develop(render(eye, direction), p), 1.0);
}
