// A ball carved from a gyroid, ray marched with soft shadows and a reflection. Shadertoy style.

const vec3 SUN = normalize(vec3(-0.6, 0.8, -0.35));
const float FLOOR = -1.05;

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

float gyroid(vec3 p) {
    p.xz *= turn(0.3 * iTime);
    return dot(sin(6.0 * p), cos(6.0 * p.yzx)) / 9.0;
}

// The distance to the ball: the gyroid's sheet, cut by a sphere with a rounded edge.
float ball(vec3 p) {
    vec2 d = vec2(abs(gyroid(p)) - 0.005, length(p) - 1.0);
    return length(max(d, 0.0)) + min(max(d.x, d.y), 0.0) - 0.025;
}

vec3 normalAt(vec3 p) {
    vec2 e = vec2(0.002, 0.0);
    return normalize(vec3(ball(p + e.xyy), ball(p + e.yxy), ball(p + e.yyx)) - ball(p));
}

// How far a ray goes to the ball; negative if it misses.
float march(vec3 from, vec3 ray) {
    float t = 0.0;
    for (int i = 0; i < 120 && t < 7.0; i++) {
        float d = ball(from + t * ray);
        if (d < 0.0005) return t;
        t += d;
    }
    return t < 7.0 ? t : -1.0;
}

float sunlight(vec3 p) {
    float light = 1.0;
    for (float t = 0.02; t < 3.0 && light > 0.01; ) {
        float d = ball(p + t * SUN);
        light = min(light, 24.0 * d / t);
        t += max(d, 0.01);
    }
    return smoothstep(0.0, 1.0, light);
}

vec3 sky(vec3 ray) {
    return mix(vec3(0.95, 0.8, 0.7), vec3(0.3, 0.5, 0.9), smoothstep(-0.05, 0.5, ray.y));
}

vec3 shadeBall(vec3 p, vec3 ray) {
    vec3 n = normalAt(p), mirror = reflect(ray, n);
    vec3 paint = gyroid(p) > 0.0 ? vec3(0.9, 0.2, 0.06) : vec3(0.03, 0.4, 0.5);
    paint = mix(paint, vec3(0.95, 0.85, 0.65), smoothstep(1.005, 1.015, length(p)));
    float open = pow(min(length(p), 1.0), 3.0), sun = sunlight(p + 0.003 * n);
    vec3 rgb = paint * (vec3(1.9, 1.7, 1.4) * sun * max(dot(n, SUN), 0.0) + 0.6 * open * sky(n));
    rgb += sun * pow(max(dot(mirror, SUN), 0.0), 60.0);
    return rgb + 0.5 * open * pow(1.0 + dot(n, ray), 4.0) * sky(mirror);
}

vec3 trace(vec3 eye, vec3 ray) {
    float t = march(eye, ray);
    if (t >= 0.0) return shadeBall(eye + t * ray, ray);
    if (ray.y >= 0.0) return sky(ray);
    t = (FLOOR - eye.y) / ray.y;
    vec3 p = eye + t * ray, mirror = ray * vec3(1, -1, 1);
    vec3 rgb = vec3(0.35, 0.38, 0.5) * (1.0 - 0.9 / dot(p, p)) + vec3(0.6, 0.5, 0.35) * sunlight(p);
    float bounce = march(p, mirror);
    rgb = mix(rgb, bounce >= 0.0 ? shadeBall(p + bounce * mirror, mirror) : sky(mirror), 0.2);
    return mix(sky(ray), rgb, exp(-0.004 * t * t));
}

void mainImage(out vec4 color, in vec2 fragCoord) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 at = fragCoord + vec2(i & 1, i >> 1) / 2.0 - 0.25;
        vec3 ray = normalize(vec3((2.0 * at - iResolution.xy) / iResolution.y, 3.0));
        ray.yz *= turn(-0.27);
        sum += trace(vec3(0.0, 0.95, -3.9), ray);
    }
    color = vec4(pow(tanh(sum / 4.0), vec3(1.0 / 2.2)), 1.0);
}
