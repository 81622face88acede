/**
 * A ZIP reader that is as tolerant as Android's. {@code java.util.zip} refuses archives that
 * Android installs, and malware makes use of that.
 */
@NullMarked
package amd.extract.apk.zip;

import org.jspecify.annotations.NullMarked;
