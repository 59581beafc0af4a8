package inga.machine;

import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Memory;
import inga.ir.Op;
import inga.ir.Value;
import inga.lanes.LaneShape;
import inga.lanes.LowerToLanes;
import inga.machine.CpuTarget.Option;
import inga.opt.PassRunner;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What all CPUs share on the way from lane form to code. Scalars are in general registers, with the
 * upper half of a 32-bit one zero. A vector of 64-bit lanes is two registers, low lanes first.
 */
public abstract class LaneSelector extends Selector {
    /** The most that one instruction needs of any file. */
    private static final int FEWEST_REGISTERS = 6;

    /** The most comparisons that one branch makes in place of computing a boolean. */
    private static final int MAX_TESTS = 3;

    public final int width;
    public final Pool pool = new Pool();
    public final RegisterFile general;
    public final RegisterFile vectors;
    public final RegisterFile maskFile;

    private final Set<Option> options;

    /** By pool offset and by constant, the fixed values. */
    private final Map<Integer, Integer> pooled = new HashMap<>();

    private final Map<Constant, int[]> constants = new HashMap<>();

    /**
     * Starts on a function that {@link #lower} gave.
     *
     * @param generals the general registers that may be allocated, in order of preference
     * @param maskCount how many mask registers there are, from number 1; with none, a mask is a
     *     vector
     */
    protected LaneSelector(
            Function source,
            Set<Option> options,
            int width,
            int[] generals,
            int vectorCount,
            int maskCount) {
        super(source, new MachineFunction(Frame.buffer(bufferCount(source))));
        this.options = options;
        this.width = width;
        int limit = options.contains(Option.FORCE_SPILLS) ? FEWEST_REGISTERS : Integer.MAX_VALUE;
        general = code.addFile("r", 8, Arrays.copyOf(generals, Math.min(generals.length, limit)));
        vectors = code.addFile("v", 4 * width, numbers(0, Math.min(vectorCount, limit)));
        maskFile =
                maskCount == 0
                        ? vectors
                        : code.addFile("k", 2, numbers(1, Math.min(maskCount, limit / 2)));
    }

    /** Turns a kernel into lane form. */
    public static Function lower(Function kernel, LaneShape shape, Set<Option> options) {
        Function lowered = LowerToLanes.run(kernel, shape);
        (options.contains(Option.CHECK) ? PassRunner.CHECKING : PassRunner.OFF)
                .after("lower to lanes", lowered, Op.Level.LANES);
        return lowered;
    }

    /** Selects instructions, allocates registers and encodes. */
    public final MachineCode compile() {
        run();
        Scheduler.run(code);
        Allocator.run(code);
        if (options.contains(Option.CHECK)) {
            AllocationChecker.check(code);
        }
        return encode(options.contains(Option.LISTING));
    }

    /** Encodes the allocated function, and ends with {@link #finish}. */
    protected abstract MachineCode encode(boolean listed);

    protected final MachineCode finish(ByteBuffer bytes, String listing) {
        return new MachineCode(bytes, code.frameBytes(), loops(), listing);
    }

    private static int bufferCount(Function source) {
        int count = 0;
        for (Inst inst : source.instructions()) {
            if (inst.op() == Op.MEMORY) {
                count = Math.max(count, inst.memory().slot() + 1);
            }
        }
        return count;
    }

    private static int[] numbers(int first, int count) {
        int[] numbers = new int[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = first + i;
        }
        return numbers;
    }

    @Override
    public final RegisterFile fileOf(Type type) {
        if (type instanceof VectorType) {
            return type.scalar() == ScalarType.BOOL ? maskFile : vectors;
        }
        return general;
    }

    @Override
    public final int piecesOf(Type type) {
        return type instanceof VectorType && type.scalar().bits() == 64 ? 2 : 1;
    }

    @Override
    protected final int constant(Constant constant, int piece) {
        int[] pieces = constants.get(constant);
        if (pieces == null) {
            int[] words = words(constant);
            pieces = new int[piecesOf(constant.type())];
            for (int i = 0, each = words.length / pieces.length; i < pieces.length; i++) {
                int[] own = Arrays.copyOfRange(words, i * each, (i + 1) * each);
                pieces[i] = fixed(fileOf(constant.type()), own);
            }
            constants.put(constant, pieces);
        }
        return pieces[piece];
    }

    private int[] words(Constant constant) {
        if (!(constant.type() instanceof VectorType type)) {
            return new int[] {(int) constant.bits(), (int) (constant.bits() >>> 32)};
        }
        boolean bits = fileOf(type) != vectors;
        int[] words = new int[bits ? 1 : width * piecesOf(type)];
        for (int lane = 0; lane < width; lane++) {
            long value = constant.isSplat() ? constant.bits() : constant.element(lane).bits();
            if (bits) {
                words[0] |= (int) value << lane;
            } else if (piecesOf(type) == 2) {
                words[2 * lane] = (int) value;
                words[2 * lane + 1] = (int) (value >>> 32);
            } else {
                words[lane] = (int) (type.scalar() == ScalarType.BOOL ? -value : value);
            }
        }
        return words;
    }

    /** A constant in the pool. Each file's constants have a size of their own. */
    public final int fixed(RegisterFile file, int[] words) {
        int offset = pool.add(words);
        Integer value = pooled.get(offset);
        if (value == null) {
            value = code.fixedValue(new Location(Location.Area.POOL, file, offset));
            pooled.put(offset, value);
        }
        return value;
    }

    /** A constant vector with the same bits in each lane. */
    public final int splat(ScalarType type, long bits) {
        return use(Constant.of(VectorType.of(type, width), bits));
    }

    /** Splits a condition into a few that must all hold. */
    public static List<Value> terms(Value condition, int[] useCounts) {
        List<Value> terms = new ArrayList<>(List.of(condition));
        for (int i = 0; i < terms.size() && terms.size() < MAX_TESTS; ) {
            if (terms.get(i) instanceof Inst and
                    && and.op() == Op.AND
                    && useCounts[and.id()] == 1) {
                terms.set(i, and.arg(0));
                terms.add(and.arg(1));
            } else {
                i++;
            }
        }
        return terms;
    }

    /** The lanes of a constant vector. */
    public final int[] numbersIn(Constant lanes) {
        int[] numbers = new int[width];
        for (int lane = 0; lane < numbers.length; lane++) {
            numbers[lane] = (int) lanes.element(lane).bits();
        }
        return numbers;
    }

    /** The second operand of a value that has this op and one constant there; or else -1. */
    public static long constantOperand(Value value, Op op) {
        return value.is(op) && ((Inst) value).arg(1) instanceof Constant c && c.isSplat()
                ? c.bits()
                : -1;
    }

    /** The words of a memory that is a table. */
    public static int[] wordsOf(Memory table) {
        int[] words = new int[table.words()];
        for (int i = 0; i < words.length; i++) {
            words[i] = table.word(i);
        }
        return words;
    }
}
