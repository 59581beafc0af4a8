#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint8_t small; float16_t part; int64_t big; uint words[]; };

void main() {
    uint x = words[gl_SubgroupInvocationID] + small + uint(part) + uint(big >> 3);
    x += subgroupInclusiveAdd(x) + subgroupClusteredMax(x, 16) + subgroupQuadSwapDiagonal(x);
    x += subgroupBallotExclusiveBitCount(subgroupBallot(x > 3u)) + subgroupBroadcast(x, 1u);
    subgroupBarrier();
    if (subgroupElect() && subgroupAnd(subgroupAllEqual(x))) small = uint8_t(x);
}
