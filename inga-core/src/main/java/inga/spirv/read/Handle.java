package inga.spirv.read;

import inga.ir.Op;
import inga.ir.Value;
import inga.types.OpaqueType;

import org.jspecify.annotations.Nullable;

import java.util.Objects;

/**
 * An image or a sampler of the module. Like a {@link Pointer}, it is built anew at each use.
 *
 * @param pointer what it was loaded from; null for a parameter
 * @param sampler the sampler that it was combined with
 */
record Handle(@Nullable Pointer pointer, @Nullable Value parameter, @Nullable Handle sampler) {
    /** The IR's handle. A separate sampler compares depths if {@code shadow} is set. */
    Value build(Step s, boolean shadow) {
        s.require(pointer == null || pointer.pointee().opaque, "this is not an image or a sampler");
        Value own =
                pointer == null
                        ? Objects.requireNonNull(parameter)
                        : s.op(Op.READ, pointer.pointee().type, Pointers.address(s, pointer));
        s.expect(own.type() instanceof OpaqueType, "an image or a sampler", own.type());
        if (sampler == null) {
            return own;
        }
        OpaqueType image = (OpaqueType) own.type();
        Value filter = sampler.build(s, false);
        s.require(
                image.kind() == OpaqueType.Kind.TEXTURE
                        && ((OpaqueType) filter.type()).kind() == OpaqueType.Kind.SAMPLER,
                "a sampled image must be made of an image and a sampler");
        return s.op(Op.COMBINE_SAMPLER, Types.sampled(image, shadow), own, filter);
    }

    Handle with(@Nullable Handle other) {
        return new Handle(pointer, parameter, other);
    }
}
