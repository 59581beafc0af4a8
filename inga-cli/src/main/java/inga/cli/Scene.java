package inga.cli;

import inga.Child;
import inga.Effect;
import inga.Options;
import inga.ShaderSource;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * An effect with all that the flags bind to it. The names in a child effect start with the child's
 * name and a dot.
 */
final class Scene {
    static final Flag UNIFORM =
            new Flag("--uniform", "NAME=V,V,...", "set a uniform; matrices column by column");
    static final Flag CHILD =
            new Flag("--child", "NAME=SHADER", "bind an effect, whose own names are NAME.x");
    static final Flag INPUT =
            new Flag("--input", "FILE", "what a colour filter filters; twice for a blender");
    static final List<Flag> FLAGS = Flag.join(List.of(UNIFORM, CHILD, INPUT), TextureFlags.ALL);

    private final Arguments arguments;

    /** By the prefix of their names, which for the root is empty. */
    private final Map<String, Effect> effects = new HashMap<>();

    private final Map<String, Child> textures = new HashMap<>();
    private final List<Child> inputs = new ArrayList<>();

    /** Compiles the shaders and reads the pictures. */
    Scene(Arguments arguments, Options options, Timing timing, Console console) {
        this.arguments = arguments;
        if (!arguments.has(TextureFlags.TEXTURE) && !arguments.has(INPUT)) {
            TextureFlags.refuseSettings(arguments);
        }
        Map<String, ShaderSource> sources = new LinkedHashMap<>();
        sources.put("", ShaderFlags.source(arguments, arguments.file()));
        for (Arguments.Pair child : arguments.pairs(CHILD)) {
            sources.put(child.name() + ".", ShaderFlags.read(Arguments.path(child.value()), null));
        }
        for (Map.Entry<String, ShaderSource> source : sources.entrySet()) {
            long start = System.nanoTime();
            Effect effect = compile(source.getValue(), options);
            timing.compiledSince(start);
            console.report(effect.warnings());
            effects.put(source.getKey(), effect);
        }
        for (Arguments.Pair texture : arguments.pairs(TextureFlags.TEXTURE)) {
            textures.put(texture.name(), TextureFlags.load(arguments, texture));
        }
        for (String file : arguments.all(INPUT)) {
            inputs.add(TextureFlags.load(arguments, new Arguments.Pair("", file)));
        }
    }

    /** The root effect at a frame. */
    Effect at(Frames frames, int frame) {
        try {
            Effect root = bind("", frames, frame);
            return inputs.isEmpty() ? root : root.withInputs(inputs.toArray(new Child[0]));
        } catch (IllegalArgumentException e) {
            throw Failure.input(e);
        }
    }

    private static Effect compile(ShaderSource source, Options options) {
        try {
            return Effect.compile(source, options);
        } catch (IllegalArgumentException e) {
            throw Failure.input(e);
        }
    }

    private Effect bind(String prefix, Frames frames, int frame) {
        Effect effect = frames.at(Objects.requireNonNull(effects.get(prefix)), frame);
        for (Arguments.Pair uniform : arguments.pairs(UNIFORM)) {
            if (owner(uniform.name()).equals(prefix)) {
                double[] values = Arguments.numbers(UNIFORM, uniform.value());
                effect = effect.with(uniform.name().substring(prefix.length()), values);
            }
        }
        for (Map.Entry<String, Child> texture : textures.entrySet()) {
            if (owner(texture.getKey()).equals(prefix)) {
                effect =
                        effect.with(
                                texture.getKey().substring(prefix.length()), texture.getValue());
            }
        }
        for (Arguments.Pair child : arguments.pairs(CHILD)) {
            if (owner(child.name()).equals(prefix)) {
                Effect bound = bind(child.name() + ".", frames, frame);
                effect = effect.with(child.name().substring(prefix.length()), bound);
            }
        }
        return effect;
    }

    /** The prefix of the effect that a name belongs to. */
    private String owner(String name) {
        String longest = "";
        for (String prefix : effects.keySet()) {
            longest =
                    name.startsWith(prefix) && prefix.length() > longest.length()
                            ? prefix
                            : longest;
        }
        return longest;
    }
}
