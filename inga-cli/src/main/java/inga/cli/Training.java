package inga.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Takes each command through its usual paths. The launcher runs this once after a build, so that
 * the JVM's ahead-of-time cache has the classes, call sites and profiles that they need.
 */
public final class Training {
    private static final String EFFECT =
            """
            uniform float2 iResolution;
            uniform half3 tint;
            uniform shader image;
            struct Wave { float2 centre; float size; };
            float height(Wave w, float2 p) { return sin(distance(p, w.centre) / w.size); }
            half4 main(float2 xy) {
                float2 uv = float2x2(0.8, 0.6, -0.6, 0.8) * xy / iResolution;
                float sum = 0;
                for (int i = 1; i < 4; i++) { sum += height(Wave(float2(i), 0.3), uv) * exp(-uv.x); }
                half3 rgb = mix(image.eval(xy).rgb, image.eval(xy + sum).rgb, saturate(uv.y));
                return half4(pow(rgb, tint) * smoothstep(0, 1, atan(uv.y, uv.x)), 1);
            }
            """;

    private static final String SHADERTOY =
            """
            #define STEPS 40
            #if STEPS > 1 && !defined(FLAT)
            #define TURN(a) mat2(cos(a), sin(a), -sin(a), cos(a))
            #endif
            const float SIZES[2] = float[](0.5, 0.7);
            float scene(vec3 p, out int id) {
                id = int(floor(p.x)) % 2 & 1;
                p.xz *= TURN(iTime);
                return min(length(mod(p, 4.0) - 2.0) - SIZES[id], abs(p.y + 1.0));
            }
            void mainImage(out vec4 color, in vec2 at) {
                vec3 ray = normalize(vec3((2.0 * at - iResolution.xy) / iResolution.y, 1.0));
                float t = 0.0;
                int id;
                for (int i = 0; i < STEPS; i++) {
                    float d = scene(ray * t, id);
                    if (d < 0.01 || t > 20.0) break;
                    t += d;
                }
                uint hash = uint(at.x) * 747796405u ^ uint(at.y) >> 3;
                vec3 lit = id == 0 ? reflect(ray, cross(ray, ray.zxy)) : vec3(hash & 1u);
                color = vec4(clamp(sqrt(fract(lit)) * log(t), 0.0, 1.0), 1.0);
            }
            """;

    private static final String TEXTURED =
            """
            void mainImage(out vec4 color, in vec2 at) {
                color = texture(iChannel0, at / iResolution.xy) + fwidth(at.x * at.y);
            }
            """;

    private static final String COMPUTE =
            """
            #version 450
            #extension GL_KHR_shader_subgroup_arithmetic : require
            layout(local_size_x = 64) in;
            layout(std430, binding = 0) buffer Data { uint count; float values[]; };
            shared float sums[64];
            void main() {
                uint lane = gl_LocalInvocationID.x;
                sums[lane] = values[gl_GlobalInvocationID.x];
                for (uint step = 32u; step > 0u; step >>= 1) {
                    barrier();
                    if (lane < step) sums[lane] += sums[lane + step];
                }
                values[gl_GlobalInvocationID.x] = subgroupAdd(sums[lane]);
                atomicAdd(count, 1u);
            }
            """;

    /** {@code @} stands for the folder. */
    private static final List<String> RUNS =
            List.of(
                    "render @toy.frag --size 320x180 --time 1.5 -o @toy.png",
                    "render @fx.sksl --size 320x180 --uniform tint=1,2,3 --texture image=@toy.png"
                            + " -o @fx.rgba --repeat 2",
                    "render @map.frag --size 64x64 --texture iChannel0=@toy.png -o @map.png",
                    "run @sum.comp --groups 64 --buffer 0=@fx.rgba --save 0=@sum.bin --threads 2",
                    "run @sum.comp --groups 1 --buffer 0=zeros:1024 --repeat 2",
                    "compile @fx.sksl --target ir -o @fx.ir",
                    "check @toy.frag @sum.comp");

    private Training() {}

    public static void main(String[] ignored) throws IOException {
        Path folder = Files.createTempDirectory("inga");
        try {
            train(folder);
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }

    static void train(Path folder) throws IOException {
        Files.writeString(folder.resolve("fx.sksl"), EFFECT);
        Files.writeString(folder.resolve("toy.frag"), SHADERTOY);
        Files.writeString(folder.resolve("map.frag"), TEXTURED);
        Files.writeString(folder.resolve("sum.comp"), COMPUTE);
        PrintStream quiet = new PrintStream(OutputStream.nullOutputStream());
        for (String run : RUNS) {
            List<String> words = new ArrayList<>();
            for (String word : run.split(" ")) {
                words.add(word.replace("@", folder + folder.getFileSystem().getSeparator()));
            }
            if (Main.run(words, quiet, System.err) != Failure.OK) {
                throw new IllegalStateException("failed: " + run);
            }
        }
    }
}
