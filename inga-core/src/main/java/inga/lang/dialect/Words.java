package inga.lang.dialect;

import inga.types.OpaqueType;
import inga.types.Type;

/** The keywords and reserved words of every dialect. */
final class Words {
    /** A rule, then its keywords between spaces. Qualifiers and types have tables of their own. */
    private static final String[] KEYWORDS = {
        "gl110 es100 sk100",
        " if else for while do break continue discard return struct true false ",
        "gl130 es300 sk100",
        " switch case default ",
        "gl120 es100",
        " precision ",
        "EXT_demote_to_helper_invocation",
        " demote ",
        "EXT_terminate_invocation",
        " terminateInvocation ",
    };

    /** A rule, then the words that it sets aside, unless they are keywords there. */
    private static final String[] RESERVED = {
        "gl110 es100 sk100",
        " asm class union enum typedef template this goto inline noinline volatile public static"
                + " extern external interface long short double half fixed unsigned input output"
                + " hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 fvec3 fvec4 sampler1D sampler3D"
                + " sampler1DShadow sampler2DShadow sampler2DRect sampler3DRect"
                + " sampler2DRectShadow sizeof cast namespace using switch default attribute"
                + " varying ",
        "gl110-130 es100-100 sk100",
        " packed ",
        "es100-100",
        " flat ",
        "gl130 es100 sk100",
        " superp ",
        "gl130 es300",
        " common partition active filter ",
        "gl400 es300",
        " patch subroutine ",
        "gl420 es300",
        " resource ",
        "es300",
        " coherent restrict readonly writeonly noperspective sample ",
        "es310",
        " dmat2 dmat3 dmat4 ",
        "sk100",
        " precision invariant dmat2 dmat3 dmat4 pixel_local samplerExternalOES atomicUint"
                + " readonlyTexture2D writeonlyTexture2D atomic ",
    };

    private static final Qualifier[] QUALIFIERS = Qualifier.values();

    private Words() {}

    static Word classify(String text, Dialect dialect) {
        TypeNames.Entry entry = TypeNames.parse(text, dialect.isSksl());
        if (entry != null) {
            return new Word(kindOfType(text, entry, dialect), null, entry.type(), entry.rule());
        }
        for (Qualifier qualifier : QUALIFIERS) {
            if (qualifier.keyword().equals(text) && dialect.allows(qualifier.rule())) {
                return new Word(Word.Kind.KEYWORD, qualifier, null, "");
            }
            if (qualifier.keyword().equals(text) && !isListed(text, RESERVED, dialect)) {
                return new Word(Word.Kind.NAME, null, null, qualifier.rule());
            }
        }
        if (isListed(text, KEYWORDS, dialect)) {
            return Word.KEYWORD;
        }
        return isListed(text, RESERVED, dialect) ? Word.RESERVED : Word.NAME;
    }

    private static Word.Kind kindOfType(String text, TypeNames.Entry entry, Dialect dialect) {
        Type type = entry.type();
        if (dialect.isSksl()) {
            return Word.Kind.KEYWORD;
        }
        if (type instanceof OpaqueType opaque && TypeNames.isVulkanOnly(opaque)) {
            // OpenGL shaders use these words as names, and Vulkan ones need no flag.
            return dialect.isOnlyVulkan() ? Word.Kind.KEYWORD : Word.Kind.NAME;
        }
        if (dialect.allows(entry.rule())) {
            return Word.Kind.KEYWORD;
        }
        boolean reserved =
                isListed(text, RESERVED, dialect)
                        || (type instanceof OpaqueType && dialect.allows("es300"));
        return reserved ? Word.Kind.RESERVED : Word.Kind.NAME;
    }

    private static boolean isListed(String text, String[] table, Dialect dialect) {
        String padded = " " + text + " ";
        for (int i = 0; i < table.length; i += 2) {
            if (table[i + 1].contains(padded) && dialect.allows(table[i])) {
                return true;
            }
        }
        return false;
    }
}
