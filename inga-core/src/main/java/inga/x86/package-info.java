/** The x86-64 back end, for AVX2 and AVX-512. */
@NullMarked
package inga.x86;

import org.jspecify.annotations.NullMarked;
