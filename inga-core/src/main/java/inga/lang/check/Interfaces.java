package inga.lang.check;

import inga.ir.Global.Space;
import inga.ir.Program.Stage;
import inga.lang.check.LayoutName.Site;
import inga.lang.check.TypeFacts.Trait;
import inga.lang.dialect.Feature;
import inga.lang.dialect.Qualifier;
import inga.lang.dialect.Qualifier.Group;
import inga.lang.tree.Qualifiers;
import inga.lang.tree.Variable;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.MatrixType;
import inga.types.OpaqueType;
import inga.types.ScalarType;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The rules for globals: which types and qualifiers each kind of storage admits. */
final class Interfaces {
    private static final int COUNTER_BYTES = 4;

    private final Context context;
    private final Qualifications qualifications;

    /** For each binding, where the next atomic counter goes unless it says. */
    private final Map<Integer, Integer> counterOffsets = new HashMap<>();

    Interfaces(Context context) {
        this.context = context;
        qualifications = new Qualifications(context);
    }

    /** Where a global with these qualifiers lives. */
    Space space(Qualifiers qualifiers) {
        Qualifier storage = qualifiers.first(Group.STORAGE);
        if (storage == null || (context.dialect.isSksl() && storage != Qualifier.UNIFORM)) {
            return Space.PRIVATE;
        }
        return switch (storage) {
            case UNIFORM -> Space.UNIFORM;
            case SHARED -> Space.SHARED;
            case IN, ATTRIBUTE -> Space.INPUT;
            case OUT -> Space.OUTPUT;
            case VARYING -> context.isStage(Stage.VERTEX) ? Space.OUTPUT : Space.INPUT;
            default -> Space.PRIVATE;
        };
    }

    /** Checks a global that is not a block. */
    void check(Variable variable) {
        Qualifiers qualifiers = variable.qualifiers;
        switch (space(qualifiers)) {
            case UNIFORM -> uniform(variable);
            case INPUT, OUTPUT -> varying(variable, Site.VARYING);
            case SHARED -> {
                qualifications.permit(
                        qualifiers,
                        Site.NONE,
                        "a 'shared' variable",
                        Set.of(Qualifier.SHARED, Qualifier.PRECISE),
                        Group.MEMORY);
                if (!context.isStage(Stage.COMPUTE)) {
                    context.error(variable.span, "only a compute shader has 'shared' variables");
                }
            }
            default ->
                    qualifications.permit(
                            qualifiers,
                            qualifiers.has(Qualifier.CONST) ? Site.CONSTANT : Site.NONE,
                            "this variable",
                            Set.of(Qualifier.CONST, Qualifier.PRECISE, Qualifier.NONUNIFORM));
        }
    }

    private void uniform(Variable variable) {
        Qualifiers qualifiers = variable.qualifiers;
        Type element = TypeFacts.innermost(variable.type);
        Site site = context.facts.has(element, Trait.OPAQUE) ? Site.TEXTURE : Site.UNIFORM;
        if (element instanceof OpaqueType opaque) {
            site =
                    switch (opaque.kind()) {
                        case IMAGE -> Site.IMAGE;
                        case ATOMIC_COUNTER -> Site.COUNTER;
                        default -> Site.TEXTURE;
                    };
        }
        if (element == SpecialType.POISON) {
            return;
        }
        qualifications.permit(
                qualifiers,
                site,
                "this uniform",
                Set.of(Qualifier.UNIFORM),
                site == Site.IMAGE ? Group.MEMORY : Group.PRECISION);
        if (qualifiers.has("location")) {
            context.require(Feature.UNIFORM_LOCATIONS, variable.span);
        }
        String fault = null;
        if (context.dialect.isSksl()) {
            fault = effectUniformFault(element, qualifiers);
        } else if (site == Site.IMAGE) {
            fault = imageFault((OpaqueType) element, qualifiers);
        } else if (site == Site.COUNTER) {
            fault = placeCounter(variable);
        }
        if (fault != null) {
            context.error(variable.span, fault);
        }
    }

    private @Nullable String effectUniformFault(Type type, Qualifiers qualifiers) {
        boolean floats = type.isPrimitive() && type.scalar().isFloat();
        boolean permitted =
                type instanceof MatrixType matrix
                        ? matrix.rows() == matrix.columns()
                        : floats
                                || type instanceof OpaqueType
                                || (type.isPrimitive() && type.scalar() == ScalarType.I32);
        if (!permitted) {
            return "a uniform cannot have the type " + context.quote(type);
        }
        boolean colour = floats && !(type instanceof MatrixType) && type.length() >= 3;
        return qualifiers.has("color") && !colour
                ? "'layout(color)' needs a vector of three or four floats"
                : null;
    }

    private @Nullable String imageFault(OpaqueType image, Qualifiers qualifiers) {
        String format = qualifiers.choice(Qualifiers.FORMAT);
        if (image.shape() == OpaqueType.Shape.SUBPASS) {
            return qualifiers.has("input_attachment_index")
                    ? null
                    : "a subpass input needs an 'input_attachment_index'";
        }
        boolean strict = context.dialect.isEs() && !context.dialect.isOnlyVulkan();
        if (format.isEmpty()) {
            boolean unread =
                    qualifiers.has(Qualifier.WRITEONLY)
                            || context.dialect.allows("EXT_shader_image_load_formatted");
            return unread ? null : "an image needs a format, unless it is 'writeonly'";
        }
        ScalarType texel =
                format.endsWith("ui")
                        ? ScalarType.U32
                        : format.endsWith("i") ? ScalarType.I32 : ScalarType.F32;
        if (texel != image.texel()) {
            return "the format '" + format + "' does not suit " + context.quote(image);
        }
        boolean oneWay = qualifiers.has(Qualifier.READONLY) || qualifiers.has(Qualifier.WRITEONLY);
        return strict && !oneWay && !format.startsWith("r32")
                ? "an image of format '" + format + "' must be 'readonly' or 'writeonly'"
                : null;
    }

    private @Nullable String placeCounter(Variable counter) {
        Qualifiers qualifiers = counter.qualifiers;
        int binding = qualifiers.value("binding");
        int offset =
                qualifiers.has("offset")
                        ? qualifiers.value("offset")
                        : counterOffsets.getOrDefault(binding, 0);
        long end = offset + (long) COUNTER_BYTES * context.facts.of(counter.type).slots();
        if (binding < 0 || TypeFacts.isUnsized(counter.type)) {
            return "an atomic counter needs a binding, and an array of them a size";
        }
        if (offset % COUNTER_BYTES != 0 || end > Integer.MAX_VALUE) {
            return "the offset of an atomic counter must be a multiple of 4 below 2 GiB";
        }
        counter.qualifiers = qualifiers.with(new Qualifiers.Entry("offset", offset, counter.span));
        counterOffsets.put(binding, (int) end);
        return null;
    }

    void moveCounterOffset(Qualifiers qualifiers) {
        counterOffsets.put(qualifiers.value("binding"), qualifiers.value("offset"));
    }

    /** Checks an input or an output, or a member of a block of them. */
    void varying(Variable variable, Site site) {
        Qualifiers qualifiers = variable.qualifiers;
        Span span = variable.span;
        boolean input = variable.space == Space.INPUT;
        boolean betweenStages = input != context.isStage(Stage.VERTEX);
        Set<Qualifier> keywords =
                Set.of(Qualifier.INVARIANT, Qualifier.PRECISE, Qualifier.NONUNIFORM);
        String what = input ? "this input" : "this output";
        if (betweenStages) {
            qualifications.permit(
                    qualifiers,
                    site,
                    what,
                    keywords,
                    Group.STORAGE,
                    Group.INTERPOLATION,
                    Group.AUXILIARY);
        } else {
            qualifications.permit(qualifiers, site, what, keywords, Group.STORAGE);
        }
        boolean legacy = qualifiers.has(Qualifier.ATTRIBUTE) || qualifiers.has(Qualifier.VARYING);
        if (!legacy) {
            context.require(Feature.GLOBAL_IN_OUT, span);
        }
        if (betweenStages && qualifiers.has("location")) {
            context.require(Feature.VARYING_LOCATIONS, span);
        }
        checkInvariance(variable);
        String fault = stageFault(qualifiers);
        if (fault == null && variable.type != SpecialType.POISON) {
            fault =
                    admits(variable, betweenStages, site)
                            ? layoutFault(variable, betweenStages)
                            : what + " cannot have the type " + context.quote(variable.type);
        }
        if (fault != null) {
            context.error(span, fault);
        }
    }

    private @Nullable String stageFault(Qualifiers qualifiers) {
        if (context.isStage(Stage.COMPUTE)) {
            return "a compute shader has no inputs or outputs of its own";
        }
        if (qualifiers.has(Qualifier.IN) && qualifiers.has(Qualifier.OUT)) {
            return "a global cannot be both 'in' and 'out'";
        }
        return qualifiers.has(Qualifier.ATTRIBUTE) && !context.isStage(Stage.VERTEX)
                ? "only a vertex shader has attributes"
                : null;
    }

    private boolean admits(Variable variable, boolean betweenStages, Site site) {
        Type type = variable.type;
        Type element = TypeFacts.innermost(type);
        boolean es = context.dialect.isEs();
        boolean nestedArrays =
                type instanceof ArrayType array && array.element() instanceof ArrayType;
        if (context.facts.has(type, Trait.BOOL)
                || context.facts.has(type, Trait.OPAQUE)
                || (es && nestedArrays && site == Site.VARYING)
                || (context.facts.has(type, Trait.FLAT)
                        && !context.dialect.allows("gl130 es300"))) {
            return false;
        }
        if (element instanceof StructType struct) {
            boolean simple = type == struct && context.facts.of(struct).depth() == 1;
            return betweenStages
                    && context.dialect.allows("gl150 es300")
                    && (!es || simple || site != Site.VARYING);
        }
        if (betweenStages) {
            return true;
        }
        return variable.space == Space.INPUT
                ? type == element || context.dialect.allows("gl150")
                : !(element instanceof MatrixType) && element.scalar().bits() != 64;
    }

    private @Nullable String layoutFault(Variable variable, boolean betweenStages) {
        Qualifiers qualifiers = variable.qualifiers;
        boolean mustBeFlat = variable.space == Space.INPUT || context.dialect.allows("es300-300");
        if (betweenStages
                && mustBeFlat
                && context.facts.has(variable.type, Trait.FLAT)
                && !qualifiers.has(Qualifier.FLAT)) {
            return "'" + variable.name + "' holds integers or doubles, so it must be 'flat'";
        }
        if (qualifiers.has("index")
                && (betweenStages
                        || variable.space == Space.INPUT
                        || qualifiers.value("index") > 1)) {
            return "only an output of a fragment shader has an 'index', which is 0 or 1";
        }
        int component = qualifiers.value("component");
        if (component < 0) {
            return null;
        }
        Type element = TypeFacts.innermost(variable.type);
        if (!qualifiers.has("location")
                || !element.isPrimitive()
                || element instanceof MatrixType) {
            return "only a scalar or a vector with a 'location' can have a 'component'";
        }
        int width = element.scalar().bits() == 64 ? 2 : 1;
        return component % width != 0 || component > 4 - element.scalarCount() * width
                ? context.quote(element) + " cannot start at component " + component
                : null;
    }

    void checkInvariance(Variable variable) {
        Span span = variable.qualifiers.keywords.get(Qualifier.INVARIANT);
        if (span == null || variable.space == Space.OUTPUT) {
            return;
        }
        if (variable.space == Space.INPUT && context.isStage(Stage.FRAGMENT)) {
            context.require(Feature.INVARIANT_INPUTS, span);
        } else {
            context.error(span, "only an output can be 'invariant'");
        }
    }
}
