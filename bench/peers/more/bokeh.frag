// A lens blur: 48 filtered reads along a golden-angle spiral, with bright spots weighted up.
uniform float radius;

void mainImage(out vec4 color, in vec2 fragCoord) {
    const mat2 GOLDEN = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);
    vec2 uv = fragCoord / iResolution.xy;
    vec2 arm = vec2(0.0, radius * abs(uv.y - 0.4));
    vec3 sum = vec3(0.0), total = vec3(0.0);
    for (int i = 0; i < 48; i++) {
        arm = GOLDEN * arm;
        vec3 tap = texture(iChannel0, uv + arm * sqrt(float(i) / 48.0) / iResolution.xy).rgb;
        vec3 weight = 0.3 + tap * tap;
        sum += tap * weight;
        total += weight;
    }
    color = vec4(sum / total, 1.0);
}
