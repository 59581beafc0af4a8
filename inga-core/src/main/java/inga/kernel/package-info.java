/** Links shaders with what is bound to them, and takes them through the passes to a kernel. */
@NullMarked
package inga.kernel;

import org.jspecify.annotations.NullMarked;
