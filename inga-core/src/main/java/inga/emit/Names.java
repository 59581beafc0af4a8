package inga.emit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Hands out names that are legal in every target and that hide no other name in scope. */
final class Names {
    /** Keywords, reserved words and built-in functions, less any size such as {@code 2x3}. */
    private static final String RESERVED =
            """
             abs acos acosh active all any asin asinh asm atan atanh atomic_uint attribute barrier \
            blender bool break buffer bvec case cast ceil centroid clamp class coherent \
            colorFilter common const continue cos cosh cross default defined degrees determinant \
            dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine discard distance dmat do dot double \
            dvec else enum equal exp extern external faceforward false filter findLSB findMSB \
            fixed flat float floatBitsToInt floatBitsToUint floor fma for fract frexp \
            fromLinearSrgb fvec fwidth fwidthCoarse fwidthFine goto greaterThan greaterThanEqual \
            groupMemoryBarrier half highp hvec if imulExtended in inline inout input int \
            intBitsToFloat interface invariant inverse inversesqrt isinf isnan ivec layout ldexp \
            length lessThan lessThanEqual log long lowp main mat matrixCompMult max mediump \
            memoryBarrier min mix mod modf namespace noinline noperspective normalize not notEqual \
            out outerProduct output packed partition patch pixel_local pow precise precision \
            public radians readonly reflect refract resource restrict return round roundEven \
            row_major sample sampler saturate shader shared short sign sin sinh sizeof smooth \
            smoothstep sqrt static step struct subroutine superp switch tan tanh template \
            texelFetch texelFetchOffset texture this toLinearSrgb transpose true trunc typedef \
            uaddCarry uint uintBitsToFloat umulExtended uniform union unpremul unsigned ushort \
            using usubBorrow uvec varying vec void volatile while workgroup writeonly bitCount \
            noise \
            """;

    /** Each stem, and what follows it in the names of built-in types and functions. */
    private static final String[] FAMILIES = {
        "sampler isampler usampler image iimage uimage texture itexture utexture shadow",
        "1D 2D 3D Cube Buffer Shadow External",
        "image texture",
        "Load Store Atomic Samples Proj Lod Grad Offset Gather Query",
        "pack unpack",
        "Unorm Snorm Half Double",
        "atomic bitfield interpolateAt memoryBarrier subgroup subpass",
        "A B C E I L M O Q R S U X",
    };

    private final Set<String> taken = new HashSet<>();
    private final List<String> locals = new ArrayList<>();
    private final Map<String, Integer> nextNumber = new HashMap<>();

    /** A name that stays taken. */
    String global(String wanted) {
        String base = legal(wanted);
        String name = base;
        int number = nextNumber.getOrDefault(base, 2);
        while (!taken.add(name)) {
            name = base + (base.endsWith("_") ? "" : "_") + number++;
            nextNumber.put(base, number);
        }
        return name;
    }

    /** A name that is taken until its scope is left. */
    String local(String wanted) {
        locals.add(global(wanted));
        return locals.getLast();
    }

    /** Opens a scope, and gives what {@link #leave} takes. */
    int enter() {
        return locals.size();
    }

    void leave(int scope) {
        while (locals.size() > scope) {
            taken.remove(locals.removeLast());
        }
        if (scope == 0) {
            nextNumber.clear();
        }
    }

    private static String legal(String wanted) {
        StringBuilder text = new StringBuilder();
        // Some compilers append the parameter types to the name of a function.
        for (int i = 0; i < wanted.length() && wanted.charAt(i) != '('; i++) {
            char c = wanted.charAt(i);
            if (c < 128 && Character.isLetterOrDigit(c)) {
                text.append(c);
            } else if (text.isEmpty() || text.charAt(text.length() - 1) != '_') {
                text.append('_');
            }
        }
        String name = text.toString();
        if (name.isEmpty()
                || Character.isDigit(name.charAt(0))
                || name.regionMatches(true, 0, "gl_", 0, 3)
                || name.startsWith("sk_")
                || isInFamily(name)) {
            return "v" + name;
        }
        return RESERVED.contains(" " + withoutSize(name) + " ") ? name + "_" : name;
    }

    private static String withoutSize(String name) {
        int end = name.length();
        if (end > 1 && name.charAt(end - 1) >= '1' && name.charAt(end - 1) <= '4') {
            boolean matrix =
                    end > 3
                            && name.charAt(end - 2) == 'x'
                            && Character.isDigit(name.charAt(end - 3));
            end -= matrix ? 3 : 1;
        }
        return name.substring(0, end);
    }

    private static boolean isInFamily(String name) {
        if (name.length() < "image2D".length()) {
            return false;
        }
        for (int i = 0; i < FAMILIES.length; i += 2) {
            for (String stem : FAMILIES[i].split(" ", 0)) {
                if (name.startsWith(stem)) {
                    for (String rest : FAMILIES[i + 1].split(" ", 0)) {
                        if (name.startsWith(rest, stem.length())) {
                            return true;
                        }
                    }
                }
            }
        }
        return name.equals("textureSize") || name.equals("imageSize");
    }
}
