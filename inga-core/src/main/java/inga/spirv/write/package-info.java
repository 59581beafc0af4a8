/** Writes the high IR as SPIR-V for Vulkan. */
@NullMarked
package inga.spirv.write;

import org.jspecify.annotations.NullMarked;
