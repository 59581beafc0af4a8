// A one-line filter: the negative of a picture.
void mainImage(out vec4 color, in vec2 fragCoord) {
    color = vec4(1.0 - texture(iChannel0, fragCoord / iResolution.xy).rgb, 1.0);
}
