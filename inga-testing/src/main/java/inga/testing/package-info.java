/** Tests for shaders, written in AmberScript. */
@NullMarked
package inga.testing;

import org.jspecify.annotations.NullMarked;
