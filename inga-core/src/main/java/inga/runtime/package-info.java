/** Runs kernels: executable memory, frames, worker threads, and stopping what runs too long. */
@NullMarked
package inga.runtime;

import org.jspecify.annotations.NullMarked;
