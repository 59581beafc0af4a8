package inga.x86;

import inga.ir.Constant;
import inga.ir.Function;
import inga.ir.Inst;
import inga.ir.Op;
import inga.ir.Value;
import inga.machine.Frame;
import inga.machine.Location;
import inga.machine.MachineFunction;
import inga.machine.RegisterFile;
import inga.machine.Selector;
import inga.types.ScalarType;
import inga.types.Type;
import inga.types.VectorType;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Chooses x86 instructions for a function in lane form. Scalars are in general registers, with the
 * upper half of a 32-bit one zero. A vector of 64-bit lanes is two registers, low lanes first.
 */
final class Selection extends Selector {
    private static final int[] GENERAL = {1, 2, 6, 8, 9, 10, 11, 3, 5, 12, 13, 14, 15};

    /** The most that one instruction needs of any file. */
    private static final int FEWEST_REGISTERS = 6;

    final boolean avx512;
    final int width;
    final Pool pool = new Pool();
    final RegisterFile general;
    final RegisterFile vectors;
    final RegisterFile maskFile;

    final Masks masks;
    final Permutes permutes = new Permutes(this);
    final ScalarOps scalars;
    private final VectorOps vectorOps = new VectorOps(this);
    final MemoryOps memoryOps = new MemoryOps(this);

    /** By pool offset and by constant, the fixed values. */
    private final Map<Integer, Integer> pooled = new HashMap<>();

    private final Map<Constant, int[]> constants = new HashMap<>();

    Selection(Function source, boolean avx512, boolean forceSpills) {
        super(source, new MachineFunction(Frame.buffer(bufferCount(source))));
        this.avx512 = avx512;
        width = avx512 ? 16 : 8;
        int limit = forceSpills ? FEWEST_REGISTERS : Integer.MAX_VALUE;
        general = code.addFile("r", 8, Arrays.copyOf(GENERAL, Math.min(GENERAL.length, limit)));
        vectors = code.addFile("v", 4 * width, numbers(0, Math.min(2 * width, limit)));
        maskFile = avx512 ? code.addFile("k", 2, numbers(1, forceSpills ? 3 : 7)) : vectors;
        masks = new Masks(this);
        scalars = new ScalarOps(this, source.useCounts());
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
    protected void select(Inst inst) {
        if (memoryOps.select(inst)) {
            return;
        }
        if (inst.type() instanceof VectorType) {
            vectorOps.select(inst);
        } else {
            define(inst, 0, scalars.select(inst));
        }
    }

    @Override
    protected void branch(Value condition) {
        scalars.branch(condition);
    }

    @Override
    protected void leave() {
        add(new Encoder.Return());
    }

    @Override
    protected RegisterFile fileOf(Type type) {
        if (type instanceof VectorType) {
            return type.scalar() == ScalarType.BOOL ? maskFile : vectors;
        }
        return general;
    }

    @Override
    protected int piecesOf(Type type) {
        return type instanceof VectorType && type.scalar().bits() == 64 ? 2 : 1;
    }

    @Override
    protected int constant(Constant constant, int piece) {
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
    int fixed(RegisterFile file, int[] words) {
        int offset = pool.add(words);
        Integer value = pooled.get(offset);
        if (value == null) {
            value = code.fixedValue(new Location(Location.Area.POOL, file, offset));
            pooled.put(offset, value);
        }
        return value;
    }

    /** A constant vector with the same bits in each lane. */
    int splat(ScalarType type, long bits) {
        return use(Constant.of(VectorType.of(type, width), bits));
    }

    /** Starts an instruction with a new result in a file. */
    Plain plain(RegisterFile file, Form form, int... inputs) {
        return new Plain(form, code.newValue(file), -1, null, inputs);
    }

    /** Appends an instruction with a vector result. */
    int vector(Form form, int... inputs) {
        return add(plain(vectors, form, inputs));
    }

    int vectorImm(Form form, int imm, int... inputs) {
        return add(plain(vectors, form, inputs).imm(imm));
    }

    int commuting(Form form, int first, int second) {
        return add(plain(vectors, form, first, second).commuting());
    }

    /** Appends an instruction that has a result in a file and an address among its operands. */
    int addressed(RegisterFile file, Form form, Address address, int... inputs) {
        return add(new Plain(form, code.newValue(file), -1, address, inputs));
    }
}
