package inga.lang.builtin;

import inga.ir.Lookup;
import inga.lang.dialect.Dialect;
import inga.lang.dialect.TypeNames;
import inga.types.OpaqueType;

import org.jspecify.annotations.Nullable;

/**
 * The name of a function that samples a texture, taken apart: {@code textureProjLodOffset}, or an
 * old one such as {@code shadow2DProjLod} or {@code texture2DGradEXT}.
 *
 * @param sampler the one type that an old function takes; empty for a modern one
 * @param suffix the extension's letters, if any
 */
record SamplingName(
        String sampler, boolean projective, Lookup.Kind kind, boolean offset, String suffix) {
    private static final String[] SHAPES = {
        "1DArray", "2DArray", "2DRect", "1D", "2D", "3D", "Cube"
    };

    static @Nullable SamplingName parse(String name) {
        StringBuilder rest = new StringBuilder(name);
        boolean shadow = take(rest, "shadow");
        if (!shadow && !take(rest, "texture")) {
            return null;
        }
        String sampler = "";
        for (String shape : SHAPES) {
            if (sampler.isEmpty() && take(rest, shape)) {
                sampler = "sampler" + shape + (shadow ? "Shadow" : "");
            }
        }
        boolean projective = take(rest, "Proj");
        Lookup.Kind kind = Lookup.Kind.SAMPLE;
        if (take(rest, "Lod")) {
            kind = Lookup.Kind.SAMPLE_LOD;
        } else if (take(rest, "Grad")) {
            kind = Lookup.Kind.SAMPLE_GRAD;
        }
        boolean offset = sampler.isEmpty() && take(rest, "Offset");
        String suffix = rest.toString();
        boolean known =
                suffix.isEmpty()
                        ? sampler.isEmpty() ? !shadow : kind != Lookup.Kind.SAMPLE_GRAD
                        : !sampler.isEmpty() && (suffix.equals("EXT") || suffix.equals("ARB"));
        return known ? new SamplingName(sampler, projective, kind, offset, suffix) : null;
    }

    private static boolean take(StringBuilder rest, String prefix) {
        boolean found = rest.indexOf(prefix) == 0;
        rest.delete(0, found ? prefix.length() : 0);
        return found;
    }

    boolean isLegacy() {
        return !sampler.isEmpty();
    }

    /** The dialects that have it. */
    String rule() {
        if (!isLegacy()) {
            return "gl130 es300";
        }
        if (suffix.isEmpty()) {
            return sampler.endsWith("Shadow") ? "gl110&opengl" : "gl110&opengl es100-100 toy";
        }
        if (suffix.equals("ARB")) {
            return "ARB_shader_texture_lod";
        }
        return sampler.endsWith("Shadow") ? "EXT_shadow_samplers" : "EXT_shader_texture_lod toy";
    }

    boolean accepts(OpaqueType handle, Dialect dialect, boolean inFragment) {
        if (!isLegacy()) {
            return true;
        }
        boolean vertexOnly = kind == Lookup.Kind.SAMPLE_LOD && suffix.isEmpty();
        return sampler.equals(TypeNames.of(handle, dialect))
                && !(vertexOnly && inFragment && dialect.allows("es100-100"));
    }
}
