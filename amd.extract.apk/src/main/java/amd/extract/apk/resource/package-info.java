/**
 * Android's binary XML and resource table, laid out as in {@code ResourceTypes.h}. ARSCLib reads
 * both, but shares one string decoder between all threads, so parallel scans garble each other.
 *
 * <p>Damage shows as an {@link java.lang.IndexOutOfBoundsException}.
 */
@NullMarked
package amd.extract.apk.resource;

import org.jspecify.annotations.NullMarked;
