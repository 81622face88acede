/** Benchmarks that run inside the framework, beside the scanner's own bundles. */
@NullMarked
package amd.bench;

import org.jspecify.annotations.NullMarked;
