/** Turns a compute shader into a kernel that runs a range of workgroups. */
@NullMarked
package inga.kernel.compute;

import org.jspecify.annotations.NullMarked;
