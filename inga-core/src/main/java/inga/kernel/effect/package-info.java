/** The kernel that draws an SkSL effect or a fragment shader into a rectangle of pixels. */
@NullMarked
package inga.kernel.effect;

import org.jspecify.annotations.NullMarked;
