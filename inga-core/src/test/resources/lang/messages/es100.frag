#version 100
#extension GL_OES_standard_derivatives : enable
#extension GL_VENDOR_unheard_of : require // error: not supported
float early; // error: needs a precision
precision mediump float;
uniform sampler2D image;
varying vec2 uv;
varying int id; // error: cannot have the type 'int'
attribute vec2 corner; // error: only a vertex shader
in vec2 modern; // error: needs #version 300 es
lowp uniform float disorder; // error: order of qualifiers
layout(location = 0) out vec4 colour; // error: 'layout' needs #version 300 es
float uint, flat_, sampler;
float switch; // error: reserved word
float gl_Mine; // error: reserved
float step(vec2 edge, float x) { float edge = x; return edge; }
float step(float edge, float x) { return x; } // error: redefining a built-in
float silent() {} // error: without returning

void main() {
    float a[2], b[2];
    a = b; // error: whole array
    float x = 1; // error: expected 'float' but found 'int'
    int n = 7 % 2; // error: needs #version 300 es
    uv.x = 0.0; // error: is an input
    gl_Position = vec4(0); // error: only for vertex shaders
    gl_FragColor = texture(image, uv); // error: needs #version 300 es
    gl_FragColor = texture2DLod(image, uv, 0.0); // error: no overload
    while (bool more = a[0] < 1.0) a[0] += fwidth(uv.x);
    gl_FragColor = texture2D(image, uv, 0.5) * step(uv, a[0]);
}
