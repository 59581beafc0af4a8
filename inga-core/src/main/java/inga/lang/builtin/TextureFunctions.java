package inga.lang.builtin;

import inga.ir.Constant;
import inga.ir.Lookup;
import inga.ir.Op;
import inga.ir.Value;
import inga.lang.dialect.Dialect;
import inga.lang.tree.Callee;
import inga.lang.tree.Callee.Mode;
import inga.lang.tree.Callee.Parameter;
import inga.lang.tree.Emitter;
import inga.lang.tree.Operation;
import inga.types.ArrayType;
import inga.types.OpaqueType;
import inga.types.OpaqueType.Kind;
import inga.types.OpaqueType.Shape;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.Type;
import inga.types.VectorType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/**
 * The texture and image functions. There are thousands of overloads, so those for one name and one
 * type of handle are derived when a call needs them.
 */
final class TextureFunctions {
    private static final String MODERN = "gl130 es300";
    private static final String GATHER = "gl400 es310 ARB_gpu_shader5";
    private static final String FREE_OFFSETS = "gl400 es320 ARB_gpu_shader5 EXT_gpu_shader5";

    private final String name;
    private final OpaqueType handle;
    private final Dialect dialect;
    private final boolean inFragment;
    private final List<Callee> overloads = new ArrayList<>();

    private TextureFunctions(String name, OpaqueType handle, Dialect dialect, boolean inFragment) {
        this.name = name;
        this.handle = handle;
        this.dialect = dialect;
        this.inFragment = inFragment;
    }

    /** The dialects that have a function of this name; null if it is not one of these. */
    static @Nullable String rule(String name) {
        return switch (name) {
            case "textureSize", "texelFetch", "texelFetchOffset" -> MODERN;
            case "textureQueryLod" -> "gl400 ARB_texture_query_lod";
            case "textureQueryLOD" -> "ARB_texture_query_lod";
            case "textureQueryLevels" -> "gl430 ARB_texture_query_levels";
            case "textureSamples", "imageSamples" -> "gl450 ARB_shader_texture_image_samples";
            case "textureGather", "textureGatherOffset" -> GATHER + " ARB_texture_gather";
            case "textureGatherOffsets" -> FREE_OFFSETS;
            case "imageLoad", "imageStore" -> "gl420 es310 ARB_shader_image_load_store";
            case "imageSize" -> "gl430 es310 ARB_shader_image_size";
            case "subpassLoad" -> "vulkan";
            default -> {
                SamplingName sampling = SamplingName.parse(name);
                yield sampling == null ? null : sampling.rule();
            }
        };
    }

    static List<Callee> overloads(
            String name, OpaqueType handle, Dialect dialect, boolean inFragment) {
        TextureFunctions functions = new TextureFunctions(name, handle, dialect, inFragment);
        boolean samplerless =
                handle.kind() == Kind.TEXTURE
                        && (handle.shape() == Shape.BUFFER
                                || dialect.allows("EXT_samplerless_texture_functions"));
        if (handle.kind() == Kind.IMAGE) {
            functions.onImage();
        } else if (handle.kind() == Kind.SAMPLED_TEXTURE || samplerless) {
            functions.withoutSampler();
        }
        if (handle.kind() == Kind.SAMPLED_TEXTURE && handle.isFiltered()) {
            functions.withSampler();
        }
        return functions.overloads;
    }

    static boolean isImage(OpaqueType type) {
        return type.kind() == Kind.IMAGE && type.shape() != Shape.SUBPASS;
    }

    /** The parameters that name one texel of an image. */
    static List<Parameter> texelAddress(OpaqueType image, Mode mode) {
        List<Parameter> parameters = new ArrayList<>();
        parameters.add(new Parameter(image, mode));
        parameters.add(ints(image.shape() == Shape.CUBE ? 3 : image.coordinates()));
        if (image.multisampled()) {
            parameters.add(ints(1));
        }
        return parameters;
    }

    private void onImage() {
        if (!isImage(handle)) {
            if (name.equals("subpassLoad") && inFragment) {
                add(
                        Lookup.Kind.SUBPASS_LOAD,
                        texel(),
                        handle.multisampled() ? start(ints(1)) : start());
            }
            return;
        }
        switch (name) {
            case "imageLoad" ->
                    add(Lookup.Kind.IMAGE_LOAD, texel(), texelAddress(handle, Mode.LOADED));
            case "imageSize" -> add(Lookup.Kind.SIZE, size(), start());
            case "imageSamples" -> samples();
            case "imageStore" -> {
                List<Parameter> parameters = texelAddress(handle, Mode.STORED);
                parameters.add(new Parameter(texel(), Mode.IN));
                Operation store = new Operation.Single(Op.IMAGE_STORE, null, parameters.size());
                overloads.add(new Callee.Intrinsic(name, SpecialType.VOID, parameters, store));
            }
            default -> {}
        }
    }

    private void withoutSampler() {
        switch (name) {
            case "textureSize" ->
                    add(Lookup.Kind.SIZE, size(), handle.hasLevels() ? start(ints(1)) : start());
            case "textureSamples" -> samples();
            case "texelFetch" -> fetch(false);
            case "texelFetchOffset" -> fetch(true);
            case "textureQueryLevels" -> {
                if (handle.hasLevels()) {
                    add(Lookup.Kind.QUERY_LEVELS, ScalarType.I32, start());
                }
            }
            default -> {}
        }
    }

    private void withSampler() {
        SamplingName sampling = SamplingName.parse(name);
        if (sampling != null) {
            sample(sampling);
        } else if (name.startsWith("textureGather")) {
            gather();
        } else if (name.equalsIgnoreCase("textureQueryLod") && handle.hasLevels() && inFragment) {
            add(Lookup.Kind.QUERY_LOD, floats(2).type(), start(floats(handle.dimensions())));
        }
    }

    private void samples() {
        if (handle.multisampled()) {
            add(Lookup.Kind.QUERY_SAMPLES, ScalarType.I32, start());
        }
    }

    private void fetch(boolean offset) {
        if (handle.shadow() || handle.shape() == Shape.CUBE || (offset && !handle.isFiltered())) {
            return;
        }
        List<Parameter> parameters = start(ints(handle.coordinates()));
        if (handle.hasLevels() || handle.multisampled()) {
            parameters.add(ints(1));
        }
        if (offset) {
            parameters.add(offset(Mode.TEXEL_OFFSET));
        }
        add(new Lookup(Lookup.Kind.FETCH, false, offset), texel(), parameters);
    }

    private void gather() {
        boolean offset = name.contains("Offset");
        boolean complete = dialect.allows(GATHER);
        Shape shape = handle.shape();
        boolean flat = shape == Shape.D2 || shape == Shape.RECTANGLE;
        if (!(flat || (shape == Shape.CUBE && !offset)) || (handle.shadow() && !complete)) {
            return;
        }
        List<Parameter> parameters = start(floats(handle.coordinates()));
        if (handle.shadow()) {
            parameters.add(floats(1));
        }
        if (name.endsWith("Offsets")) {
            parameters.add(new Parameter(new ArrayType(ints(2).type(), 4), Mode.CONSTANT));
        } else if (offset) {
            parameters.add(offset(dialect.allows(FREE_OFFSETS) ? Mode.IN : Mode.CONSTANT));
        }
        Lookup lookup = new Lookup(Lookup.Kind.GATHER, false, offset);
        add(lookup, texel(), parameters);
        if (complete && !handle.shadow()) {
            parameters.add(new Parameter(ScalarType.I32, Mode.COMPONENT));
            add(lookup, texel(), parameters);
        }
    }

    private void sample(SamplingName sampling) {
        if (!sampling.accepts(handle, dialect, inFragment) || !canSample(sampling)) {
            return;
        }
        // A one-dimensional shadow lookup has its reference third, after an unused component.
        int components = handle.coordinates();
        components = handle.shadow() ? Math.max(components + 1, 3) : components;
        if (sampling.projective() && components < 3) {
            sample(sampling, components + 1);
        }
        sample(sampling, sampling.projective() ? 4 : components);
    }

    private boolean canSample(SamplingName sampling) {
        boolean cube = handle.shape() == Shape.CUBE;
        boolean fullShadow = handle.shadow() && handle.coordinates() >= 3;
        if (sampling.projective() && (cube || handle.arrayed())) {
            return false;
        }
        if (sampling.offset() && cube) {
            return false;
        }
        return switch (sampling.kind()) {
            case SAMPLE_LOD -> handle.hasLevels() && !fullShadow;
            case SAMPLE_GRAD -> !(fullShadow && cube && handle.arrayed());
            default -> !(fullShadow && sampling.offset() && dialect.isEs());
        };
    }

    private void sample(SamplingName sampling, int components) {
        List<Parameter> parameters = start(floats(Math.min(components, 4)));
        if (components > 4) {
            parameters.add(floats(1));
        }
        if (sampling.kind() == Lookup.Kind.SAMPLE_LOD) {
            parameters.add(floats(1));
        } else if (sampling.kind() == Lookup.Kind.SAMPLE_GRAD) {
            parameters.add(floats(handle.dimensions()));
            parameters.add(floats(handle.dimensions()));
        }
        if (sampling.offset()) {
            parameters.add(offset(Mode.TEXEL_OFFSET));
        }
        addSample(sampling, sampling.kind(), parameters);
        boolean layeredShadow = handle.shadow() && handle.arrayed() && handle.shape() != Shape.D1;
        if (sampling.kind() == Lookup.Kind.SAMPLE
                && inFragment
                && handle.hasLevels()
                && !layeredShadow) {
            parameters.add(floats(1));
            addSample(sampling, Lookup.Kind.SAMPLE_BIAS, parameters);
        }
    }

    private void addSample(SamplingName sampling, Lookup.Kind kind, List<Parameter> parameters) {
        Lookup lookup = new Lookup(kind, sampling.projective(), sampling.offset());
        if (handle.shadow() && sampling.isLegacy() && !dialect.isEs()) {
            Operation grey = new ShadowAsColour(lookup);
            overloads.add(new Callee.Intrinsic(name, texel(), List.copyOf(parameters), grey));
        } else {
            add(lookup, handle.shadow() ? ScalarType.F32 : texel(), parameters);
        }
    }

    /** The old {@code shadow} functions give their result as an opaque grey. */
    private record ShadowAsColour(Lookup lookup) implements Operation {
        @Override
        public Value build(Emitter out, Type result, Value[] args) {
            Value grey = out.emit(Op.TEXTURE, ScalarType.F32, 0, lookup, args);
            return out.op(Op.CONSTRUCT, result, grey, grey, grey, Constant.f32(1));
        }
    }

    private void add(Lookup.Kind kind, Type result, List<Parameter> parameters) {
        add(new Lookup(kind, false, false), result, parameters);
    }

    private void add(Lookup lookup, Type result, List<Parameter> parameters) {
        Operation operation = new Operation.Single(Op.TEXTURE, lookup, parameters.size());
        overloads.add(new Callee.Intrinsic(name, result, List.copyOf(parameters), operation));
    }

    /** A list of parameters that starts with the handle. */
    private List<Parameter> start(Parameter... rest) {
        List<Parameter> parameters = new ArrayList<>(List.of(rest));
        parameters.addFirst(new Parameter(handle, Mode.IN));
        return parameters;
    }

    private Type texel() {
        return VectorType.of(handle.texel(), 4);
    }

    private Type size() {
        return ints(handle.coordinates() - (handle.shape() == Shape.CUBE ? 1 : 0)).type();
    }

    private Parameter offset(Mode mode) {
        return new Parameter(ints(handle.dimensions()).type(), mode);
    }

    private static Parameter floats(int length) {
        return new Parameter(VectorType.orScalar(ScalarType.F32, length), Mode.IN);
    }

    private static Parameter ints(int length) {
        return new Parameter(VectorType.orScalar(ScalarType.I32, length), Mode.IN);
    }
}
