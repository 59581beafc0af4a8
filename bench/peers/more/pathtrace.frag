// A path tracer: matte, metal and glass spheres under a sky, with paths of uneven length.
struct Sphere { vec3 centre; float radius; vec3 albedo; int material; };
const int MATTE = 0, METAL = 1, GLASS = 2, LAMP = 3;
const int SAMPLES = 4, BOUNCES = 6;
const Sphere SPHERES[7] = Sphere[](
    Sphere(vec3(0.0, -20.0, 0.0), 20.0, vec3(0.6, 0.6, 0.5), MATTE),
    Sphere(vec3(0.0, 0.7, 0.0), 0.7, vec3(0.95), GLASS),
    Sphere(vec3(-1.6, 0.65, -0.4), 0.7, vec3(0.8, 0.3, 0.2), MATTE),
    Sphere(vec3(1.6, 0.65, -0.4), 0.7, vec3(0.9, 0.8, 0.5), METAL),
    Sphere(vec3(-0.7, 0.22, 1.2), 0.25, vec3(0.7, 0.8, 0.9), METAL),
    Sphere(vec3(0.8, 0.22, 1.3), 0.25, vec3(0.2, 0.4, 0.8), MATTE),
    Sphere(vec3(0.4, 2.2, -1.5), 0.4, vec3(4.0, 3.5, 3.0), LAMP));

uint seed;

float random() {
    seed = seed * 747796405u + 2891336453u;
    uint word = ((seed >> ((seed >> 28) + 4u)) ^ seed) * 277803737u;
    return float(((word >> 22) ^ word) >> 8) / 16777216.0;
}

vec3 randomDirection() {
    float z = 2.0 * random() - 1.0, angle = 6.2831853 * random();
    return vec3(sqrt(1.0 - z * z) * vec2(cos(angle), sin(angle)), z);
}

int intersect(vec3 origin, vec3 direction, out float nearest) {
    int hit = -1;
    nearest = 1e9;
    for (int i = 0; i < SPHERES.length(); i++) {
        vec3 offset = origin - SPHERES[i].centre;
        float b = dot(offset, direction);
        float h = b * b - dot(offset, offset) + SPHERES[i].radius * SPHERES[i].radius;
        if (h < 0.0) continue;
        float t = -b - sqrt(h);
        if (t < 0.005) t = -b + sqrt(h);
        if (t > 0.005 && t < nearest) {
            nearest = t;
            hit = i;
        }
    }
    return hit;
}

vec3 throughGlass(vec3 direction, vec3 normal) {
    bool entering = dot(direction, normal) < 0.0;
    vec3 facing = entering ? normal : -normal;
    vec3 bent = refract(direction, facing, entering ? 1.0 / 1.5 : 1.5);
    float fresnel = 0.04 + 0.96 * pow(max(1.0 + dot(direction, facing), 0.0), 5.0);
    return random() < fresnel || bent == vec3(0.0) ? reflect(direction, facing) : bent;
}

vec3 trace(vec3 origin, vec3 direction) {
    vec3 throughput = vec3(1.0);
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        float t;
        int hit = intersect(origin, direction, t);
        if (hit < 0) return throughput * mix(vec3(0.9), vec3(0.3, 0.5, 0.9), 0.5 + 0.5 * direction.y);
        Sphere sphere = SPHERES[hit];
        throughput *= sphere.albedo;
        origin += t * direction;
        vec3 normal = normalize(origin - sphere.centre);
        switch (sphere.material) {
            case MATTE: direction = normal + 0.99 * randomDirection(); break;
            case METAL: direction = reflect(direction, normal) + 0.1 * randomDirection(); break;
            case GLASS: direction = throughGlass(direction, normal); break;
            default: return throughput;
        }
        direction = normalize(direction);
    }
    return vec3(0.0);
}

void mainImage(out vec4 color, in vec2 fragCoord) {
    seed = uint(fragCoord.x) * 1973u + uint(fragCoord.y) * 927701u;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        vec2 jitter = vec2(random(), random()) - 0.5;
        vec2 p = (2.0 * (fragCoord + jitter) - iResolution.xy) / iResolution.y;
        sum += trace(vec3(0.0, 1.2, 4.0), normalize(vec3(p.x, p.y - 0.3, -2.2)));
    }
    color = vec4(sqrt(sum / float(SAMPLES)), 1.0);
}
