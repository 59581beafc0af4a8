#version 450
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 64) in;
layout(local_size_x = 32) in; // error: already has another value
layout(binding = 0) readonly buffer Source { float weights[4]; float data[]; } source;
layout(binding = 1) buffer Target { writeonly uint marks[8]; uint total; };
layout(push_constant) uniform Push { uint count; };
layout(binding = 2, rgba8) uniform readonly image2D picture;
layout(binding = 3, r32ui) uniform image2D mistyped; // error: does not suit
layout(binding = 4) uniform texture2D plain;
layout(binding = 5) uniform sampler filtering;
layout(std430) uniform; // error: GL_EXT_scalar_block_layout
layout(colour = 1) uniform float unknown; // error: not a supported layout
in float stray; // error: no inputs or outputs
shared uint tile[gl_WorkGroupSize.x];
shared uint preset = 1; // error: cannot have an initial value
float16_t narrow; // error: GL_EXT_shader_explicit_arithmetic_types_float16
subroutine void Kind(); // error: subroutines are not supported
struct Pair { int a; vec2 b; };
void pick(float a, double b) {}
void pick(double a, float b) {}
vec4 fetch(layout(rgba8) readonly image2D from) { return imageLoad(from, ivec2(0)); }
void paint(image2D onto) {}

void main() {
    Pair pairs[][2] = {{{1, {2, 3}}, Pair(4, vec2(5))}};
    Pair wrong = {1, 2}; // error: expected 'vec2'
    vec3 few = {1, 2}; // error: needs 3 elements
    const uint mine = gl_LocalInvocationIndex;
    mine++; // error: is 'const'
    uint local = source.data.length() + pairs.length();
    int narrowed = local; // error: expected 'int' but found 'uint'
    pick(1.0, 1.0); // error: more than one overload
    source.data[0] = 1; // error: 'readonly'
    local = marks[0]; // error: 'writeonly'
    float all[] = source.data; // error: without a size
    atomicAdd(local, 1); // error: buffer or a 'shared' variable
    imageStore(picture, ivec2(0), vec4(0)); // error: 'readonly'
    paint(picture); // error: 'readonly'
    local = subgroupClusteredAdd(local, 3); // error: power of two
    local = subgroupAdd(local); // error: GL_KHR_shader_subgroup_arithmetic
    local = normalise(local); // error: did you mean 'normalize'
    [[unroll]] for (uint i = 0; i < count; i++) tile[mine] += subgroupClusteredAdd(local, 4);
    barrier();
    marks[mine] = atomicMax(total, tile[0]) + uint(fetch(picture).x + textureLod(sampler2D(plain, filtering), vec2(0), 0).x);
}
