package inga.lang.check;

import inga.ir.Global.Space;
import inga.ir.Program.Stage;
import inga.lang.check.LayoutName.Site;
import inga.lang.check.TypeFacts.Trait;
import inga.lang.dialect.Feature;
import inga.lang.dialect.Qualifier;
import inga.lang.dialect.Qualifier.Group;
import inga.lang.syntax.Token;
import inga.lang.syntax.TokenKind;
import inga.lang.tree.Qualifiers;
import inga.lang.tree.Variable;
import inga.source.Span;
import inga.types.ArrayType;
import inga.types.Layouts;
import inga.types.Layouts.Placement;
import inga.types.Layouts.Standard;
import inga.types.SpecialType;
import inga.types.StructType;
import inga.types.Type;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks interface blocks, and the declarations that set defaults for them. */
public final class Blocks {
    private final Context context;
    private final Types types;
    private final Qualifications qualifications;
    private final Workgroup workgroup;
    private Qualifiers uniformDefaults = new Qualifiers();
    private Qualifiers bufferDefaults = new Qualifiers();

    public Blocks(Context context) {
        this.context = context;
        types = new Types(context);
        qualifications = new Qualifications(context);
        workgroup = new Workgroup(context);
    }

    /** Qualifiers with nothing after them, such as {@code layout(std430) buffer;}. */
    public void setDefaults(Qualifiers qualifiers, Span span) {
        Qualifier storage = qualifiers.first(Group.STORAGE);
        Site site = Site.NONE;
        if (storage == Qualifier.UNIFORM) {
            site = Site.BLOCK_DEFAULT;
            uniformDefaults = uniformDefaults.with(qualifiers);
            standard(qualifiers, true, span);
        } else if (storage == Qualifier.BUFFER) {
            site = Site.BLOCK_DEFAULT;
            bufferDefaults = bufferDefaults.with(qualifiers);
        } else if (storage == Qualifier.IN && context.isStage(Stage.COMPUTE)) {
            site = Site.WORKGROUP;
            workgroup.declare(qualifiers, span);
        } else if (storage == Qualifier.IN && context.isStage(Stage.FRAGMENT)) {
            site = Site.FRAGMENT_DEFAULT;
            context.unit.earlyFragmentTests |= qualifiers.has("early_fragment_tests");
        } else if (storage == Qualifier.OUT && context.isStage(Stage.VERTEX)) {
            site = Site.OUTPUT_DEFAULT;
        }
        if (!qualifiers.has(Qualifier.LAYOUT)
                || storage == null
                || context.dialect.isSksl()
                || !context.scopes.isGlobal()) {
            context.error(span, "a type must follow these qualifiers");
        } else {
            qualifications.permit(qualifiers, site, "a default in this stage", Set.of(storage));
        }
    }

    /**
     * Declares a block.
     *
     * @param lengths the sizes after the instance name, outermost first
     */
    public void declare(
            Qualifiers given,
            Token name,
            List<Variable> declared,
            @Nullable Token instance,
            List<Integer> lengths) {
        Space space = space(given, name.span());
        if (name.is("gl_PerVertex") && instance == null && space == Space.OUTPUT) {
            redeclareBuiltins(given, declared);
            return;
        }
        boolean inMemory = space != Space.INPUT && space != Space.OUTPUT;
        Qualifiers qualifiers =
                switch (space) {
                    case UNIFORM_BLOCK -> uniformDefaults.with(given);
                    case STORAGE_BLOCK -> bufferDefaults.with(given);
                    default -> given;
                };
        permit(given, space, inMemory ? Site.BLOCK : Site.IO_BLOCK);
        List<Variable> members = new ArrayList<>();
        for (Variable member : declared) {
            boolean last = members.size() == declared.size() - 1;
            members.add(member(member, qualifiers, space, last));
        }
        Type type = types.fromMembers(name.text(), members, name.span());
        for (int length : lengths.reversed()) {
            type = types.arrayOf(type, length, name.span());
        }
        Variable block =
                new Variable(
                        instance == null ? "" : instance.text(),
                        type,
                        qualifiers,
                        space,
                        (instance == null ? name : instance).span());
        block.members = members;
        if (TypeFacts.isUnsized(type) && !context.dialect.has(Feature.SIZE_FROM_USE)) {
            types.reject(block, "an array of blocks needs a size");
        }
        if (lengths.size() > 1) {
            context.require("gl110", "an array of arrays of blocks", block.span);
        }
        declareNames(block, name);
        context.unsized.add(block);
        context.unit.globals.add(block);
    }

    private Space space(Qualifiers qualifiers, Span span) {
        if (qualifiers.has(Qualifier.BUFFER)) {
            context.require("gl110 es100", "a buffer", span);
            return Space.STORAGE_BLOCK;
        }
        if (qualifiers.has(Qualifier.IN) || qualifiers.has(Qualifier.OUT)) {
            boolean input = qualifiers.has(Qualifier.IN);
            if (context.require(Feature.IO_BLOCKS, span)
                    && !context.isStage(input ? Stage.FRAGMENT : Stage.VERTEX)) {
                context.error(
                        span,
                        "this stage cannot have a block of " + (input ? "inputs" : "outputs"));
            }
            return input ? Space.INPUT : Space.OUTPUT;
        }
        if (context.require(Feature.UNIFORM_BLOCKS, span) && !qualifiers.has(Qualifier.UNIFORM)) {
            context.error(span, "a block must be 'uniform', 'buffer', 'in' or 'out'");
        }
        return qualifiers.has("push_constant") ? Space.PUSH_CONSTANT : Space.UNIFORM_BLOCK;
    }

    private void permit(Qualifiers qualifiers, Space space, Site site) {
        String what =
                site == Site.BLOCK || site == Site.IO_BLOCK
                        ? "this block"
                        : "a member of this block";
        switch (space) {
            case STORAGE_BLOCK ->
                    qualifications.permit(
                            qualifiers,
                            site,
                            what,
                            Set.of(Qualifier.BUFFER, Qualifier.PRECISE),
                            Group.MEMORY);
            case INPUT, OUTPUT ->
                    qualifications.permit(
                            qualifiers,
                            site,
                            what,
                            Set.of(
                                    space == Space.INPUT ? Qualifier.IN : Qualifier.OUT,
                                    Qualifier.INVARIANT,
                                    Qualifier.PRECISE),
                            Group.INTERPOLATION,
                            Group.AUXILIARY);
            default -> {
                Qualifier redundant =
                        context.dialect.allows("vulkan") ? Qualifier.READONLY : Qualifier.UNIFORM;
                qualifications.permit(
                        qualifiers, site, what, EnumSet.of(Qualifier.UNIFORM, redundant));
            }
        }
    }

    /** A member in the block's space, with the qualifiers that it inherits. */
    private Variable member(Variable declared, Qualifiers block, Space space, boolean last) {
        boolean varying = space == Space.INPUT || space == Space.OUTPUT;
        int errors = context.diagnostics.errorCount();
        permit(declared.qualifiers, space, varying ? Site.IO_MEMBER : Site.MEMBER);
        Qualifiers inherited = new Qualifiers();
        inherited.keywords.putAll(block.keywords);
        Variable member =
                new Variable(
                        declared.name,
                        declared.type,
                        inherited.with(declared.qualifiers),
                        space,
                        declared.span);
        Type type = member.type;
        member.isOpenEnded = last && space == Space.STORAGE_BLOCK && TypeFacts.isUnsized(type);
        boolean canBeUnsized = member.isOpenEnded || context.dialect.has(Feature.SIZE_FROM_USE);
        if (context.facts.has(type, Trait.OPAQUE)) {
            types.reject(member, "a block cannot hold " + context.quote(type));
        } else if (context.facts.has(
                canBeUnsized && type instanceof ArrayType ? type.element(0) : type,
                Trait.UNSIZED)) {
            types.reject(member, "the array '" + member.name + "' needs a size");
        } else if (varying && errors == context.diagnostics.errorCount()) {
            new Variables(context).checkSize(member);
            new Interfaces(context).varying(member, Site.IO_MEMBER);
        } else if (member.qualifiers.has("offset")) {
            context.require(LayoutName.ALIGN.rule, "an offset on a member", member.span);
        }
        return member;
    }

    /** Whether a variable is a uniform, storage or push-constant block, or an array of them. */
    static boolean isInMemory(Variable variable) {
        return !variable.members.isEmpty()
                && variable.space != Space.INPUT
                && variable.space != Space.OUTPUT;
    }

    /** Computes the layout of a block in memory, which has none after an error. */
    void layOut(Variable block) {
        Qualifiers qualifiers = block.qualifiers;
        List<Placement> placements = new ArrayList<>();
        for (Variable member : block.members) {
            Qualifiers own = qualifiers.with(member.qualifiers);
            int align = own.has("align") ? own.value("align") : 1;
            if (Integer.bitCount(align) != 1) {
                context.error(member.span, "'align' must be a power of two");
            }
            boolean rowMajor = own.choice(Qualifiers.MATRIX_ORDER).equals("row_major");
            placements.add(new Placement(rowMajor, own.value("offset"), align));
        }
        Standard standard = standard(qualifiers, block.space == Space.UNIFORM_BLOCK, block.span);
        if (context.diagnostics.hasErrors()
                || !(TypeFacts.innermost(block.type) instanceof StructType struct)) {
            return;
        }
        try {
            block.layout =
                    Layouts.block(struct, standard, placements, context.dialect.allows("vulkan"));
        } catch (Layouts.Misplaced fault) {
            context.error(block.members.get(fault.member()).span, fault.getMessage());
        }
    }

    private Standard standard(Qualifiers qualifiers, boolean uniform, Span span) {
        return switch (qualifiers.choice(Qualifiers.PACKING)) {
            case "scalar" -> Standard.SCALAR;
            case "std430" -> {
                if (uniform) {
                    context.require(LayoutName.SCALAR.rule, "'std430' on a uniform block", span);
                }
                yield Standard.STD430;
            }
            case "" -> uniform ? Standard.STD140 : Standard.STD430;
            default -> Standard.STD140;
        };
    }

    private void declareNames(Variable block, Token name) {
        Space space = block.space == null ? Space.PRIVATE : block.space;
        context.checkName(name.text(), name.span());
        if (!(context.scopes.findHere(name.text()) instanceof Symbol.BlockName other
                && other.spaces().add(space))) {
            context.declare(name.text(), name.span(), new Symbol.BlockName(EnumSet.of(space)));
        }
        if (!block.name.isEmpty()) {
            context.checkName(block.name, block.span);
            context.declare(block.name, block.span, new Symbol.Value(block));
            return;
        }
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < block.members.size(); i++) {
            Variable member = block.members.get(i);
            if (seen.add(member.name)) {
                context.declare(member.name, member.span, new Symbol.Member(block, i));
            }
        }
    }

    private void redeclareBuiltins(Qualifiers qualifiers, List<Variable> members) {
        for (Variable member : members) {
            Token name = new Token(TokenKind.IDENTIFIER, member.name, member.span, false, false);
            if (member.type != SpecialType.POISON
                    && !new Variables(context)
                            .redeclares(qualifiers.with(member.qualifiers), member.type, name)) {
                context.error(member.span, "'gl_PerVertex' has no member " + name.describe());
            }
        }
    }
}
