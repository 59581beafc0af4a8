/** Lowers a kernel to machine vectors, masks and real branches, for any SIMD instruction set. */
@NullMarked
package inga.lanes;

import org.jspecify.annotations.NullMarked;
