/**
 * The deployer: it copies, loads and probes a candidate, switches to it, and retires the old one.
 */
@NullMarked
package amd.runtime.deploy;

import org.jspecify.annotations.NullMarked;
