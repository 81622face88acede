/** The laboratory: it reads data, runs the trainer services, calibrates, writes and measures. */
@NullMarked
package amd.train;

import org.jspecify.annotations.NullMarked;
