#version 450
// One step of a particle system kept as an array of structs: gravity, drag, a bounce and rebirth.
layout(local_size_x = 64) in;

struct Particle {
    vec3 position;
    float life;
    vec3 velocity;
    float size;
    vec4 color;
};

layout(std430, binding = 0) readonly buffer Before { Particle before[]; };
layout(std430, binding = 1) writeonly buffer After { Particle after[]; };
const float DT = 1.0 / 64.0;
const vec3 GRAVITY = vec3(0.0, -9.8, 0.0);

void main() {
    uint i = gl_GlobalInvocationID.x;
    Particle p = before[i];
    p.life -= DT;
    if (p.life < -0.9) {
        p.position = vec3(0.0);
        p.velocity = vec3(p.velocity.x, 4.0, p.velocity.z);
        p.life = 1.0;
    } else {
        if (p.position.y < -0.8 && p.velocity.y < 0.0) p.velocity.y *= -0.6;
        p.velocity += (GRAVITY - 0.3 * length(p.velocity) * p.velocity) * DT;
        p.position += p.velocity * DT;
    }
    p.color.a = smoothstep(-0.9, 0.0, p.life);
    after[i] = p;
}
