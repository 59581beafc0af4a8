/** The AArch64 back end: instruction selection and encoding for NEON. */
@NullMarked
package inga.arm64;

import org.jspecify.annotations.NullMarked;
