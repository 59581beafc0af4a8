/** The interpreter, which defines what a kernel computes. */
@NullMarked
package inga.interp;

import org.jspecify.annotations.NullMarked;
