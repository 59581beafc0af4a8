/** Two-dimensional textures: how they lie in memory, and the IR that samples them. */
@NullMarked
package inga.kernel.texture;

import org.jspecify.annotations.NullMarked;
