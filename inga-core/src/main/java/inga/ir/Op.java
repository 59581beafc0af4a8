package inga.ir;

import static inga.ir.Op.Level.CORE;
import static inga.ir.Op.Level.HIGH;
import static inga.ir.Op.Level.LANES;
import static inga.ir.Op.Level.MACRO;
import static inga.ir.Op.Trait.COMMUTES;
import static inga.ir.Op.Trait.EFFECT;
import static inga.ir.Op.Trait.PINNED;
import static inga.ir.Op.Trait.TERMINATES;
import static inga.ir.Signature.BITS_1;
import static inga.ir.Signature.BITS_2;
import static inga.ir.Signature.FLOAT_1;
import static inga.ir.Signature.FLOAT_2;
import static inga.ir.Signature.FLOAT_3;
import static inga.ir.Signature.FLOAT_COMPARE;
import static inga.ir.Signature.FLOAT_TEST;
import static inga.ir.Signature.FROM_ANY;
import static inga.ir.Signature.FROM_FLOAT;
import static inga.ir.Signature.FROM_INT;
import static inga.ir.Signature.INT_1;
import static inga.ir.Signature.INT_2;
import static inga.ir.Signature.INT_3;
import static inga.ir.Signature.INT_COMPARE;
import static inga.ir.Signature.INT_COUNT;
import static inga.ir.Signature.OTHER;
import static inga.ir.Signature.SCALE;
import static inga.ir.Signature.SHIFT;

import java.util.Locale;

/**
 * The op table. {@link Semantics} gives the meaning of the component-wise core and macro ops; a
 * high op means what it is lowered to. Ops carry the sign, so integer operands may be of either.
 */
public enum Op {
    // Arithmetic that every back end has.
    FADD(CORE, FLOAT_2, COMMUTES),
    FSUB(CORE, FLOAT_2),
    FMUL(CORE, FLOAT_2, COMMUTES),
    FDIV(CORE, FLOAT_2),
    FMA(CORE, FLOAT_3, COMMUTES),
    FNEG(CORE, FLOAT_1),
    FABS(CORE, FLOAT_1),
    SQRT(CORE, FLOAT_1),
    /** Drops a NaN. Of two zeros it gives the second, so it does not quite commute. */
    FMIN(CORE, FLOAT_2),
    FMAX(CORE, FLOAT_2),
    FLOOR(CORE, FLOAT_1),
    CEIL(CORE, FLOAT_1),
    TRUNC(CORE, FLOAT_1),
    ROUND_EVEN(CORE, FLOAT_1),
    FEQ(CORE, FLOAT_COMPARE, COMMUTES),
    /** True for a NaN, unlike the other comparisons. */
    FNE(CORE, FLOAT_COMPARE, COMMUTES),
    FLT(CORE, FLOAT_COMPARE),
    FLE(CORE, FLOAT_COMPARE),
    IADD(CORE, INT_2, COMMUTES),
    ISUB(CORE, INT_2),
    IMUL(CORE, INT_2, COMMUTES),
    SMUL_HIGH(CORE, INT_2, COMMUTES),
    UMUL_HIGH(CORE, INT_2, COMMUTES),
    IABS(CORE, INT_1),
    SMIN(CORE, INT_2, COMMUTES),
    SMAX(CORE, INT_2, COMMUTES),
    UMIN(CORE, INT_2, COMMUTES),
    UMAX(CORE, INT_2, COMMUTES),
    /** Shift counts are taken modulo the width. */
    SHL(CORE, SHIFT),
    USHR(CORE, SHIFT),
    SSHR(CORE, SHIFT),
    AND(CORE, BITS_2, COMMUTES),
    OR(CORE, BITS_2, COMMUTES),
    XOR(CORE, BITS_2, COMMUTES),
    NOT(CORE, BITS_1),
    IEQ(CORE, INT_COMPARE, COMMUTES),
    INE(CORE, INT_COMPARE, COMMUTES),
    SLT(CORE, INT_COMPARE),
    SLE(CORE, INT_COMPARE),
    ULT(CORE, INT_COMPARE),
    ULE(CORE, INT_COMPARE),
    SELECT(CORE, Signature.SELECT),
    S_TO_F(CORE, FROM_INT),
    /** Cuts towards zero. A NaN or a value out of range gives the most negative integer. */
    F_TO_S(CORE, FROM_FLOAT),
    F_TO_F(CORE, FROM_FLOAT),
    /** Between types of one width and shape. */
    BITCAST(CORE, FROM_ANY),
    /** (low, high) words to an {@code i64} or an {@code f64}. */
    PACK_64(CORE, OTHER),
    LOW_WORD(CORE, FROM_ANY),
    HIGH_WORD(CORE, FROM_ANY),

    // Scalar ops that the optimizer knows, and that are expanded before a back end sees them.
    INEG(MACRO, INT_1),
    /** Division by zero gives all ones, and leaves the dividend as the remainder. */
    SDIV(MACRO, INT_2),
    UDIV(MACRO, INT_2),
    /** With the dividend's sign. */
    SREM(MACRO, INT_2),
    /** With the divisor's sign. */
    SMOD(MACRO, INT_2),
    UREM(MACRO, INT_2),
    BIT_REVERSE(MACRO, INT_1),
    BIT_COUNT(MACRO, INT_COUNT),
    FIND_LSB(MACRO, INT_COUNT),
    FIND_UMSB(MACRO, INT_COUNT),
    FIND_SMSB(MACRO, INT_COUNT),
    /** Changes an integer's width, extending its sign. */
    S_RESIZE(MACRO, FROM_INT),
    U_RESIZE(MACRO, FROM_INT),
    U_TO_F(MACRO, FROM_INT),
    /** Cuts towards zero and saturates. A NaN gives zero. */
    F_TO_U(MACRO, FROM_FLOAT),
    SIN(MACRO, FLOAT_1),
    COS(MACRO, FLOAT_1),
    TAN(MACRO, FLOAT_1),
    ASIN(MACRO, FLOAT_1),
    ACOS(MACRO, FLOAT_1),
    ATAN(MACRO, FLOAT_1),
    /** (y, x). */
    ATAN2(MACRO, FLOAT_2),
    SINH(MACRO, FLOAT_1),
    COSH(MACRO, FLOAT_1),
    TANH(MACRO, FLOAT_1),
    ASINH(MACRO, FLOAT_1),
    ACOSH(MACRO, FLOAT_1),
    ATANH(MACRO, FLOAT_1),
    EXP(MACRO, FLOAT_1),
    EXP2(MACRO, FLOAT_1),
    LOG(MACRO, FLOAT_1),
    LOG2(MACRO, FLOAT_1),
    /** Of the base's magnitude, as on most GPUs. */
    POW(MACRO, FLOAT_2),
    INVERSE_SQRT(MACRO, FLOAT_1),
    LDEXP(MACRO, SCALE),
    /** Component {@code imm} of the {@link Builtin} in the attribute, which a kernel supplies. */
    INPUT(MACRO, OTHER),

    // GLSL's other component-wise functions. Scalar arguments are splatted first.
    FRACT(HIGH, FLOAT_1),
    FMOD(HIGH, FLOAT_2),
    FSIGN(HIGH, FLOAT_1),
    SSIGN(HIGH, INT_1),
    FCLAMP(HIGH, FLOAT_3),
    SCLAMP(HIGH, INT_3),
    UCLAMP(HIGH, INT_3),
    MIX(HIGH, FLOAT_3),
    STEP(HIGH, FLOAT_2),
    SMOOTHSTEP(HIGH, FLOAT_3),
    RADIANS(HIGH, FLOAT_1),
    DEGREES(HIGH, FLOAT_1),
    IS_NAN(HIGH, FLOAT_TEST),
    IS_INF(HIGH, FLOAT_TEST),
    FREXP_SIGNIFICAND(HIGH, FLOAT_1),
    FREXP_EXPONENT(HIGH, FROM_FLOAT),
    /** What a constructor does, by the signs of the types; also from and to {@code bool}. */
    CONVERT(HIGH, FROM_ANY),
    /** (value, offset, bits), the last two scalar; the value's type says whether it is signed. */
    BITFIELD_EXTRACT(HIGH, OTHER),
    /** (base, insert, offset, bits). */
    BITFIELD_INSERT(HIGH, OTHER),
    /** {@code imm} is 0 for the default, 1 for coarse and 2 for fine. */
    DFDX(HIGH, FLOAT_1, PINNED),
    DFDY(HIGH, FLOAT_1, PINNED),

    // Composites.
    /** From exactly its direct parts. */
    CONSTRUCT(HIGH, OTHER),
    /** A scalar to every component of a vector or a matrix. Also used in lane form. */
    SPLAT(HIGH, OTHER),
    /** Part {@code imm} of a composite. */
    EXTRACT(HIGH, OTHER),
    /** (composite, part): a copy with part {@code imm} replaced. */
    INSERT(HIGH, OTHER),
    /** (vector, matrix or array; index). Zero when the index is out of range. */
    EXTRACT_DYNAMIC(HIGH, OTHER),
    /** Components of a vector, named by two bits each of {@code imm}, the first lowest. */
    SWIZZLE(HIGH, OTHER),
    /** Whether two values of any one type are equal in all their scalars. */
    EQUAL(HIGH, OTHER),
    /** Whether any component is true. Also used in lane form. */
    ANY(HIGH, OTHER),
    ALL(HIGH, OTHER),
    /** The same bits in a scalar or vector of another width, the first component lowest. */
    REPACK(HIGH, OTHER),
    /** Floats to one unsigned integer, in equal fields. */
    PACK_UNORM(HIGH, OTHER),
    PACK_SNORM(HIGH, OTHER),
    UNPACK_UNORM(HIGH, OTHER),
    UNPACK_SNORM(HIGH, OTHER),

    // Linear algebra and geometry, as in GLSL.
    /** Matrix by matrix, matrix by vector, or vector by matrix. */
    MATRIX_MULTIPLY(HIGH, OTHER),
    OUTER_PRODUCT(HIGH, OTHER),
    TRANSPOSE(HIGH, OTHER),
    DETERMINANT(HIGH, OTHER),
    INVERSE(HIGH, OTHER),
    /** Of floats; or of integers, each first converted to the result's type by its own sign. */
    DOT(HIGH, OTHER),
    CROSS(HIGH, OTHER),
    LENGTH(HIGH, OTHER),
    DISTANCE(HIGH, OTHER),
    NORMALIZE(HIGH, OTHER),
    FACE_FORWARD(HIGH, OTHER),
    REFLECT(HIGH, OTHER),
    REFRACT(HIGH, OTHER),

    // Variables and calls of the high IR. A part that is out of range reads as zero and drops
    // writes.
    /** A pointer to a new variable that is zero; the attribute is its name. */
    VAR(HIGH, OTHER, PINNED),
    /** A pointer to the {@link Global} in the attribute. */
    GLOBAL(HIGH, OTHER),
    /** (pointer, index): a pointer to a direct part. The index of a member is constant. */
    ACCESS(HIGH, OTHER),
    READ(HIGH, OTHER, PINNED),
    /** (pointer, value). */
    WRITE(HIGH, OTHER, EFFECT),
    /**
     * (pointer to a variable or an atomic counter, values): the {@link Atomic} in the attribute.
     */
    UPDATE(HIGH, OTHER, EFFECT),
    /** (pointer to an unsized array). */
    ARRAY_LENGTH(HIGH, OTHER),
    /** Calls the {@link Function} in the attribute; {@code out} arguments point at temporaries. */
    CALL(HIGH, OTHER, EFFECT),

    // The outside world, in the high IR. Handles are read from globals and passed by value.
    /** (child, arguments): {@code eval} in SkSL. */
    EVAL_CHILD(HIGH, OTHER, PINNED),
    /** (handle, arguments): the {@link Lookup} in the attribute. */
    TEXTURE(HIGH, OTHER, PINNED),
    /** (texture, sampler). */
    COMBINE_SAMPLER(HIGH, OTHER),
    /** The arguments of {@code imageStore}. */
    IMAGE_STORE(HIGH, OTHER, EFFECT),
    /** The arguments of an {@code imageAtomic} function; the attribute is an {@link Atomic}. */
    IMAGE_UPDATE(HIGH, OTHER, EFFECT),
    /** (pointer to an input), and a sample number or an offset unless at the centroid. */
    INTERPOLATE(HIGH, OTHER, PINNED),
    /** The {@link Subgroup} operation in the attribute. */
    SUBGROUP(HIGH, OTHER, PINNED),
    /** Ends the invocation and drops its outputs. */
    DISCARD(HIGH, OTHER, EFFECT, TERMINATES),
    /** Drops the outputs, but goes on as a helper for derivatives. */
    DEMOTE(HIGH, OTHER, EFFECT),
    /** Waits for the workgroup. */
    BARRIER(MACRO, OTHER, EFFECT),

    // Memory in the low IR. An access has (memory, index, guard) and touches `imm` bytes: the index
    // counts words, or for 1 or 2 bytes units of that size. When the guard is false nothing is
    // touched and the result is zero. When it is true the index must be in range, wherever the
    // access is moved to: the guard is the bounds check, and back ends add none.
    /** A new local {@link Memory}, zeroed. */
    LOCAL(CORE, OTHER, PINNED),
    /** Any other {@link Memory}. */
    MEMORY(CORE, OTHER),
    /** Zero-extends what is narrower than its type. Pure on read-only memory. */
    LOAD(CORE, OTHER, PINNED),
    /** (memory, index, guard, value). */
    STORE(CORE, OTHER, EFFECT),
    /** (memory, index, guard, values): the {@link Atomic} in the attribute. */
    ATOMIC(CORE, OTHER, EFFECT),
    /**
     * Orders this invocation's accesses as others see them: all others if {@code imm} is 0, and
     * those of its workgroup if it is 1 or 2. With 2 it also waits for its subgroup, which costs
     * nothing in lockstep.
     */
    FENCE(CORE, OTHER, EFFECT),

    // A kernel runs a fixed number of lanes in lockstep. Lanes that a branch parts meet again at
    // the
    // end of the construct.
    /** Argument {@code imm} of the kernel: an {@code i32} that is the same in all lanes. */
    ARGUMENT(CORE, OTHER),
    LANE_INDEX(CORE, OTHER),
    /**
     * (condition): an {@code i32} with a bit for each active lane of the subgroup where it holds.
     */
    BALLOT(CORE, OTHER, PINNED),
    /** (value, lane of the subgroup). Zero if that lane is inactive or out of range. */
    SHUFFLE(CORE, OTHER, PINNED),
    /**
     * Lane {@code i} of each four gets the value of the one that bits {@code 2i} and {@code 2i + 1}
     * of {@code imm} name, or its own if that one is inactive.
     */
    QUAD_SWIZZLE(CORE, OTHER, PINNED),

    // Lane form, where a vector is one machine register's lanes and every branch is a real one. An
    // access is at word `index + imm` of its memory, with a signed index; a mask drops lanes from
    // it.
    /** (vector): its first lane, as a scalar. */
    FIRST_LANE(LANES, OTHER),
    /** (mask): an {@code i32} with a bit for each lane. */
    MASK_BITS(LANES, OTHER),
    /** (vector, lane numbers). */
    PERMUTE(LANES, OTHER),
    /** (first, second, constant lane numbers that count on through the second). */
    PERMUTE_TWO(LANES, OTHER),
    /** (memory, {@code i64} index, guard): the memory from there on, or else 16 words of zeros. */
    WINDOW(LANES, OTHER),
    /** (memory, {@code i64} index): one word, as a scalar or in every lane. */
    LOAD_ONE(LANES, OTHER, PINNED),
    /** (memory, index): a scalar {@code load} of {@code imm} bytes that stays under its test. */
    LOAD_NARROW(LANES, OTHER, PINNED),
    /** (memory, {@code i64} index, mask): neighbouring words. */
    LOAD_LANES(LANES, OTHER, PINNED),
    /** (memory, {@code i64} index, mask, value). */
    STORE_LANES(LANES, OTHER, EFFECT),
    /** (memory, {@code i64} index, constant n, vector): four words into the nth four lanes. */
    LOAD_QUAD(LANES, OTHER, PINNED),
    /** (memory, {@code i64} index, constant n, vector). */
    STORE_QUAD(LANES, OTHER, EFFECT),
    /** (memory, indices, mask): a word for each lane, or two if the type has 64 bits. */
    GATHER(LANES, OTHER, PINNED),
    /** (memory, indices, mask, value). */
    SCATTER(LANES, OTHER, EFFECT),

    // Control flow.
    /** (condition). */
    IF(CORE, OTHER, EFFECT),
    /** (first values of the parameters). */
    LOOP(CORE, OTHER, EFFECT),
    /** A block that can be left early. */
    SCOPE(CORE, OTHER, EFFECT),
    /** (results): goes on after the enclosing {@link Construct} in the attribute. */
    EXIT(CORE, OTHER, EFFECT, TERMINATES),
    /** (next values of the parameters). Only ever the last instruction of a loop's own body. */
    REPEAT(CORE, OTHER, EFFECT, TERMINATES),
    RETURN(CORE, OTHER, EFFECT, TERMINATES),
    /** Follows a construct that has no exit. */
    UNREACHABLE(CORE, OTHER, EFFECT, TERMINATES);

    /** How far down the pipeline an op survives. */
    public enum Level {
        /** Until scalarizing. */
        HIGH,
        /** Into the low IR, until it is expanded. */
        MACRO,
        /** To the back ends. */
        CORE,
        /** Only after the lowering to lanes. */
        LANES
    }

    enum Trait {
        /** The first two operands may be swapped. */
        COMMUTES,
        /** Depends on memory or on which lanes are active: removable, but not movable. */
        PINNED,
        /** Must run even if nothing uses its result. */
        EFFECT,
        TERMINATES
    }

    private final Level level;
    private final Signature signature;
    private final int traits;

    Op(Level level, Signature signature, Trait... traits) {
        this.level = level;
        this.signature = signature;
        int bits = 0;
        for (Trait trait : traits) {
            bits |= 1 << trait.ordinal();
        }
        this.traits = bits;
    }

    public Level level() {
        return level;
    }

    public Signature signature() {
        return signature;
    }

    public boolean isComponentWise() {
        return signature != OTHER;
    }

    /** Whether the first two operands may be swapped. */
    public boolean commutes() {
        return has(COMMUTES);
    }

    /** Whether this must run even if nothing uses its result. */
    public boolean hasEffect() {
        return has(EFFECT);
    }

    public boolean isTerminator() {
        return has(TERMINATES);
    }

    /** Whether {@link Semantics#eval} knows this op. */
    public boolean isEvaluable() {
        return level != HIGH && level != LANES && (isComponentWise() || this == PACK_64);
    }

    boolean isPure(Value[] args) {
        if (this == LOAD) {
            return args[0] instanceof Inst memory && memory.memory().isReadOnly();
        }
        return isPure();
    }

    /** Whether the result depends on the operands alone, whatever they are. */
    public boolean isPure() {
        return !has(PINNED) && !has(EFFECT);
    }

    private boolean has(Trait trait) {
        return (traits & 1 << trait.ordinal()) != 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
